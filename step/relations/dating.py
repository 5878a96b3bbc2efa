"""Tie each time to the events that it dates, and work out `event.when` from the ties."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from step.dates.values import day_number, iso_day
from step.document import ACTUAL, EXPECTED, Event, Time, When
from step.relations import prepositions
from step.relations.hosts import Host, hosts
from step.relations.prepositions import EARLIEST, LATEST, Sense
from step.relations.sharing import sharers
from step.syntax.openers import LABEL
from step.syntax.status import Statuses
from step.syntax.tree import NONE, Tree
from step.times.finder import Found

_MEASURED_FROM = frozenset("before after later earlier since into of from prior ahead".split())
_ADJOINING = ("advcl", "obl")
_BOUNDING = dict.fromkeys(["after", "following"], prepositions.UP_TO)
_BOUNDING |= dict.fromkeys(["before", "ahead of"], prepositions.FROM)
_AGES = frozenset(["old", "older", "younger"])


class Tie(NamedTuple):
    """`end` closes the range that `time` opens. The rest are conditions on the time's value.

    A tie is for a time that `has_passed` or has not, or for either if that is None. One that
    `is_label` comes from a date that only opens the sentence.
    """

    time: Time
    end: Time | None
    sense: Sense
    is_shared: bool = False
    needs_brevity: bool = False
    has_passed: bool | None = None
    is_label: bool = False


_Hosted = tuple[int, int, Tie]
"""A host, its time's first token, and the tie."""


def _is_measure(tree: Tree, found: Found) -> bool:
    """ "Two days before the vote" and "40 years old" are not when anything happened."""
    after = tree.words[found.stop]
    return found.time.type == "DURATION" and (after in _MEASURED_FROM or after in _AGES)


def _lies_in_label(tree: Tree, token: int) -> bool:
    while token != NONE and tree.relations[token] != LABEL:
        token = tree.heads[token]
    return token != NONE


def _with_labels_last(own: list[_Hosted]) -> list[_Hosted]:
    """In "May 2: He left in April", the label says when that was noted, so it only bounds it."""
    stated = [each for each in own if not each[2].is_label]
    dated = {host for host, _, tie in stated if tie.time.type == "DATE"}
    return stated + [
        (host, first, tie._replace(sense=prepositions.UP_TO) if host in dated else tie)
        for host, first, tie in own
        if tie.is_label
    ]


def _own_ties(tree: Tree, times: list[Found], events: dict[int, Event]) -> list[_Hosted]:
    stops = {id(found.time): found.stop for found in times}
    ends = {id(found.range_end) for found in times}
    own = []
    for found in times:
        if id(found.time) in ends or _is_measure(tree, found):
            continue
        stop = stops.get(id(found.range_end), found.stop)
        for host in hosts(tree, found.first, stop, found.range_end is not None, events):
            is_label = _lies_in_label(tree, found.first)
            for token, tie in _alternatives(found, host):
                own.append((token, found.first, tie._replace(is_label=is_label)))
    return _with_labels_last(own)


def _alternatives(found: Found, host: Host) -> Iterator[tuple[int, Tie]]:
    tie = Tie(found.time, found.range_end, host.sense)
    if host.instead == NONE:
        yield host.token, tie
    else:
        yield host.token, tie._replace(has_passed=False)
        yield host.instead, tie._replace(has_passed=True)


def _bounded(tree: Tree, host: int) -> Iterator[tuple[int, Sense]]:
    """ "Died on Monday after his car crashed": the crash was on Monday or earlier."""
    for child in tree.children[host]:
        if tree.relations[child] in _ADJOINING and (sense := _BOUNDING.get(tree.markers[child])):
            yield child, sense


