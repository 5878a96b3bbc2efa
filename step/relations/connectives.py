"""The order that a connective gives two events of one sentence."""

from collections.abc import Container

from step.syntax.mood import tense_tag
from step.syntax.tree import NONE, Tree

# What the main event is to the one that the connective introduces.
_LABELS = {
    **dict.fromkeys(["before", "prior to", "ahead of", "until", "till"], "BEFORE"),
    **dict.fromkeys(["after", "following", "once", "upon", "as soon as"], "AFTER"),
    "during": "OVERLAP",
}
_IN_SEQUENCE = frozenset("then later subsequently afterwards afterward eventually".split())
_INTRODUCED = frozenset(["advcl", "obl", "nmod", "acl"])


def ordered(tree: Tree, token: int, events: Container[int]) -> tuple[int, str] | None:
    """The event that this one hangs on, and what that is to this one, if a connective says so."""
    relation, head = tree.relations[token], tree.heads[token]
    if relation == "conj":  # fell ill and later died
        is_next = any(tree.words[each] in _IN_SEQUENCE for each in tree.children[token])
        return (head, "BEFORE") if is_next and head in events else None
    if relation not in _INTRODUCED or not (marker := tree.markers[token]):
        return None
    if head not in events and tree.relations[head][:3] in ("obl", "adv"):
        head = tree.heads[head] if tree.tags[head] in ("NN", "NNS", "RB") else NONE  # days after
    if head not in events:
        return None
    label = _LABELS.get(marker)
    if marker == "while" and tree.tags[token] == "VBG":  # Otherwise it may mean "although".
        label = "OVERLAP"
    elif marker == "since" and (tree.is_noun(token) or tense_tag(tree, token) in ("VBD", "VBG")):
        label = "AFTER" if tree.lemmas[tree.child(head, "aux")] == "have" else None
    elif label == "BEFORE" and marker in ("until", "till"):  # did not leave until it ended
        is_delayed = any(tree.lemmas[each] in ("not", "never") for each in tree.children[head])
        label = "AFTER" if is_delayed else label
    return (head, label) if label else None
