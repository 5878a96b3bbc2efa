"""Which word governs a clause or a noun, and with what signature."""

from typing import NamedTuple

from step.syntax import signatures
from step.syntax.mood import FINITE, tense_tag
from step.syntax.signatures import CLAUSES, INFINITIVES, OBJECTS, SUBJECTS, Signature
from step.syntax.tree import NONE, Tree


class Government(NamedTuple):
    governor: int
    signature: Signature


def takes_place(tree: Tree, token: int) -> bool:
    return tree.words[token + 1] == "place" and tree.lemmas[token] == "take"


def _begins_a_phrase(tree: Tree, token: int) -> bool:
    """As "up" does in "killed up to 30", and "on" in "pay on or before May 3"."""
    if tree.words[token : token + 3 : 2] in (["on", "before"], ["on", "after"], ["on", "about"]):
        return tree.words[token + 1] == "or"
    return tree.words[token : token + 2] == ["up", "to"] and tree.tags[token + 2] == "CD"


def lemma(tree: Tree, token: int) -> str:
    """With any particle: "call off"."""
    tags, words = tree.tags, tree.words
    if takes_place(tree, token):
        return "take place"
    for child in tree.children[token]:
        is_particle = tags[child] == "RP" or tree.relations[child] == "compound:prt"
        if is_particle and child > token and not _begins_a_phrase(tree, child):
            return f"{tree.lemmas[token]} {words[child]}"
    return tree.lemmas[token]


def is_infinitive(tree: Tree, token: int) -> bool:
    if tense_tag(tree, token) != "VB":
        return False
    before = (tree.words[each] for each in tree.children[token] if each < token)
    return tree.relations[token] == "xcomp" or "to" in before


def _of_infinitive(tree: Tree, governor: int) -> Signature | None:
    words, own = tree.words, tree.lemmas[governor]
    is_past = tense_tag(tree, governor) == "VBD"
    if any(words[each] in ("yet", "too") for each in tree.children[governor]):
        return signatures.REFUSES  # has yet to pass; too weak to walk
    if own == "be":  # is to open
        return signatures.PLANS
    if own in ("have", "able", "enable"):  # had to leave; was able to swim
        if is_past or tree.tags[governor] == "VBN":
            return signatures.CAUSES if own == "have" else signatures.IMPLIES
        return signatures.SUSPENDS if own == "have" else signatures.ENABLES
    if own == "go" and words[governor] != "going":  # went to see her
        return signatures.IMPLIES if words[governor + 1] == "on" else None
    signature = INFINITIVES.get(lemma(tree, governor)) or INFINITIVES.get(own)
    if signature in (signatures.PLANS, signatures.FORESEES) and words[governor - 1] == "had":
        return signatures.SUSPENDS  # had planned to go
    return signature


def _of_object(tree: Tree, token: int, governor: int) -> Signature | None:
    if marker := tree.markers[token]:
        own = OBJECTS.get(f"{lemma(tree, governor)} {marker}")
        return own or OBJECTS.get(f"{tree.lemmas[governor]} {marker}")
    if tree.relations[token] in ("obj", "nsubj:pass", "xcomp", "ccomp"):
        return OBJECTS.get(lemma(tree, governor))
    return None


def _of_subject(tree: Tree, governor: int) -> Signature | None:
    return SUBJECTS.get(lemma(tree, governor))


def _speech_tag(tree: Tree, token: int) -> Government | None:
    """ "The ferry, officials said, sank": a verb of saying that hangs on what was said."""
    for child in tree.children[token]:
        if tree.relations[child] == "parataxis":
            signature = CLAUSES.get(lemma(tree, child))
            if signature and signature.has_speaker and tree.child(child, "ccomp", "xcomp") == NONE:
                return Government(child, signature)
    return None


def government(tree: Tree, token: int) -> Government | None:
    """None where the word above is not one that says anything of this one's status."""
    relation, governor = tree.relations[token], tree.heads[token]
    if relation == "root":
        return _speech_tag(tree, token)
    if relation not in _GOVERNED:
        return None
    signature = None
    if relation == "nsubj":
        signature = _of_subject(tree, governor)
    elif relation in _NOMINAL:
        signature = _of_object(tree, token, governor)
    elif is_infinitive(tree, token):
        # As an adverbial, an infinitive is a purpose, whatever its verb can govern.
        is_purpose = relation == "advcl" and tree.is_verb(governor) and tree.tags[governor] != "VBN"
        signature = None if is_purpose else _of_infinitive(tree, governor)
    elif (tag := tense_tag(tree, token)) in FINITE or (tag == "VB" and relation == "ccomp"):
        if relation != "advcl" or tree.markers[token] == "that":
            signature = CLAUSES.get(lemma(tree, governor))
    elif relation == "ccomp" and not tree.markers[token]:  # Ten killed, police say
        signature = CLAUSES.get(lemma(tree, governor)) or _of_object(tree, token, governor)
    else:
        signature = _of_object(tree, token, governor)
    return signature and Government(governor, signature)


_NOMINAL = frozenset(["obj", "nsubj:pass", "obl", "nmod"])
_GOVERNED = _NOMINAL | {"nsubj", "ccomp", "xcomp", "advcl", "acl", "csubj", "csubj:pass"}
