"""What a clause's own words make of it: a statement, a forecast, a condition, a question."""

from step.document import ACTUAL, EXPECTED, NEGATED, UNCERTAIN
from step.syntax.signatures import MODIFIERS
from step.syntax.tree import NONE, Tree

FINITE = frozenset(["VBD", "VBZ", "VBP", "MD"])
CONDITIONS = frozenset(
    ["if", "unless", "whether", "provided", "providing", "lest", "in case", "as if", "as though"]
)
_SPELLINGS = {
    **dict.fromkeys(["'ll", "ll", "shall", "wo", "sha", "wont"], "will"),
    **dict.fromkeys(["ca", "cant"], "can"),
    **dict.fromkeys(["'d", "wouldnt"], "would"),
    "couldnt": "could",
    "shouldnt": "should",
    "'ve": "have",
}
_MODALS = frozenset("will would can could may might must should ought need".split())
_SENSES = frozenset("see hear feel smell remember recall confirm reveal".split())
_SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "expl", "nsubj:outer")


def auxiliaries(tree: Tree, token: int) -> tuple[int, ...]:
    """A conjunct with none of its own shares the first's: "will sell or replace"."""
    own, tags = tree.auxiliaries[token], tree.tags
    if tree.relations[token] != "conj" or tags[own[0] if own else token] in ("VBD", "VBZ", "MD"):
        return own
    if tree.child(token, *_SUBJECTS, "mark") != NONE or (own and tags[own[0]] == "VBP"):
        return own
    return own if tree.is_noun(token) else auxiliaries(tree, tree.heads[token]) + own


def tense_tag(tree: Tree, token: int) -> str:
    """The tag of the first word of a verb group."""
    group = auxiliaries(tree, token)
    return tree.tags[group[0] if group else token]


def _modal(tree: Tree, token: int, group: list[str], is_reported: bool) -> tuple[str, str]:
    modal, words = group[0], tree.words
    if modal == "will":
        return EXPECTED, NEGATED
    if "have" in group:  # would have won; may have left
        return NEGATED if modal in ("would", "should") else UNCERTAIN, UNCERTAIN
    if modal == "would":
        if any(words[each] in ("later", "eventually") for each in tree.children[token]):
            return EXPECTED if is_reported else ACTUAL, NEGATED  # would later become
        return EXPECTED if is_reported else UNCERTAIN, NEGATED  # said it would; would not comment
    if modal in ("can", "could"):  # could see it; could not escape
        return ACTUAL if tree.lemmas[token] in _SENSES and len(group) == 1 else UNCERTAIN, NEGATED
    return UNCERTAIN, UNCERTAIN


def _is_ahead(tree: Tree, token: int) -> bool:
    """ "The panel meets next week", "tomorrow's vote"."""
    words, children = tree.words, tree.children
    if _TIME_NOUNS.isdisjoint(map(tree.lemmas.__getitem__, children[token])):
        return False
    return any(
        words[child] == "tomorrow" or (words[child - 1] == "next" and words[child - 2] != "the")
        for child in children[token]
        if tree.relations[child][:3] in ("obl", "nmo") and tree.lemmas[child] in _TIME_NOUNS
    )


_TIME_NOUNS = frozenset(
    "tomorrow week weekend month quarter year season spring summer autumn fall winter monday "
    "tuesday wednesday thursday friday saturday sunday".split()
)


def _is_conditional(tree: Tree, clause: int) -> bool:
    """ "If it rains", and by inversion "should it rain" and "had he known"."""
    if tree.markers[clause] in CONDITIONS:
        return True
    auxiliary = tree.child(clause, "aux", "cop", "aux:pass")
    is_inverted = NONE < auxiliary < tree.child(clause, "nsubj", "nsubj:pass")
    return is_inverted and tree.words[auxiliary] in ("had", "should", "were")


def condition_of(tree: Tree, token: int) -> int:
    """The clause on which this one depends for its truth, or `NONE`. "Even if" sets none."""
    for child in tree.children[token]:
        if tree.relations[child] == "advcl" and _is_conditional(tree, child):
            mark = tree.child(child, "mark")
            if (
                tree.words[mark] in ("if", "unless", "provided", "")
                and tree.words[mark - 1] != "even"
            ):
                return child
    return NONE


