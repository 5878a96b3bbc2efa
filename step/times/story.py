"""Follow the dates that a text gives, so that "the next day" and "2 July" can hang on them."""

from step.dates import meanings
from step.dates.periods import SIZE, Period, Unsettled
from step.times.mentions import Mention
from step.times.tenses import FUTURE

_DATED = (meanings.NOTHING, meanings.DOCUMENT)
_DATES_TO_A_RELATIVE = 3
_DATES_OF_A_HISTORY = 12
_LONGEST_QUOTATION = 1500
_LONGEST_STEP = 200
"""In days. An aside that lies only so far on is part of the story after all."""
_MOST_DAYS_COMPARED = 4
_LONGEST_OPENING = 500
_SENTENCES_OF_A_DAY = 8


def is_quoted(text: str, place: int) -> bool:
    """Whether a quotation is open at a place in its paragraph."""
    before = text[max(place - _LONGEST_QUOTATION, 0) : place].rpartition("\n\n")[2]
    opened = before.count("\u201c") + before.count("``")
    return before.count('"') % 2 == 1 or opened > before.count("\u201d") + before.count("''")


def _evidence(mentions: list[Mention], text: str) -> tuple[int, int]:
    """How many dates give their year, and how many count from today, as "last week" does.

    After "Monday 3 May 2021", or under a day as a heading, a weekday may well go on from there.
    """
    dated = relative = 0
    has_day = has_weekday = False
    for each in mentions:
        meaning = each.meaning
        if meaning.period is None:
            continue
        if meaning.needs in _DATED:
            dated += not (each.is_aside or each.is_origin)
            has_day |= meaning.grain == "day"
            has_weekday |= meaning.has_weekday or (has_day and each.tense.is_past is None)
        elif meaning.needs == meanings.WRITING:
            relative += not (dated > _DATES_TO_A_RELATIVE and is_quoted(text, each.time.start))
        elif meaning.needs == meanings.WEEKDAY:
            relative += each.is_reported or not has_weekday
        elif meaning.needs == meanings.YEARLESS:
            relative += each.is_reported and not has_day
    return dated, relative


def _are_one_day(mentions: list[Mention]) -> bool:
    return len({each.period and each.period.first for each in mentions}) == 1


def _moves_on(mention: Mention, period: Period, focus: Period | None) -> bool:
    """A story stays where it is after "that year", "two days earlier" and most asides."""
    if focus is None:
        return not mention.is_aside
    if period.grain == "year" and period.first <= focus.first and focus.last <= period.last:
        return False
    if period.last < focus.first:
        return not mention.is_aside and mention.meaning.needs != meanings.STORY
    return not mention.is_aside or period.first - focus.last <= _LONGEST_STEP


class Story:
    """A narrative gives its years, and news counts from today. A history is a long narrative.

    What is told in the past and what is not are two threads, each with its own last date. So in
    "He was born in 1950. He will retire in June", the June is not that of 1950.

    `last` is the date last given, and `heading` a day that stood alone. `quarter` is the one whose
    figures are reported, and `named` has the Monday or June that a verb has settled.
    """

    def __init__(self, mentions: list[Mention], text: str) -> None:
        dated, relative = _evidence(mentions, text)
        self.is_narrative = dated > _DATES_TO_A_RELATIVE * relative
        self.is_history = self.is_narrative and dated >= _DATES_OF_A_HISTORY
        self.last: Mention | None = None
        self.heading: Period | None = None
        self.quarter: Period | None = None
        self.named: dict[str, Period] = {}
        self._days: list[Mention] = []
        self._has_several_days = False
        self._threads: dict[bool | None, Mention] = {}

    def tell(self, mention: Mention, period: Period) -> None:
        """Take in the next date of the text."""
        needs, (direction, is_past) = mention.meaning.needs, mention.tense
        if period.grain == "day":
            self._has_several_days |= not _are_one_day([*self._days[-1:], mention])
            self._days = [*self._days[-_MOST_DAYS_COMPARED:], mention]
        if SIZE[period.grain] > SIZE["year"] or (self.is_narrative and needs == meanings.WRITING):
            return
        self.last, focus = mention, self.focus(mention)
        if not _moves_on(mention, period, focus.period if focus else None):
            return
        self._threads[None] = mention
        if not is_past:
            self._threads[False] = mention
        if is_past or direction < FUTURE:
            self._threads[True] = mention
        if needs in _DATED:
            self.heading = period if is_past is None and period.grain == "day" else None

    def focus(self, mention: Mention) -> Mention | None:
        """The date that the story has reached, in a mention's own thread."""
        is_one_thread = self.is_history and mention.tense.direction < FUTURE
        return self._threads.get(True if is_one_thread else mention.tense.is_past)

    def latest(self) -> Mention | None:
        return self._threads.get(None)

    def only_day(self, here: Mention) -> Period | None:
        """The day of a clock time in news: the one in its sentence, or in the sentence before.

        Failing those it is the one day that the text has given, if that was not long before.
        None, for today, in the opening lines of a text that has given no day.
        """
        if not self._days:
            if here.time.start > _LONGEST_OPENING:
                raise Unsettled("the text has given no day")
            return None
        last = self._days[-1]
        if last.sentence == here.sentence:
            return last.period
        near = [each for each in self._days if each.sentence == last.sentence]
        is_next = last.sentence == here.sentence - 1 and _are_one_day(near)
        is_opposed = last.tense.direction * here.tense.direction < 0
        is_far = here.sentence - last.sentence > _SENTENCES_OF_A_DAY
        if is_opposed or is_far or (self._has_several_days and not is_next):
            raise Unsettled("the text does not say which day is meant")
        return last.period
