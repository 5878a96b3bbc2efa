"""Which way the verb that governs a time points: back, forward, or neither."""

from step.syntax.mood import FINITE, auxiliaries
from step.syntax.tree import NONE, Tree
from step.times.doubts.figures import listed

PAST, LIKELY_PAST, OPEN, LIKELY_FUTURE, FUTURE = -2, -1, 0, 1, 2
"""A direction is only likely where the time hangs on a noun: "cancelled the June 5 vote"."""

_PLANS = listed(
    "plan expect schedule set slate due hope intend want aim promise vow pledge agree threaten "
    "propose offer prepare need go likely poised ready order ask require urge invite like decide"
)
_BOOKINGS = listed(
    "schedule reschedule set plan slate postpone adjourn delay defer extend book expect move push "
    "remand fix put"
)
_AHEAD = listed("due payable deadline effective mature expire upcoming delivery scheduled planned")
_LIMITS = ("until", "till", "by", "through", "before", "for", "to")
_LONGEST_CLIMB = 8


def _of_verb_group(tree: Tree, verb: int) -> int | None:
    """The direction of a finite clause, or None for one that has no tense of its own."""
    group = auxiliaries(tree, verb)
    tag, lemmas = tree.tags[group[0] if group else verb], [tree.lemmas[each] for each in group]
    if tag not in FINITE:
        return None
    if tag == "MD":
        if "have" in lemmas:  # will have left; may have left
            return FUTURE if lemmas[0] == "will" else PAST
        return OPEN if tree.words[group[0] if group else verb] == "could" else FUTURE
    if tag == "VBD" or "have" in lemmas:
        return PAST
    return LIKELY_FUTURE


def _of_infinitive(tree: Tree, verb: int) -> int | None:
    """ "Plans to leave" and "is to leave" look ahead. "Managed to leave" goes with its head."""
    head = tree.heads[verb]
    if head == NONE or tree.child(verb, "aux", "cop") != NONE or tree.lemmas[head] == "be":
        return FUTURE
    if tree.lemmas[head] not in _PLANS and tree.words[head] not in _PLANS:
        return None
    is_overtaken = any(tree.words[each] == "had" for each in auxiliaries(tree, head))
    if tree.lemmas[head] == "go" and tree.words[head] != "going":
        return None
    return OPEN if is_overtaken else FUTURE if not is_past(tree, head) else LIKELY_FUTURE


def is_past(tree: Tree, verb: int) -> bool:
    return _of_verb_group(tree, verb) == PAST


def direction(tree: Tree, head: int, marker: str) -> int:
    """Where a time lies from the time of speaking. `marker` is the preposition before it."""
    if marker == "since":
        return PAST
    is_direct, token = tree.relations[head] != "compound", head
    for _ in range(_LONGEST_CLIMB):
        is_predicate = token == head and tree.child(head, "cop") != NONE
        token = head if is_predicate else tree.heads[token]
        if token == NONE:
            break
        lemma = tree.lemmas[token]
        if lemma in _AHEAD or tree.words[token] in _AHEAD:
            return LIKELY_FUTURE
        if lemma in _BOOKINGS and marker in _LIMITS:  # was postponed until Friday
            return LIKELY_FUTURE
        if not tree.is_verb(token) and tree.child(token, "cop") == NONE:
            is_direct = False
            continue
        found = _of_verb_group(tree, token)
        if found is None and tree.words[tree.child(token, "mark")] == "to":
            found = _of_infinitive(tree, token)
        elif found is None and tree.tags[token] == "VBN" and is_direct:  # a law passed in June
            found = PAST if tree.relations[token] == "acl" else None
        elif found is None and tree.tags[token] == "VB" and tree.heads[token] == NONE:
            found = FUTURE  # Call me on Friday
        if found is not None:
            return found if is_direct else max(LIKELY_PAST, min(found, LIKELY_FUTURE))
        if is_predicate:
            break
    return OPEN
