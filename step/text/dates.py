"""Read the date on which a document was written, without guessing."""

import datetime
import re
import warnings
from contextlib import suppress
from functools import lru_cache

from step.errors import StepError

DATE_ORDERS = ("dmy", "mdy")
"""Whether the day or the month comes first in a date such as 03/04/2020."""

_CLOCK = r"(?:[T\s,].*)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/._](\d\d?)[-/._](\d\d?){_CLOCK}")
_COMPACT = re.compile(rf"(1[5-9]\d\d|20\d\d)(\d\d)(\d\d)(?:(?:\d\d){{1,3}}|{_CLOCK})")
_YEAR_LAST = re.compile(rf"(\d\d?)([-/._])(\d\d?)\2(\d{{4}}|\d\d){_CLOCK}")
_SPREADSHEET = re.compile(rf"(\d\d?-[A-Za-z]{{3}}-)(\d\d){_CLOCK}")
# Seconds since 1970, or their thousandths, millionths or billionths.
_EPOCH = re.compile(r"(\d{9,10})(?:\d{3}){0,3}(?:\.\d+)?")

_MONTH = r"(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}"
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th)?", r"(?:1[5-9]|20)\d\d"
_IN_NAME = re.compile(
    rf"""(?<!\d)
    ( {_YEAR}([-._])\d\d?\2\d\d? | (?:19|20)\d{{6}}(?:\d{{6}})? | \d\d?([-._])\d\d?\3{_YEAR}
    | (?:{_DAY}[-_ ]?{_MONTH} | (?<![a-z]){_MONTH}[-_ ]?{_DAY},?(?!\d))[-_ ]?{_YEAR}
    )(?!\d)""",
    re.VERBOSE | re.IGNORECASE,
)


def _days(*candidates: tuple[int, ...]) -> frozenset[datetime.date]:
    found = set()
    for year_month_day in candidates:
        with suppress(ValueError):
            found.add(datetime.date(*year_month_day))
    return frozenset(found)


def _full_year(digits: str) -> int:
    """Nothing was written in the future, so of two centuries the later is taken that has come."""
    year = int(digits) + 2000 * (len(digits) == 2)
    return year - 100 * (len(digits) == 2 and year > datetime.date.today().year + 1)


def _by_order(found: re.Match[str]) -> dict[str, frozenset[datetime.date]]:
    first, second, year = int(found[1]), int(found[3]), _full_year(found[4])
    return {"dmy": _days((year, second, first)), "mdy": _days((year, first, second))}


def _spelled_out(text: str) -> frozenset[datetime.date]:
    """A date in words, if it has a year, a month and a day."""
    from dateutil.parser import parse

    if short := _SPREADSHEET.fullmatch(text):
        text = f"{short[1]}{_full_year(short[2])}"
    if not re.search(r"\d{4}", text):
        return frozenset()
    # A part that the text leaves out differs between the two defaults.
    defaults = datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 2)
    with warnings.catch_warnings(action="ignore"), suppress(ValueError, OverflowError):
        return frozenset(
            parse(text.replace("_", " "), default=default, dayfirst=first).date()
            for default, first in zip(defaults, (False, not text[:4].isdigit()), strict=True)
        )
    return frozenset()


def _in_figures(text: str) -> re.Match[str] | None:
    """A date with its year last, perhaps after a weekday or a time of day."""
    return _YEAR_LAST.fullmatch(re.sub(r"^(?:[A-Za-z]{3,9}|\d\d?:[\d:]+),? ", "", text))


@lru_cache(maxsize=4096)
def _readings(text: str, order: str | None) -> frozenset[datetime.date]:
    """Every day that the text could mean. An `order` only chooses between possible readings."""
    if found := _YEAR_FIRST.fullmatch(text):
        return _days(tuple(map(int, found.groups())))
    if (found := _COMPACT.fullmatch(text)) and (days := _days(tuple(map(int, found.groups())))):
        return days
    if found := _EPOCH.fullmatch(text):
        return frozenset([datetime.date(1970, 1, 1) + datetime.timedelta(seconds=int(found[1]))])
    if found := _in_figures(text) or re.fullmatch(r"(\d\d)()(\d\d)(\d\d)", text):
        days_by_order = _by_order(found)
        if found[2] and days_by_order.get(order or ""):
            return days_by_order[str(order)]
        year_first = _full_year(found[1].zfill(2)), int(found[3]), int(found[4])
        is_short = len(found[1]) == len(found[4]) == 2
        return _days(*[year_first] * is_short).union(*days_by_order.values())
    return _spelled_out(text)


def _text(value: object) -> str:
    return str(value)[:100].strip()


def possible_orders(value: object) -> tuple[str, ...]:
    """Which of `DATE_ORDERS` can read a date such as 03/13/2024. None, for any other value.

    >>> possible_orders("03/13/2024"), possible_orders("03/04/2024"), possible_orders("2024-03-04")
    (('mdy',), ('dmy', 'mdy'), ())
    """
    found = _in_figures(_text(value))
    # 24-03-13 may as well have its year first, and so says nothing of the order.
    if not found or (len(found[4]) == 2 and found[2] != "/"):
        return ()
    return tuple(order for order, days in _by_order(found).items() if days)


def parse_date(value: object, order: str | None = None) -> str:
    """A date, an epoch time, or text that names exactly one day, as YYYY-MM-DD.

    >>> parse_date("03/04/2024", "dmy"), parse_date(1709294400)
    ('2024-04-03', '2024-03-01')
    """
    text = _text(value)
    readings = _readings(text, order)
    if len(readings) == 1:
        return next(iter(readings)).isoformat()
    problem = "could mean more than one day" if readings else "is not a full date"
    remedy = ", or give --date-order" if readings and _in_figures(text) else ""
    raise StepError(f"{value!r:.60} {problem}; write it as YYYY-MM-DD{remedy}")


def date_in_name(name: str) -> str | None:
    """The part of a file's name that is a full date, if there is just one.

    >>> date_in_name("minutes_2024-03-01_v2.docx"), date_in_name("budget 2024.txt")
    ('2024-03-01', None)
    """
    dates = {found[1] for found in _IN_NAME.finditer(name) if _readings(found[1], None)}
    return dates.pop() if len(dates) == 1 else None
