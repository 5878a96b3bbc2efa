"""Follow the dates that a text gives, so that "the next day" and "2 July" can hang on them."""

from step.times import meanings
from step.times.mentions import Mention
from step.times.periods import SIZE, Period

_DATED = (meanings.NOTHING, meanings.DOCUMENT)
_DATES_TO_A_RELATIVE = 3
_LONGEST_QUOTATION = 1500


def is_quoted(text: str, place: int) -> bool:
    """Whether a quotation is open at a place in its paragraph."""
    before = text[max(place - _LONGEST_QUOTATION, 0) : place].rpartition("\n\n")[2]
    opened = before.count("\u201c") + before.count("``")
    return before.count('"') % 2 == 1 or opened > before.count("\u201d") + before.count("''")


def is_narrative(mentions: list[Mention], text: str) -> bool:
    """News counts from today, with "Monday" and "last week". A narrative gives its years.

    After a full date a weekday shows nothing, as a narrative goes on from one in the same way.
    """
    dated = relative = 0
    has_day = False
    for each in mentions:
        needs = each.meaning.needs
        if each.meaning.period is None:
            continue
        if needs in _DATED:
            dated += not each.is_aside
            has_day |= each.meaning.grain == "day"
        elif needs == meanings.WRITING:
            relative += not (dated > _DATES_TO_A_RELATIVE and is_quoted(text, each.time.start))
        elif needs in (meanings.WEEKDAY, meanings.YEARLESS):
            is_weekday = needs == meanings.WEEKDAY
            relative += (is_weekday and not has_day) or (
                each.is_reported and (is_weekday or not has_day)
            )
    return dated > _DATES_TO_A_RELATIVE * relative


class Story:
    """What is told in the past and what is not are two threads, each with its own last date.

    So in "He was born in 1950. He will retire in June", the June is not that of 1950.
    """

    def __init__(self, is_narrative: bool) -> None:
        self.is_narrative = is_narrative
        self.last: Mention | None = None
        self.heading: Period | None = None
        self.quarter: Period | None = None
        self._threads: dict[bool | None, Mention] = {}

    def tell(self, mention: Mention, period: Period) -> None:
        needs, is_past = mention.meaning.needs, mention.tense.is_past
        if SIZE[period.grain] > SIZE["year"] or (self.is_narrative and needs == meanings.WRITING):
            return
        self.last, focus = mention, self.focus(mention)
        if focus and focus.period:
            if _holds(period, focus.period) and period.grain == "year":
                return
            if needs == meanings.STORY and period.last < focus.period.first:
                return
        if mention.is_aside:
            return
        for thread in (None, True, False) if is_past is None else (None, is_past):
            self._threads[thread] = mention
        if needs in _DATED:
            self.heading = period if is_past is None and period.grain == "day" else None

    def focus(self, mention: Mention) -> Mention | None:
        """The date that the story has reached, in a mention's own thread."""
        return self._threads.get(mention.tense.is_past)

    def latest(self) -> Mention | None:
        return self._threads.get(None)


def _holds(outer: Period, inner: Period) -> bool:
    return outer.first <= inner.first and inner.last <= outer.last
