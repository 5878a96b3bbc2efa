"""The filters of a timeline: words, dates and statuses."""

import datetime
import re
from collections.abc import Iterable
from dataclasses import dataclass
from unicodedata import combining, normalize

from step.dates.stated import parse_date
from step.dates.values import day_number, days_of
from step.document import STATUSES
from step.errors import StepError, UsageError, check_choice
from step.timelines.entry import Entry

_WORD = re.compile(r"[^\W_]+")


def _words(text: str) -> set[str]:
    """Blind to case and accents."""
    plain = (
        text if text.isascii() else "".join(c for c in normalize("NFKD", text) if not combining(c))
    )
    return set(_WORD.findall(plain.casefold()))


def _days(name: str, given: object, order: str | None) -> tuple[int, int] | None:
    if given is None:
        return None
    is_period = not isinstance(given, datetime.date) and re.fullmatch(r"\d{4}(-\d\d)?", str(given))
    try:
        first, last = days_of(str(given) if is_period else parse_date(given, order))
    except StepError as error:
        raise UsageError(f"{name}: {error}, YYYY-MM or YYYY") from None
    if not first or not last:
        raise UsageError(
            f"{name}: {given!r} is no year or month; write YYYY, YYYY-MM or YYYY-MM-DD"
        )
    return day_number(first), day_number(last)


@dataclass(frozen=True)
class Selection:
    """An entry is kept if it has all the `words`, meets the days, and has one of the `statuses`."""

    words: frozenset[str] = frozenset()
    first: int | None = None
    last: int | None = None
    statuses: tuple[str, ...] = STATUSES

    @classmethod
    def of(
        cls,
        about: str | None,
        start: object,
        end: object,
        status: str | Iterable[str] | None,
        date_order: str | None = None,
    ) -> "Selection":
        if about is not None and not (isinstance(about, str) and _words(about)):
            raise UsageError(f"about must be a string with a word in it, not {about!r}")
        first, last = _days("the start", start, date_order), _days("the end", end, date_order)
        if first and last and first[0] > last[1]:
            raise UsageError(f"the start, {start}, lies after the end, {end}; swap them")
        given = status.split(",") if isinstance(status, str) else status
        statuses = STATUSES if given is None else tuple(str(s).strip().upper() for s in given)
        for each in statuses:
            check_choice("status", each, STATUSES)
        return cls(
            words=frozenset(_words(about or "")),
            first=first[0] if first else None,
            last=last[1] if last else None,
            statuses=statuses,
        )

    def admits(self, entry: Entry) -> bool:
        """By its dates and status, which all its mentions share."""
        first, last = entry.days()
        is_early = self.first is not None and last < self.first
        is_late = self.last is not None and first > self.last
        return entry.status in self.statuses and not is_early and not is_late

    def is_about(self, entry: Entry) -> bool:
        if not self.words:
            return True
        texts = [entry.lemma, entry.speaker or "", *(each.sentence for each in entry.mentions)]
        return self.words <= _words(" ".join(texts))
