"""Lengths of time: their TIMEX3 values, and where they lead from a given period."""

from typing import NamedTuple

from step.dates.periods import (
    DAYS_IN,
    MONTHS_IN,
    SECONDS_A_DAY,
    SECONDS_IN,
    SIZE,
    Period,
    Unsettled,
    around,
    at_second,
    middle,
    months_later,
)

_LETTERS = {"year": "Y", "quarter": "Q", "month": "M", "week": "W", "day": "D"}
_CLOCK_LETTERS = {"hour": "H", "minute": "M", "second": "S"}
_VAGUE_LETTERS = {"decade": "DE", "century": "CE", "millennium": "ML", "fortnight": "W"}
_SPELLED_AS = {
    "fortnight": (2, "week"),
    "decade": (10, "year"),
    "century": (100, "year"),
    "millennium": (1000, "year"),
}
_FRACTIONS_IN = {"year": (12, "month"), "quarter": (3, "month"), "day": (24, "hour")}
_LONGEST = 10_000 * SIZE["year"] * 2


class Length(NamedTuple):
    """Counts of units, from the longest unit down. A count of None is vague: "a few".

    One that is not `exact`, such as five working days, leads to no date.
    """

    parts: tuple[tuple[float | None, str], ...]
    mod: str | None = None
    exact: bool = True

    @property
    def is_vague(self) -> bool:
        return self.parts[0][0] is None

    @property
    def value(self) -> str:
        calendar = clock = ""
        for count, unit in self.parts:
            if count is not None:
                count, unit = _in_plain_units(count, unit)
            shown = "X" if count is None else f"{count:.2f}".rstrip("0").rstrip(".")
            if unit in _CLOCK_LETTERS:
                clock += shown + _CLOCK_LETTERS[unit]
            else:
                calendar += shown + (_LETTERS.get(unit) or _VAGUE_LETTERS[unit])
        return f"P{calendar}{'T' * bool(clock)}{clock}"

    @property
    def grain(self) -> str:
        """How exactly it dates: "two years ago" is a year, and "half a year ago" a month."""
        count, unit = self.parts[-1]
        return _in_plain_units(count or 1, unit)[1]

    def from_period(self, base: Period, sign: int, grain: str) -> Period:
        """The period of `grain` that lies this far after `base`, or with -1 before it."""
        months = days = seconds = 0.0
        for count, unit in self.parts:
            if count is None or not self.exact or count * SIZE[unit] > _LONGEST:
                raise Unsettled("the length leads to no date")
            months += sign * count * MONTHS_IN.get(unit, 0)
            days += sign * count * DAYS_IN.get(unit, 0)
            seconds += sign * count * SECONDS_IN.get(unit, 0)
        day = months_later(middle(base), int(months)) if months else middle(base)
        day += round(days + (months - int(months)) * SIZE["month"])
        if seconds and base.second is not None:
            return at_second(day, base.second + round(seconds))
        if seconds % SECONDS_A_DAY or SIZE[base.grain] > max(SIZE[grain], 1):
            raise Unsettled("the length is finer than the date that it counts from")
        return around(day + round(seconds / SECONDS_A_DAY), grain if SIZE[grain] > 1 else "day")


def _in_plain_units(count: float, unit: str) -> tuple[float, str]:
    """Two decades are 20 years, half a year is 6 months, and half an hour 30 minutes."""
    factor, unit = _SPELLED_AS.get(unit, (1, unit))
    count *= factor
    if count % 1 and unit in _FRACTIONS_IN and not count * _FRACTIONS_IN[unit][0] % 1:
        factor, unit = _FRACTIONS_IN[unit]
        return count * factor, unit
    if count < 1 and unit == "hour":
        return count * 60, "minute"
    return count, unit


def length(count: float | None, unit: str) -> Length:
    return Length(((count, unit),))
