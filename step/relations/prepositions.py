"""What the preposition before a time says of an event: a link's label, and bounds on its days."""

from typing import NamedTuple

from step.syntax.tree import Tree

EARLIEST, LATEST = -(10**9), 10**9
"""The open ends of a stretch of day numbers."""


class Bound(NamedTuple):
    """One of the event's ends: the time's `first` or last day, moved by some days."""

    is_first: bool
    shift: int = 0


class Sense(NamedTuple):
    label: str
    low: Bound | None
    high: Bound | None

    def days(self, first: int, last: int) -> tuple[int, int]:
        low, high = self.low, self.high
        return (
            (first if low.is_first else last) + low.shift if low else EARLIEST,
            (first if high.is_first else last) + high.shift if high else LATEST,
        )


WITHIN = Sense("OVERLAP", Bound(True), Bound(False))  # on June 5
BEFORE = Sense("BEFORE", None, Bound(True, -1))  # before June 5: up to June 4
AFTER = Sense("AFTER", Bound(False, 1), None)  # after June 5: from June 6
UP_TO = Sense("BEFORE-OR-OVERLAP", None, Bound(False))  # by June 5; until June 5
FROM = Sense("OVERLAP-OR-AFTER", Bound(True), None)  # since June 5

SENSES = {
    words.replace("_", " "): sense
    for sense, listed in (
        (
            WITHIN,
            "on in at during of for over throughout within around about circa near as_of between "
            "toward towards into",
        ),
        (BEFORE, "before prior_to ahead_of earlier_than until_before"),
        (AFTER, "after following beyond past later_than until_after"),
        (
            UP_TO,
            "by until till til through thru up_to up_until no_later_than not_later_than "
            "on_or_before",
        ),
        (FROM, "since from as_from effective on_or_after no_earlier_than not_earlier_than"),
    )
    for words in listed.split()
} | {"": WITHIN}
"""Any other preposition dates nothing: "more than last year", "compared with 1990"."""

_HEDGES = frozenset("the about around approximately roughly circa c. at least".split())
_PREPOSITION_TAGS = ("IN", "TO")


def preposition(tree: Tree, first: int) -> tuple[str, int]:
    """The preposition of the time that begins at `first`, and where that begins."""
    words = tree.words
    stop = first - (words[first - 1] == "the")
    if words[stop - 1] in _HEDGES and words[stop - 2] == "or":  # on or about
        stop -= 2
    if words[stop - 2 : stop] == ["at", "least"]:
        stop -= 2
    elif words[stop - 1] in _HEDGES and words[stop - 2] in SENSES:  # until about
        stop -= 1
    floor = int(tree.tokens.sentences[tree.tokens.sentence_of[first]])
    for start in range(max(stop - 3, floor), stop):
        if (found := " ".join(words[start:stop])) in SENSES:
            return found, start
    if stop > floor and tree.tags[stop - 1] in _PREPOSITION_TAGS:
        is_conjunction = tree.relations[stop - 1] == "mark"  # said that Monday ...
        return ("", first) if is_conjunction else (words[stop - 1], stop - 1)
    return "", first
