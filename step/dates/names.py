"""What comes round again under one name: Friday, June, the 4th, the third quarter, Easter."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from dateutil.easter import easter

from step.dates.periods import (
    SEASONS,
    SIZE,
    Period,
    Unsettled,
    around,
    day_of,
    following,
    middle,
    months_later,
    weekday_of,
    year_of,
)

_FIRST_GREGORIAN_EASTER, _LAST_COMPUTED_EASTER = 1583, 4099


class Name(NamedTuple):
    """A period of `grain` that `inside` finds in each `cycle`: a week, a month or a year.

    `repeat` is its value as a set. `weekday` is the one that the text gives beside a date.
    """

    grain: str
    cycle: str
    inside: Callable[[Period], Period]
    repeat: str | None = None
    weekday: int | None = None

    def near(self, day: int) -> Iterator[Period]:
        """Its periods in the cycle that holds a day, and in those on each side, in order."""
        here = around(day, self.cycle)
        for cycle in (following(here, -1), here, following(here, 1)):
            try:
                period = self.inside(cycle)
            except Unsettled:
                continue
            if self.weekday is None or weekday_of(period.first) == self.weekday:
                yield period

    def closest(self, day: int) -> Period:
        return _settled(min(self.near(day), key=lambda each: distance(each, day), default=None))

    def latest(self, day: int) -> Period:
        """The last one that has begun by a day."""
        return _settled(max((each for each in self.near(day) if each.first <= day), default=None))

    def earliest(self, day: int) -> Period:
        """The first one that is not over before a day."""
        return _settled(next((each for each in self.near(day) if each.last >= day), None))


def _settled(period: Period | None) -> Period:
    if period is None:
        raise Unsettled("no year nearby has that date")
    return period


def distance(period: Period, day: int) -> int:
    return max(period.first - day, day - period.last, 0)


def yearly(grain: str, month: int, day: int = 1) -> Name:
    """The day, month, season, quarter or half that begins on this date."""
    parts = {
        "day": f"{month:02}-{day:02}",
        "month": f"{month:02}",
        "season": SEASONS.get(month),
        "quarter": f"Q{(month + 2) // 3}",
        "half": f"H{(month + 5) // 6}",
    }

    def inside(year: Period) -> Period:
        return around(day_of(year_of(year), month, day), grain)

    return Name(grain, "year", inside, f"XXXX-{parts[grain]}")


def weekly(weekday: int) -> Name:
    def inside(week: Period) -> Period:
        return around(week.first + (weekday - weekday_of(week.first)) % 7, "day")

    return Name("day", "week", inside, f"XXXX-WXX-{weekday + 1}")


WEEKEND = Name("weekend", "week", lambda week: around(week.first, "weekend"), "XXXX-WXX-WE")


def nth(number: int, grain: str, cycle: str = "month") -> Name:
    """The first, second or, with -1, last day, week or month of a longer period.

    Weeks are counted from its edge, and go by the value of the ISO week with most of their days.
    """

    def inside(whole: Period) -> Period:
        if grain == "month":
            day = months_later(whole.first, number - 1) if number > 0 else whole.last
            part = around(day, grain)
        else:
            size = round(SIZE[grain])
            day = whole.first + size * (number - 1) if number > 0 else whole.last + 1 - size
            part = around(day + size // 2, grain)._replace(first=day, last=day + size - 1)
        if day > whole.last:
            raise Unsettled(f"{whole.value} has no {grain} {number}")
        return part

    return Name(grain, cycle, inside)


def nth_weekly(number: int, name: Name) -> Name:
    """The first Monday, or the last weekend, of a longer period."""

    def inside(whole: Period) -> Period:
        if number < 0:
            return name.latest(whole.last)
        part = name.earliest(whole.first + 7 * (number - 1))
        if part.first > whole.last:
            raise Unsettled(f"{whole.value} has fewer than {number} of them")
        return part

    return Name(name.grain, "month", inside)


def beside(name: Name, grain: str, days: int = 0) -> Name:
    """The day, week or weekend that lies some days from another name: Easter weekend."""
    return Name(grain, name.cycle, lambda cycle: around(middle(name.inside(cycle)) + days, grain))


def _easter(year: Period) -> Period:
    if not _FIRST_GREGORIAN_EASTER <= year_of(year) <= _LAST_COMPUTED_EASTER:
        raise Unsettled("Easter is computed for the Gregorian calendar")
    return around(easter(year_of(year)).toordinal(), "day")


EASTER = Name("day", "year", _easter)
