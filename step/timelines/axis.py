"""The page's time axis: how many entries lie in each of a few dozen stretches of equal length."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from step.dates.periods import day_of
from step.dates.values import iso_day
from step.timelines import wording
from step.timelines.entry import Entry

_MOST_BARS = 60
_STEPS = [(wording.DAY, days) for days in (1, 2, 7)]
_STEPS += [(wording.MONTH, months) for months in (1, 3)]
_STEPS += [(wording.YEAR, years) for years in (1, 2, 5, 10, 20, 50, 100, 200, 500)]
# A few dates far from the rest would squeeze all the others into one bar.
_OUTLYING = 0.03


class Bar(NamedTuple):
    """It stands for the entries from `first` up to `stop`. `tick` is its short name, if any."""

    name: str
    tick: str
    first: int
    stop: int


def _place(day: int, grain: int, step: int) -> int:
    if grain == wording.DAY:
        return (day - 1) // step
    year, month, _ = wording.parts(iso_day(day))
    return (year if grain == wording.YEAR else 12 * year + month - 1) // step


def _first_day(place: int, grain: int, step: int) -> int:
    count = place * step
    if grain == wording.DAY:
        return count + 1
    return day_of(count) if grain == wording.YEAR else day_of(count // 12, count % 12 + 1)


def bars(entries: Sequence[Entry]) -> list[Bar]:
    """For sorted entries. Outliers share a bar at either end."""
    days = [entry.days()[0] for entry in entries]
    if not days:
        return []
    low, high = days[(margin := int(_OUTLYING * len(days)))], days[-1 - margin]
    fitting = (s for s in _STEPS if _place(high, *s) - _place(low, *s) < _MOST_BARS)
    grain, step = next(fitting, _STEPS[-1])
    places = range(_place(low, grain, step), _place(high, grain, step) + 2)
    edges = [_first_day(place, grain, step) for place in places]
    found = [Bar("Earlier", "", 0, bisect_left(days, edges[0]))]
    for first, stop in pairwise(edges):
        name, tick = (
            wording.dates(iso_day(first), iso_day(stop - 1)),
            wording.name(iso_day(first), grain),
        )
        found.append(Bar(name, tick, found[-1].stop, bisect_left(days, stop)))
    found.append(Bar("Later", "", found[-1].stop, len(days)))
    return [bar for bar in found if bar.tick or bar.first < bar.stop]
