"""Settle the values of a document's times, from its date of writing and from each other."""

from step.dates import meanings
from step.dates.meanings import Clock
from step.dates.names import Name
from step.dates.periods import (
    SECONDS_A_DAY,
    SIZE,
    Period,
    Unsettled,
    around,
    following,
    middle,
    year_of,
)
from step.dates.values import day_number, iso_day
from step.document import Document
from step.times import occurrences
from step.times.mentions import Mention
from step.times.story import Story, is_quoted
from step.times.tenses import FORESEEN, FUTURE, OPEN, PAST, PRESENT

_LONGEST_LIST = 8
_FLOATING = (meanings.WEEKDAY, meanings.YEARLESS)


def _proven_order(mentions: list[Mention]) -> str | None:
    orders = {each.meaning.order for each in mentions} - {None}
    return orders.pop() if len(orders) == 1 else None


class Anchoring:
    """Goes through one document's mentions in order, and is the `Scene` of each."""

    def __init__(self, document: Document, mentions: list[Mention], date_order: str | None) -> None:
        self._text, self._mentions = document.text, mentions
        self._today = around(day_number(document.date), "day") if document.date else None
        self._order = _proven_order(mentions) or date_order
        self._story = Story(mentions, document.text)
        self._number, self._here = 0, mentions[0]
        self._tried: set[int] = set()

    def run(self) -> None:
        for number, mention in enumerate(self._mentions):
            if period := self._settle(number):
                self._story.tell(mention, period)
                if period.grain == "quarter" and self._is_just_over(period):
                    self._story.quarter = self._story.quarter or period

    def _is_just_over(self, period: Period) -> bool:
        return self._today is not None and 0 < self._today.first - period.last < SIZE["half"]

    def _settle(self, number: int) -> Period | None:
        """A mention may ask for a later one, which is then settled out of turn."""
        mention = self._mentions[number]
        if number in self._tried:
            return mention.period
        self._tried.add(number)
        meaning, time, outer = mention.meaning, mention.time, (self._number, self._here)
        time.type, time.value, time.mod = meaning.type, meaning.value, meaning.mod
        if meaning.period is None:
            return None
        self._number, self._here = number, mention
        try:
            period = meaning.period(self)
            if meaning.needs == meanings.STORY and self._is_too_late(period):
                return None
        except Unsettled:
            return None
        finally:
            self._number, self._here = outer
        mention.period, time.value = period, period.value
        if meaning.on_calendar:
            time.earliest, time.latest = iso_day(period.first), iso_day(period.last)
        return period

    def written(self) -> Period:
        if self._today is None:
            raise Unsettled("the text has no date of writing")
        here, focus = self._here, self._story.latest()
        is_history = self._story.is_narrative and focus and self._is_long_ago(focus)
        if is_history and (here.tense == FORESEEN or is_quoted(self._text, here.time.start)):
            raise Unsettled("the words were spoken at another time")
        return self._today

    def _anchor(self) -> Mention | None:
        here, last = self._here, self._story.last
        if last and last.sentence == here.sentence and last.meaning.needs != meanings.STORY:
            return last
        return self._story.focus(here) or last

    def told(self, grain: str) -> Period:
        period = (anchor := self._anchor()) and anchor.period
        if not period or SIZE[period.grain] > max(SIZE[grain], 1):
            raise Unsettled(f"no {grain} has been given")
        return period

    def _focus(self) -> Period | None:
        """The date that a narrative has reached; None where the text counts from its own day."""
        story, here = self._story, self._here
        if not story.is_narrative:
            return None
        focus = story.focus(here)
        if not here.tense.is_past:
            if is_quoted(self._text, here.time.start):
                focus = story.latest()
            elif here.tense.direction == FUTURE and focus and self._is_long_ago(focus):
                return None
        return focus.period if focus and focus.period != self._today else None

    def _is_long_ago(self, mention: Mention) -> bool:
        today, period = self._today, mention.period
        return bool(today and period and today.first - period.last > SIZE["year"])

    def current(self, grain: str) -> Period:
        if focus := self._focus():
            if SIZE[focus.grain] <= SIZE[grain]:
                return around(middle(focus), grain)
            if grain != "quarter":
                raise Unsettled(f"no {grain} has been given")
        period = around(self.written().first, grain)
        here = self._here
        if grain == "quarter" and here.tense.direction < (OPEN if here.meaning.mod else FUTURE):
            return self._story.quarter or following(period, -1)
        is_over = here.meaning.mod == "END" and here.marker == "since"
        return following(period, -1) if is_over else period

    def is_about_a_quarter(self) -> bool:
        return self._here.is_compared and self._story.quarter is not None

    def _ahead(self) -> range:
        return range(self._number + 1, min(self._number + _LONGEST_LIST, len(self._mentions)))

    def _by_later_end(self, name: Name) -> Period | None:
        """ "3 March to 19 April 2017", "5-7 May", and in the past "from Monday to Thursday"."""
        here = self._here
        is_range = here.joint == "to" or here.marker == "between"
        counts_back = is_range and here.tense.direction == PAST and not self._focus()
        for later in self._ahead():
            meaning = self._mentions[later].meaning
            if not self._mentions[later - 1].joint or not meaning.grain:
                break
            if meaning.needs not in _FLOATING:
                is_guide = SIZE[meaning.grain] < SIZE[name.cycle]
            elif meaning.cycle == name.cycle:
                is_guide = counts_back
            else:
                is_guide = name.cycle == "month" and meaning.cycle == "year"
            if is_guide:
                if not (end := self._settle(later)):
                    raise Unsettled("the other end of the range has no value")
                return name.latest(end.last)
        return None

    def _by_earlier_end(self, name: Name) -> Period | None:
        """ "30 December 2019 to 2 January". A list such as "Friday and Thursday" has no order."""
        start = self._mentions[self._number - 1]
        if not (self._number and start.joint and start.period):
            return None
        is_range = start.joint == "to" or start.marker == "between"
        is_ordered = (
            is_range or start.meaning.needs not in _FLOATING or start.tense.direction >= OPEN
        )
        is_like = name.cycle != "week" or start.meaning.cycle == "week"
        is_guide = is_ordered and is_like and SIZE[start.period.grain] < SIZE[name.cycle]
        return name.earliest(start.period.first) if is_guide else None

    def _by_story(self, name: Name) -> Period | None:
        here, story = self._here, self._story
        if not (focus := self._focus()):
            if story.is_history and not story.latest() and here.tense.direction < PRESENT:
                raise Unsettled("the history has not yet given a year")
            return occurrences.in_episode(name, story.focus(here), here)
        if story.heading:
            return occurrences.under_heading(name, story.heading, here.tense.direction)
        return occurrences.in_story(name, focus, here)

    def occurrence(self, name: Name) -> Period:
        if period := self._by_later_end(name) or self._by_earlier_end(name):
            return period
        if (period := self._by_story(name)) and not self._is_too_late(period):
            return period
        direction, named = self._here.tense.direction, self._story.named
        is_sure = direction == PAST or direction >= PRESENT
        if not is_sure and name.repeat in named:
            return named[name.repeat]
        period = occurrences.by_tense(name, self.written().first, direction)
        if is_sure and name.repeat:
            named[name.repeat] = period
        return period

    def _is_too_late(self, period: Period) -> bool:
        """What is told as past cannot lie after the day of writing."""
        is_past, today = self._here.tense.direction == PAST, self._today
        return is_past and today is not None and period.first > today.first

    def this(self, name: Name) -> Period:
        return occurrences.this(name, self.written().first, self._here.tense.direction)

    def day_for(self, clock: Clock) -> int:
        here, last = self._here, self._story.last
        if not (last and last.sentence == here.sentence) and (day := self._day_ahead()):
            is_later = (clock.second or 0) > (day.second or SECONDS_A_DAY)
            return day.first - (is_later and here.joint == "to")  # 10 p.m. to 2 a.m. on Monday
        period = self.told("day") if self._focus() else self._story.only_day(here) or self.written()
        back = (period.second or 0) - (SECONDS_A_DAY if clock.second is None else clock.second)
        return period.first + (back > SECONDS_A_DAY / 2)  # At 23:50 it failed. At 00:15 it sank.

    def _day_ahead(self) -> Period | None:
        """ "At 9 p.m., as it began to rain on Monday"."""
        for number in self._ahead():
            other = self._mentions[number]
            has_own_clock = other.meaning.type == "TIME" and not self._mentions[number - 1].joint
            if other.sentence != self._here.sentence or has_own_clock:
                break
            if other.meaning.grain == "day" and other.meaning.needs != meanings.DAYLESS:
                return self._settle(number)
        return None

    def is_day_first(self) -> bool:
        if self._order is None:
            raise Unsettled("nothing tells the day from the month")
        return self._order == "dmy"

    def year_nearby(self) -> int:
        return year_of(self._focus() or self.written())
