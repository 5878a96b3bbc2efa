"""Read the date on which a document was written, without guessing."""

import datetime
import re
import warnings
from functools import lru_cache

from step.errors import StepError

DATE_ORDERS = ("dmy", "mdy")
"""Whether the day or the month comes first in a date such as 03/04/2020."""

_ISO = re.compile(r"\s*(\d{4})[-/.]?(\d\d)[-/.]?(\d\d)(?:[T\s].*)?")


@lru_cache(maxsize=4096)
def _readings(text: str, order: str | None) -> frozenset[datetime.date]:
    """Every date that the text could mean, whichever of day and month comes first."""
    if iso := _ISO.fullmatch(text):
        return frozenset([datetime.date(*map(int, iso.groups()))])
    from dateutil.parser import parse

    if not re.search(r"\d{4}", text):
        return frozenset()
    # A part that the text leaves out differs between the two defaults.
    defaults = datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 2)
    firsts = [order == "dmy"] * 2 if order else [False, True]
    with warnings.catch_warnings(action="ignore"):
        return frozenset(
            parse(text, default=default, dayfirst=first and not text[:4].isdigit()).date()
            for default, first in zip(defaults, firsts, strict=True)
        )


def parse_date(value: object, order: str | None = None) -> str:
    """A date, or text that names exactly one day, as YYYY-MM-DD."""
    try:
        readings = _readings(str(value)[:100], order)
    except (ValueError, OverflowError):
        readings = frozenset()
    if len(readings) != 1:
        problem = "could mean more than one day" if readings else "is not a full date"
        raise StepError(f"{value!r:.60} {problem}; write it as YYYY-MM-DD")
    return next(iter(readings)).isoformat()