def ties_in(
    tree: Tree, statuses: Statuses, times: list[Found], events: dict[int, Event]
) -> dict[int, list[Tie]]:
    """By the token of each event. An event with a time of its own shares no other's."""
    own = _own_ties(tree, times, events)
    ties = defaultdict(list)
    dated = {host for host, _, tie in own if tie.time.type != "DURATION"}
    for host, first, tie in own:
        ties[host].append(tie)
        is_date = tie.time.type in ("DATE", "TIME") and host != NONE
        if is_date and (if_brief := sharers(tree, statuses, host, first, True, dated)):
            always = sharers(tree, statuses, host, first, False, dated)
            for token in if_brief:
                ties[token].append(tie._replace(is_shared=True, needs_brevity=token not in always))
        if is_date and tie.sense is prepositions.WITHIN:
            for clause, sense in _bounded(tree, host):
                if clause not in dated:
                    ties[clause].append(tie._replace(sense=sense, is_shared=True))
    return ties


def _days(event: Event, tie: Tie) -> tuple[int, int] | None:
    first, last = tie.time.earliest, (tie.end or tie.time).latest
    if not first or not last or tie.time.type not in ("DATE", "TIME"):
        return None
    days = day_number(first), day_number(last)
    if days[0] > days[1]:
        return None
    # "After 9 pm on Monday" is still Monday, and so is "was mended by 9 pm".
    is_near = tie.sense in (prepositions.BEFORE, prepositions.AFTER) or event.status == ACTUAL
    return days if tie.time.type == "TIME" and is_near else tie.sense.days(*days)


def _is_brief(tie: Tie) -> bool:
    """A week or less. A time with no days, such as a clock's, counts too."""
    first, last = tie.time.earliest, (tie.end or tie.time).latest
    return not first or not last or day_number(last) - day_number(first) < 7


def _holds(event: Event, tie: Tie, days: tuple[int, int] | None, today: int | None) -> bool:
    if tie.needs_brevity and not _is_brief(tie):
        return False
    is_ahead = days is not None and today is not None and days[0] > today
    is_perfect = (event.aspect or "").startswith("PERFECTIVE")
    if tie.is_label and not is_ahead and (event.modality or event.status == EXPECTED or is_perfect):
        return False  # "May 2: The mill will close" and "has closed" tell of other days.
    if tie.has_passed is not None:
        is_due = tie.sense is prepositions.UP_TO or tie.time.type == "DURATION"
        if tie.has_passed == (is_ahead or is_due):
            return False
    if days is None or today is None:
        return True
    # A date against the tense shows that the time belongs to some other word.
    if event.tense == "FUTURE" and days[1] < today:
        return not tie.is_shared and event.modality is not None
    return not (is_ahead and event.tense == "PAST" and event.status == ACTUAL and tie.is_shared)


def date(event: Event, ties: list[Tie], today: int | None) -> tuple[list[Tie], int, int]:
    """Set `event.when`. Returns the ties that hold, and the event's first and last day.

    Ties narrow each other: "at noon on Monday". Times that cannot both hold are a list, as in "won
    in 1990 and 1994", and the event lies among them.
    """
    held: list[Tie] = []
    low, high, narrowest = EARLIEST, LATEST, None
    for tie in ties:
        days = _days(event, tie)
        if not _holds(event, tie, days, today):
            continue
        if days and days[0] <= high and days[1] >= low:
            narrowest = tie.time if days[1] - days[0] < high - low else narrowest
            low, high = max(low, days[0]), min(high, days[1])
        elif days and tie.is_label and days[1] < low and event.status == ACTUAL:
            return [], EARLIEST, LATEST  # "May 2, 2020: We left today" was not written today.
        elif days:
            senses = {tie.sense, *(each.sense for each in held)}
            if tie.is_shared or tie.is_label or senses != {prepositions.WITHIN}:
                continue
            low, high = min(low, days[0]), max(high, days[1])
        held.append(tie)
    if narrowest:
        earliest = None if low == EARLIEST else iso_day(low)
        event.when = When(earliest, None if high == LATEST else iso_day(high), narrowest)
        if today is not None and low > today and event.status == ACTUAL and event.tense != "PAST":
            event.status = EXPECTED  # The treaty expires in 2030.
    return held, low, high
