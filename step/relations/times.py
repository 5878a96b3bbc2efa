"""A time expression's TIMEX3 type, and its value where only one reading is possible."""

import datetime
import re
from functools import lru_cache

from dateutil.parser import parse
from dateutil.relativedelta import relativedelta

from step.analysis.templates import TIME_WORD

_NUMBERS = dict(
    enumerate("zero one two three four five six seven eight nine ten eleven twelve".split())
) | {15: "fifteen", 20: "twenty", 30: "thirty", 40: "forty", 50: "fifty"}
_COUNTS = {word: number for number, word in _NUMBERS.items()} | {"a": 1, "an": 1}
_COUNT = rf"(\d{{1,3}}|{'|'.join(_COUNTS)})"
_UNIT = r"(?:second|minute|hour|day|night|week|month|quarter|year|decade|centur(?:y|ie))"
_MONTH = "|".join(re.escape(word.rstrip(".")) for word, k in TIME_WORD.items() if k == "month")
_WEEKDAY = "|".join(word for word, kind in TIME_WORD.items() if kind == "weekday")

_SET = re.compile(rf"\b(every|each|daily|weekly|monthly|quarterly|yearly|annually|({_WEEKDAY})s)\b")
_CLOCK = re.compile(
    r"\d:\d\d|\d ?[ap]\.?m\b|\b(morning|afternoon|evening|(to|mid|over)?night|noon|gmt|o'clock)\b"
)
_ANCHORED = re.compile(r"\b(ago|earlier|later|before|end|same)\b")
_LENGTH = re.compile(rf"\b{_UNIT}s\b|(\d|\b{_COUNT})[- ]{_UNIT}\b")

_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_STEPS = {"last": -1, "this": 0, "next": 1}
_NEAR = re.compile(r"(?:(?:early|late|earlier|later) )?(last|this|next) (week|month|year)")
_AGO = re.compile(rf"{_COUNT} (day|week|month|year)s? ago")
_SPAN = re.compile(rf"{_COUNT}[- ](second|minute|hour|day|week|month|year)s?")
_YEAR = re.compile(r"(?:(?:early|late|mid)[- ])?(1[5-9]\d\d|20\d\d)")
_DAY = r"(?:\d\d?(?:st|nd|rd|th)?)"
_CALENDAR = re.compile(
    rf"(?:(?:{_WEEKDAY}),? )?(?:{_DAY} (?:of )?)?(?:{_MONTH})\.?(?: {_DAY})? ?,? (?:of )?\d{{4}}"
    r"|\d{4}-\d\d-\d\d"
)
_FORMATS = {"day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m", "year": "%Y"}


def _kind(words: str) -> str:
    if _SET.search(words):
        return "SET"
    if _CLOCK.search(words):
        return "TIME"
    return "DURATION" if _LENGTH.search(words) and not _ANCHORED.search(words) else "DATE"


def _calendar_date(words: str) -> str:
    """A day that the text leaves out differs between the two defaults, and is left out here."""
    one, other = (parse(words, default=datetime.datetime(2000, 1, day)) for day in (1, 15))
    has_day = one == other
    return one.date().isoformat()[: 10 if has_day else 7]


def _shifted(date: str, count: int, unit: str) -> str:
    day = datetime.date.fromisoformat(date) + relativedelta(**{f"{unit}s": count})  # type: ignore[arg-type]
    return day.strftime(_FORMATS[unit])


def _count(word: str) -> int:
    return _COUNTS[word] if word in _COUNTS else int(word)


def _value(words: str, date: str | None) -> str | None:
    """A weekday, or a date with no year, could lie before the time of writing or after: unset."""
    if words in ("now", "right now", "currently"):
        return "PRESENT_REF"
    if found := _YEAR.fullmatch(words):
        return found[1]
    if _CALENDAR.fullmatch(words):
        return _calendar_date(words)
    if found := _SPAN.fullmatch(words):
        clock = "T" * (found[2] in ("second", "minute", "hour"))
        return f"P{clock}{_count(found[1])}{found[2][0].upper()}"
    if date and words in _DAYS:
        return _shifted(date, _DAYS[words], "day")
    if date and (found := _NEAR.fullmatch(words)):
        return _shifted(date, _STEPS[found[1]], found[2])
    if date and (found := _AGO.fullmatch(words)):
        return _shifted(date, -_count(found[1]), found[2])
    return None


@lru_cache(maxsize=4096)
def resolve(words: str, date: str | None) -> tuple[str, str | None]:
    """The type and value of an expression in lower case, in a text written on the ISO `date`."""
    try:
        return _kind(words), _value(words, date) if words.isascii() else None
    except (ValueError, OverflowError):
        return _kind(words), None


def against(value: str | None, date: str | None) -> str:
    """Whether a TIMEX3 value lies BEFORE, AFTER or around (OVERLAP) a date; empty if unknown."""
    references = {"PAST_REF": "BEFORE", "PRESENT_REF": "OVERLAP", "FUTURE_REF": "AFTER"}
    if not value or value in references:
        return references.get(value or "", "")
    known = re.match(r"\d{3,4}(-(W\d\d|Q\d|\d\d(-\d\d)?))?", value)
    if not known or not date:
        return ""
    try:
        day = datetime.date.fromisoformat(date[:10])
    except ValueError:
        return ""
    same_form = {"W": day.strftime(_FORMATS["week"]), "Q": f"{day.year}-Q{(day.month + 2) // 3}"}
    now = same_form.get(known[0][5:6], day.isoformat()[: len(known[0])])
    return "OVERLAP" if known[0] == now else "BEFORE" if known[0] < now else "AFTER"
