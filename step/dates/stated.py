"""Read a date that stands alone, as a record's, an option's or a file name's does.

What programs write, ISO 8601 and epoch times, is left to `datetime`. What people write is read by
the grammar that reads the text, which is only then imported.
"""

import datetime
import re
from contextlib import suppress
from functools import lru_cache

from step.errors import StepError

DATE_ORDERS = ("dmy", "mdy")
"""Whether the day or the month comes first in a date such as 03/04/2020."""

_ISO = re.compile(r"(\d{4}-\d\d-\d\d)(?:[T\s,].*)?|((?:1[5-9]|20)\d{6})(?:(?:\d\d){0,3}|[T\s,].*)")
# Seconds since 1970, or their thousandths, millionths or billionths.
_EPOCH = re.compile(r"(\d{9,10})(?:\d{3}){0,3}(?:\.\d+)?")
_CLOCK = re.compile(r"(?<!\d)\d\d?:\d\d(?::\d\d(?:[.,]\d{1,9})?)?")
# Running text has no such dates as 25 03 2024 and "2024, March 25".
_SPACED = re.compile(r"(?<!\S)(\d{1,4}),? (\d\d?|[A-Za-z]{3,9}) (\d{1,4})(?![\d:])")
_THREE_PAIRS = re.compile(r"(?<![\d:])(\d\d)([-/.])(\d\d?)\2(\d\d)(?!\d)")

_MONTH = r"(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}"
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th)?", r"(?:1[5-9]|20)\d\d"
_IN_NAME = re.compile(
    rf"""(?<!\d)
    ( {_YEAR}([-._])\d\d?\2\d\d? | (?:19|20)\d{{6}}(?:\d{{6}})? | \d\d?([-._])\d\d?\3{_YEAR}
    | (?:{_DAY}[-_ ]?{_MONTH} | (?<![a-z]){_MONTH}[-_ ]?{_DAY},?(?!\d))[-_ ]?{_YEAR}
    )(?!\d)""",
    re.VERBOSE | re.IGNORECASE,
)

Readings = dict[str | None, str]
"""Each ISO day that a text may mean, under the order that it needs: None if it needs none."""


def _by_program(text: str) -> datetime.date | None:
    if found := _ISO.fullmatch(text):
        with suppress(ValueError):
            return datetime.date.fromisoformat(found[1] or found[2])
    if found := _EPOCH.fullmatch(text):
        return datetime.date(1970, 1, 1) + datetime.timedelta(seconds=int(found[1]))
    return None


@lru_cache(maxsize=4096)
def _by_grammar(text: str) -> Readings:
    from step.dates.whole_day import whole_day

    if packed := re.match(r"(\d\d)(\d\d)(\d\d)(?!\S)", text):  # No order settles 240301.
        return {f"packed {how}": day for how, day in _by_grammar("-".join(packed.groups())).items()}
    text = _SPACED.sub(r"\1-\2-\3", text.replace("_", "-"))
    readings: Readings = whole_day(text, DATE_ORDERS)
    # 24-03-13 may as well have its year first.
    if (turned := _THREE_PAIRS.sub(r"\4/\3/\1", text, count=1)) != text:
        days = whole_day(turned, ["dmy"])
        if day := days.get("dmy") or days.get(None):
            readings["ymd"] = day
    return readings


def _readings(value: object) -> Readings:
    text = str(value)[:100].strip()
    if day := _by_program(text):
        return {None: day.isoformat()}
    # The time of day makes no difference, and would keep a column's dates from recurring.
    return _by_grammar(_CLOCK.sub("10:10:10", text))


def possible_orders(value: object) -> tuple[str, ...]:
    """Which of `DATE_ORDERS` can read a date such as 03/13/2024. None, for any other value.

    >>> possible_orders("03/13/2024"), possible_orders("03/04/2024"), possible_orders("2024-03-04")
    (('mdy',), ('dmy', 'mdy'), ())
    """
    readings = _readings(value)
    if "ymd" in readings and "/" not in str(value):
        return ()
    return tuple(order for order in DATE_ORDERS if order in readings)


def parse_date(value: object, order: str | None = None) -> str:
    """A date, an epoch time, or text that names exactly one day, as YYYY-MM-DD.

    An `order` only chooses between possible readings.

    >>> parse_date("03/04/2024", "dmy"), parse_date(1709294400)
    ('2024-04-03', '2024-03-01')
    """
    readings = _readings(value)
    days = {readings[order]} if order and order in readings else set(readings.values())
    if len(days) == 1:
        return days.pop()
    problem = "could mean more than one day" if days else "is not a full date"
    remedy = "" if readings.keys().isdisjoint(DATE_ORDERS) else ", or give --date-order"
    raise StepError(f"{value!r:.60} {problem}; write it as YYYY-MM-DD{remedy}")


def date_in_name(name: str) -> str | None:
    """The part of a file's name that is a full date, if there is just one.

    >>> date_in_name("minutes_2024-03-01_v2.docx"), date_in_name("budget 2024.txt")
    ('2024-03-01', None)
    """
    dates = {found[1] for found in _IN_NAME.finditer(name) if _readings(found[1])}
    return dates.pop() if len(dates) == 1 else None
