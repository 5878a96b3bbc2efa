"""Stretches of the calendar, and arithmetic on them.

A day is a number, as from `date.toordinal`, that runs on below 1 for the years BC. Years are
astronomical: 0 is 1 BC. The calendar repeats every 400 years, so `datetime` does the work for any
year in the cycle that it has.
"""

from datetime import date
from functools import lru_cache
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

MONTHS_IN = {
    "month": 1,
    "season": 3,
    "quarter": 3,
    "half": 6,
    "year": 12,
    "decade": 120,
    "century": 1200,
    "millennium": 12_000,
}
DAYS_IN = {"day": 1, "week": 7, "fortnight": 14}
SECONDS_IN = {"second": 1, "minute": 60, "hour": 3600}
SECONDS_A_DAY = 86_400
SIZE = {unit: seconds / SECONDS_A_DAY for unit, seconds in SECONDS_IN.items()}
"""About how many days each grain lasts, to tell the finer of two."""
SIZE |= DAYS_IN | {"weekend": 2} | {unit: 30 * months for unit, months in MONTHS_IN.items()}
SEASONS = {3: "SP", 6: "SU", 9: "FA", 12: "WI"}
"""By their first month, in the north. A winter belongs to the year in which it begins."""

_CYCLE_YEARS, _CYCLE_DAYS = 400, 146_097
_LAST_YEAR = 9999


class Unsettled(ValueError):
    """The text does not say which period is meant, or the calendar has no such period."""


class Period(NamedTuple):
    """`first` and `last` are days, both included. A clock time has its `second` of that day."""

    grain: str
    first: int
    last: int
    value: str
    second: int | None = None


def _in_cycle(day: int) -> tuple[date, int]:
    """A date with the same month, day and weekday, and how many years earlier it lies."""
    cycles = day // _CYCLE_DAYS - 1
    return date.fromordinal(day - cycles * _CYCLE_DAYS), cycles * _CYCLE_YEARS


def day_of(year: int, month: int = 1, day: int = 1) -> int:
    cycles = year // _CYCLE_YEARS - 1
    try:
        return date(year - cycles * _CYCLE_YEARS, month, day).toordinal() + cycles * _CYCLE_DAYS
    except ValueError as error:
        raise Unsettled(error) from None


def year_month_day(day: int) -> tuple[int, int, int]:
    twin, years = _in_cycle(day)
    return twin.year + years, twin.month, twin.day


def weekday_of(day: int) -> int:
    """Monday is 0."""
    return _in_cycle(day)[0].weekday()


def week_of(year: int, number: int) -> Period:
    """An ISO week: the first of a year is the one that holds 4 January."""
    week = around(day_of(year, 1, 4) + 7 * (number - 1), "week")
    if year_month_day(week.first + 3)[0] != year:
        raise Unsettled(f"{year} has no week {number}")
    return week


def _year_value(year: int) -> str:
    if not -_LAST_YEAR < year <= _LAST_YEAR:
        raise Unsettled("a value has four digits for its year")
    return f"{year:04}" if year > 0 else f"BC{1 - year:04}"


def _week(day: int, grain: str) -> Period:
    twin, years = _in_cycle(day)
    year, number, weekday = twin.isocalendar()
    value, sunday = f"{_year_value(year + years)}-W{number:02}", day + 7 - weekday
    if grain == "weekend":
        return Period(grain, sunday - 1, sunday, value + "-WE")
    return Period(grain, sunday - 6, sunday, value)


def _years(year: int, grain: str) -> Period:
    """The years that share all digits but the last few: "195", or "BC04" for 499 to 400 BC."""
    size = MONTHS_IN[grain] // 12
    low = (year if year > 0 else 1 - year) // size * size
    low, high = max(low, 1), low + size - 1
    first, last = (low, high) if year > 0 else (1 - high, 1 - low)
    value = _year_value(year)[: 1 - len(str(size)) or None]
    return Period(grain, day_of(first), day_of(last, 12, 31), value)


def _months(year: int, month: int, grain: str) -> Period:
    size, count = MONTHS_IN[grain], 12 * year + month - 1
    count -= (count - 2 * (grain == "season")) % size
    (year, before), (end_year, end) = divmod(count, 12), divmod(count + size, 12)
    if grain == "season":
        part = SEASONS[before + 1]
    else:
        part = f"{before + 1:02}" if size == 1 else f"{grain[0].upper()}{before // size + 1}"
    last = day_of(end_year, end + 1) - 1
    return Period(grain, day_of(year, before + 1), last, f"{_year_value(year)}-{part}")


@lru_cache(maxsize=8192)
def around(day: int, grain: str) -> Period:
    """The week, month or other period that holds a day. A weekend is that of the day's week."""
    if grain in ("week", "weekend"):
        return _week(day, grain)
    year, month, number = year_month_day(day)
    if grain == "day":
        return Period(grain, day, day, f"{_year_value(year)}-{month:02}-{number:02}")
    return _years(year, grain) if MONTHS_IN[grain] >= 12 else _months(year, month, grain)


def year_of(period: Period) -> int:
    return year_month_day(period.first)[0]


def middle(period: Period) -> int:
    return (period.first + period.last) // 2


@lru_cache(maxsize=4096)
def months_later(day: int, months: int) -> int:
    years, months = divmod(months, 12)
    cycles, years = divmod(years, _CYCLE_YEARS)
    twin = _in_cycle(day)[0]
    moved = twin + relativedelta(years=years, months=months)
    return day + (moved - twin).days + cycles * _CYCLE_DAYS


def following(period: Period, steps: int) -> Period:
    """The next period of the same grain, or with -1 the one before."""
    for _ in range(abs(steps)):
        period = around(period.last + 1 if steps > 0 else period.first - 1, period.grain)
    return period


def at_second(day: int, second: int, shows_seconds: bool = False) -> Period:
    """A clock time. `second` may run over into another day."""
    days, second = divmod(second, SECONDS_A_DAY)
    clock = f"T{second // 3600:02}:{second // 60 % 60:02}"
    if shows_seconds or second % 60:
        clock += f":{second % 60:02}"
    whole = around(day + days, "day")
    return Period("day", whole.first, whole.last, whole.value + clock, second)