def _is_due(tree: Tree, infinitive: int, group: list[str]) -> bool:
    return tree.relations[infinitive] == "root" or group[:1] in (["is"], ["are"])


def _depends(tree: Tree, clause: int) -> bool:
    """ "I apologize if I was rude" is an apology either way."""
    is_own_act = tree.tags[clause] == "VBP" and tree.words[tree.child(clause, "nsubj")] == "i"
    return not is_own_act and condition_of(tree, clause) != NONE


def _asks_why(tree: Tree, clause: int) -> bool:
    """ "Why did he leave?" takes it for granted that he did."""
    is_told = tense_tag(tree, clause) in ("VBD", "VBZ")
    return is_told and tree.words[tree.child(clause, "advmod")] in ("why", "when", "where", "how")


def _is_order(tree: Tree, token: int, group: list[str]) -> bool:
    """ "Call the warden", "do not go", "be warned"."""
    if tree.relations[token] not in ("root", "parataxis", "ccomp"):
        return False
    is_bare = group[0] in ("do", "dont", "be") if group else tree.tags[token] == "VB"
    return is_bare and tree.child(token, *_SUBJECTS, "mark") == NONE


def shares_hedge(tree: Tree, token: int) -> bool:
    """ "Allegedly stole the car and fled"; but not "and was arrested", or "but denies it"."""
    if tree.relations[token] != "conj" or tree.auxiliaries[token]:
        return False
    first = tree.heads[token]
    adverbs = (c for c in tree.children[first] if c < first and tree.relations[c] == "advmod")
    if not any(MODIFIERS.get(tree.words[adverb]) == UNCERTAIN for adverb in adverbs):
        return False
    return tree.child(token, *_SUBJECTS) == NONE and tree.words[tree.child(token, "cc")] != "but"


def mood(tree: Tree, token: int, is_reported: bool) -> tuple[str, str]:
    """The status that a clause or phrase has by itself: as it stands, and if it is negated.

    `is_reported` says that it lies within someone's account, where "would" is a past "will".
    """
    words, relations = tree.words, tree.relations
    group = []
    for each in auxiliaries(tree, token):
        group.append(_SPELLINGS.get(words[each], words[each]))
    if group == ["would"] and tree.tags[token] == "VBN":
        group = ["had"]  # he'd left
    plain, negated = ACTUAL, NEGATED
    if group and group[0] in _MODALS:
        plain, negated = _modal(tree, token, group, is_reported)
    elif _is_order(tree, token, group):
        return UNCERTAIN, UNCERTAIN
    for child in tree.children[token]:
        word, relation = words[child], relations[child]
        if word in MODIFIERS and relation in ("advmod", "amod", "compound"):
            if (status := MODIFIERS[word]) == UNCERTAIN:
                return UNCERTAIN, UNCERTAIN
            plain = status if relation != "advmod" or status == NEGATED else plain
        elif relation == "mark" and word == "to" and _is_due(tree, token, group):
            plain = EXPECTED  # Firm to close plant; he is to visit
        elif relation == "mark" or (relation in ("aux", "cop") and relations[token] == "advcl"):
            if _is_conditional(tree, token):  # if he had known
                return NEGATED if _is_unreal(tree, token, group) else UNCERTAIN, UNCERTAIN
        elif (relation == "advcl" and plain != NEGATED and _depends(tree, token)) or (
            relation == "punct" and "?" in word and child > token and not _asks_why(tree, token)
        ):
            return UNCERTAIN, UNCERTAIN
        elif word in ("please", "if") or (word == "any" and relation == "det"):
            plain = UNCERTAIN
    if plain == ACTUAL and tense_tag(tree, token) != "VBD" and _is_ahead(tree, token):
        plain = EXPECTED
    return plain, negated


def _is_unreal(tree: Tree, clause: int, group: list[str]) -> bool:
    """A past perfect condition, of a clause with "would" or its like."""
    is_hypothetical = tense_tag(tree, tree.heads[clause]) == "MD"
    return group[:1] == ["had"] and tree.relations[clause] == "advcl" and is_hypothetical
