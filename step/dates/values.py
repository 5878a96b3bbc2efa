"""From TIMEX3 values to the ISO days that they cover."""

import re
from functools import lru_cache

from step.dates.periods import (
    SEASONS,
    Period,
    Unsettled,
    around,
    day_of,
    week_of,
    year_month_day,
)

_VALUE = re.compile(
    r"(BC)?([0-9]{1,4})X{0,3}(?:-([0-9A-Z]{2,3})(?:-([0-9A-Z]{1,2}))?)?(?:T.*)?", re.DOTALL
)
_GRAIN_BY_DIGITS = {1: "millennium", 2: "century", 3: "decade", 4: "year"}
_PARTS_OF_A_YEAR = (
    {f"{month:02}": ("month", month) for month in range(1, 13)}
    | {code: ("season", month) for month, code in SEASONS.items()}
    | {f"Q{number}": ("quarter", 3 * number) for number in range(1, 5)}
    | {"H1": ("half", 1), "H2": ("half", 7)}
)


@lru_cache(maxsize=8192)
def iso_day(number: int) -> str:
    """A day in ISO 8601, where the year 0000 is 1 BC and -0043 is 44 BC.

    >>> iso_day(day_number("2024-03-01") - 1), iso_day(day_number("0001-01-01") - 367)
    ('2024-02-29', '-0001-12-31')
    """
    year, month, day = year_month_day(number)
    return f"{'-' * (year < 0)}{abs(year):04}-{month:02}-{day:02}"


def day_number(day: str) -> int:
    """The number of an ISO day, by which days BC too can be sorted and subtracted.

    >>> sorted(["0476-09-04", "-0043-03-15", "-0479-08-01"], key=day_number)
    ['-0479-08-01', '-0043-03-15', '0476-09-04']
    """
    return day_of(*map(int, day.partition("T")[0].rsplit("-", 2)))


def period_of(value: str) -> Period:
    """The period that a value names. Where a part is unknown, as in 1998-XX, the one around it."""
    if not (found := _VALUE.fullmatch(value)):
        raise Unsettled(f"{value!r} names no period")
    era, digits, part, day = found.groups("")
    year = max(int(digits.ljust(4, "0")), len(digits) < 4)
    if not year:
        raise Unsettled("there is no year 0")
    year = 1 - year if era else year
    if len(digits) < 4 or not part or "X" in part:
        return around(day_of(year), _GRAIN_BY_DIGITS[len(digits)])
    if part[0] == "W" and part[1:].isdigit():
        week = week_of(year, int(part[1:]))
        if day.isdigit() and 1 <= int(day) <= 7:
            return around(week.first + int(day) - 1, "day")
        return around(week.first, "weekend") if day == "WE" else week
    if part not in _PARTS_OF_A_YEAR:
        raise Unsettled(f"a year has no part {part!r}")
    grain, month = _PARTS_OF_A_YEAR[part]
    if grain == "month" and day.isdigit():
        return around(day_of(year, month, int(day)), "day")
    return around(day_of(year, month), grain)


def days_of(value: str | None) -> tuple[str | None, str | None]:
    """The first and last day of a TIMEX3 value.

    Args:
        value: Any string, or None.

    Returns:
        Two ISO days, both included, or two Nones where the value names no calendar period.

    >>> days_of("2021-Q3"), days_of("P2D")
    (('2021-07-01', '2021-09-30'), (None, None))
    """
    try:
        period = period_of(value or "")
    except Unsettled:
        return None, None
    return iso_day(period.first), iso_day(period.last)
