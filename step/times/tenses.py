"""Which way the verb that governs a time points: back, forward, or neither."""

from typing import NamedTuple

from step.dates.grammar.chapter import listed
from step.syntax.mood import FINITE, auxiliaries
from step.syntax.tree import NONE, Tree
from step.times.place import Place

PAST, LIKELY_PAST, OPEN, LIKELY_FUTURE, PRESENT, FUTURE = range(-2, 4)
"""A direction is only likely where the time hangs on a noun: "cancelled the June 5 vote"."""

_PLANS = listed(
    "plan expect schedule set slate due hope intend want aim promise vow pledge agree threaten "
    "propose offer prepare need going gonna likely poised ready order ask require urge invite like "
    "subpoena wait supposed"
)
_INTENTIONS = listed("plan hope promise pledge threat intention")
_BOOKINGS = listed(
    "schedule reschedule set plan slate postpone adjourn delay defer extend book expect move push "
    "remand fix put give"
)
_AHEAD = listed("due payable deadline effective upcoming delivery scheduled planned expected")
_LIMITS = ("until", "till", "by", "through", "before", "for", "to")
_FOLLOWING = listed("after following since from")
_LOOKING_BACK = listed(
    "investigate probe question mourn recover reel blame accuse charge suspect deny admit recall "
    "remember regret involve kill injure miss stem relate"
)
_CHANGES = listed("up down higher lower unchanged rise fall increase drop")
_LONGEST_SEQUEL = 10
_LONGEST_CLIMB = 10


class Tense(NamedTuple):
    """`direction` is where the time lies from the time of speaking.

    `is_past` says whether the clause is told in the past, as "would leave" is, though it looks
    ahead. It is None where there is no clause, as in a heading.
    """

    direction: int = OPEN
    is_past: bool | None = None


_TOLD, _DONE = Tense(PAST, True), Tense(PAST, False)
_COMING, FORESEEN = Tense(FUTURE, False), Tense(PRESENT, True)
_MODALS = {"would": FORESEEN, "'d": FORESEEN, "could": Tense(LIKELY_FUTURE, True)}


def _of_verb_group(tree: Tree, verb: int) -> Tense | None:
    """The tense of a finite clause, or None for one that has none of its own."""
    group = auxiliaries(tree, verb)
    leader = group[0] if group else verb
    tag = tree.tags[leader]
    if tag == "VBD":
        return _TOLD
    if tag not in FINITE:
        return None
    is_perfect = any(tree.lemmas[each] == "have" for each in group)
    if tag != "MD":
        return _DONE if is_perfect else Tense(PRESENT, False)
    if is_perfect and tree.words[leader] not in ("will", "'ll", "shall"):  # may have left
        return _TOLD
    return _MODALS.get(tree.words[leader], _COMING)


def _is_planned(tree: Tree, verb: int) -> bool:
    """ "Plans to leave" and "is to leave" look ahead. "Managed to leave" goes with its head."""
    if tree.words[tree.child(verb, "mark")] != "to":
        return False
    head = tree.heads[verb]
    if tree.is_noun(head):
        return tree.lemmas[head] in _INTENTIONS or tree.child(verb, "aux:pass") != NONE
    is_headed = tree.lemmas[head] in _PLANS or tree.words[head] in _PLANS
    return is_headed or head == NONE or tree.lemmas[head] == "be"


def _own_tense(tree: Tree, verb: int) -> Tense | None:
    if found := _of_verb_group(tree, verb):
        if tree.words[tree.child(verb, "mark")] == "to":  # was to leave
            return found._replace(direction=PRESENT)
        return found
    if tree.tags[verb] == "VB" and tree.heads[verb] == NONE:  # Call me on Friday
        return _COMING
    return None


def _is_overtaken(tree: Tree, verb: int) -> bool:
    """ "Had been expected to close on Friday" may speak of a Friday gone by."""
    words, children = tree.words, tree.children
    if any(words[each] == "had" for each in children[verb]):
        return True
    sequel = tree.child(verb, "conj")  # was due on Monday, but did not come
    return words[tree.child(sequel, "cc")] == "but" and _of_verb_group(tree, sequel) == _TOLD


def _by_tree(tree: Tree, head: int, marker: str) -> Tense:
    """Climb from a time's head to a finite verb. `marker` is the preposition before the time."""
    is_direct = tree.relations[head] not in ("compound", "nummod", "amod")
    is_object = marker == "set"  # set June 5 as the deadline
    own = PAST if marker == "since" else None
    token = head if tree.child(head, "cop") != NONE else tree.heads[head]
    for _ in range(_LONGEST_CLIMB):
        if token == NONE:
            break
        is_booked = (marker in _LIMITS or is_object) and tree.lemmas[token] in _BOOKINGS
        if own is None and (is_booked or tree.words[token] in _AHEAD):  # was postponed until Friday
            own = PRESENT if is_direct else LIKELY_FUTURE
        if not tree.is_verb(token) and tree.child(token, "cop") == NONE:
            is_direct = False
        elif found := _own_tense(tree, token):
            if own is None:
                way = found.direction
                own = way if is_direct else LIKELY_PAST if way < OPEN else _beside_a_noun(way)
            return Tense(OPEN if own > OPEN and _is_overtaken(tree, token) else own, found.is_past)
        elif own is None and is_direct and _is_planned(tree, token):
            own = PRESENT
        elif own is None and is_direct and _is_gone_by(tree, token):
            own = PAST
        token = tree.heads[token]
    return Tense(OPEN if own is None else own)


def _beside_a_noun(direction: int) -> int:
    """ "Will attend Friday's hearing" leans ahead, and "Friday's ruling is final" neither way."""
    return LIKELY_FUTURE if direction == FUTURE else OPEN


def _is_gone_by(tree: Tree, verb: int) -> bool:
    """ "The deal, announced Friday, will...", and "speaking on Friday, she promises..."."""
    relation = tree.relations[verb]
    if tree.tags[verb] == "VBG":
        return relation == "advcl" and tree.lemmas[verb] in ("speak", "write", "testify")
    is_participle = tree.tags[verb] == "VBN" and relation in ("acl", "advcl", "root")
    return is_participle and tree.child(verb, "aux:pass", "aux") == NONE


def _is_sequel(at: Place) -> bool:
    """The present may tell what has come of the past: "is in hospital after a crash on Sunday"."""
    tree = at.tree
    if at.before == "from":
        return not _CHANGES.isdisjoint(tree.words[max(at.first - 5, at.low) : at.first])
    for token in range(at.first - 2, max(at.first - _LONGEST_SEQUEL, at.low - 1), -1):
        if tree.words[token] in _FOLLOWING:
            return tree.words[token] != "from" or tree.lemmas[token - 1] in _LOOKING_BACK
        if tree.tags[token][:2] in ("VB", "MD"):
            return tree.lemmas[token] in _LOOKING_BACK
    return False


def tense_of(at: Place) -> Tense:
    """The tense that governs a time. If the tree leads to no verb, the sentence's others do."""
    tense = _by_tree(at.tree, at.head, at.before)
    if tense.is_past is None:
        finite = FINITE.intersection(at.tree.tags[at.low : at.high])
        if finite == {"VBD"}:
            return Tense(tense.direction or LIKELY_PAST, True)
        if finite:
            tense = Tense(tense.direction, "VBD" in finite)
    if tense.is_past is False and OPEN <= tense.direction <= PRESENT and _is_sequel(at):
        return Tense(PAST, False)
    is_owner = at.after == "'s" and tense.direction == OPEN  # Friday's ruling is final
    return tense._replace(direction=LIKELY_PAST) if is_owner else tense
