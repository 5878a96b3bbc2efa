"""The one day that some words name in full, with no text around them to settle anything."""

import datetime
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import NoReturn

from step.dates import meanings
from step.dates.meanings import Meaning
from step.dates.periods import Unsettled
from step.dates.phrases import read
from step.dates.pieces import pieces_of
from step.dates.values import iso_day
from step.text.folding import fold
from step.text.words import TOKEN

_BESIDE_A_DAY = (meanings.WEEKDAY, meanings.DAYLESS)


class _Alone:
    """A `Scene` that knows at most the order of day and month."""

    def __init__(self, order: str | None) -> None:
        self._order = order

    def is_day_first(self) -> bool:
        return self._order == "dmy" if self._order else self._unsettled()

    def year_nearby(self) -> int:
        """Nothing was written in the future, so a year in two figures is at most the next."""
        return datetime.date.today().year + 1 - meanings.YEARS_AHEAD

    def _unsettled(self, *_: object) -> NoReturn:
        raise Unsettled("the date stands alone")

    written = told = current = is_about_a_quarter = occurrence = this = day_for = _unsettled


def _meaning(text: str) -> Meaning | None:
    """Only a weekday or a clock may come before the day, and no other date after it."""
    words = tuple(TOKEN.findall(fold(text).text.lower()))
    found = [each for phrase in read(words) for each in phrase.expressions]
    days = [each for each in found if each.meaning.needs not in _BESIDE_A_DAY]
    if not days or any(each.meaning.grain == "day" for each in days[1:]):
        return None
    # The grammar passes over a word that it does not know, as it may a clock's zone.
    own = pairwise(words[days[0].first : days[0].stop])
    if not all(pieces_of(word) or ":" in before for before, word in own):
        return None
    read_words = {token for each in found for token in range(each.first, each.stop)}
    unread = (words[token] for token in range(days[0].first) if token not in read_words)
    is_plain = all(word in ("on", "at") or not word.isalnum() for word in unread)
    return days[0].meaning if is_plain and days[0].meaning.grain == "day" else None


def whole_day(text: str, orders: Iterable[str]) -> dict[str | None, str]:
    """The ISO day by each of the `orders` that can read the text, or by None if it needs none."""
    days: dict[str | None, str] = {}
    if meaning := _meaning(text):
        for order in [meaning.order] if meaning.order else [None, *orders]:
            with suppress(Unsettled):
                # No document is dated BC, which ISO readers would refuse.
                if (day := meaning.find(_Alone(order)).first) > 0:
                    days[order] = iso_day(day)
            if None in days:
                break
    return days
