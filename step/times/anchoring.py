"""Settle the values of a document's times, from its date of writing and from each other."""

from contextlib import suppress

from step.document import Document
from step.times import meanings
from step.times.mentions import Mention
from step.times.names import Name
from step.times.periods import (
    SECONDS_A_DAY,
    SIZE,
    Period,
    Unsettled,
    around,
    following,
    middle,
    year_of,
)
from step.times.story import Story, is_narrative, is_quoted
from step.times.tenses import FUTURE, LIKELY_FUTURE, LIKELY_PAST, OPEN, PAST, PRESENT
from step.times.values import day_number, iso_day

_LOOK_BACK = {
    "week": {LIKELY_PAST: 5, OPEN: 3, LIKELY_FUTURE: 2, PRESENT: 0, FUTURE: 0},
    "month": {LIKELY_PAST: 22, OPEN: 15, LIKELY_FUTURE: 7, PRESENT: 0, FUTURE: 0},
    "year": {LIKELY_PAST: 270, OPEN: 182, LIKELY_FUTURE: 120, PRESENT: 45, FUTURE: 0},
}
"""How many days before today a weekday, a day of the month or a yearless date may lie."""
_STORY_LOOK_BACK = {"week": 0, "month": 5, "year": 150}
"""The same from the date that a story has reached, which mostly moves on."""
_LONGEST_EPISODE = 92
_LONGEST_LIST = 8
_FLOATING = (meanings.WEEKDAY, meanings.YEARLESS)


def _proven_order(mentions: list[Mention]) -> str | None:
    orders = {each.meaning.order for each in mentions} - {None}
    return orders.pop() if len(orders) == 1 else None


def _since(name: Name, day: int, days_back: int) -> Period:
    with suppress(Unsettled):
        return name.earliest(day - days_back)
    return name.closest(day)


def _by_tense(name: Name, day: int, direction: int) -> Period:
    if name.weekday is not None and name.cycle == "year":
        return name.closest(day)
    if direction == PAST:
        return name.latest(day)
    return _since(name, day, _LOOK_BACK[name.cycle][direction])


class Anchoring:
    """Goes through one document's mentions in order, and is the `Scene` of each."""

    def __init__(self, document: Document, mentions: list[Mention], date_order: str | None) -> None:
        self._text, self._mentions = document.text, mentions
        self._today = around(day_number(document.date), "day") if document.date else None
        self._order = _proven_order(mentions) or date_order
        self._story = Story(is_narrative(mentions, document.text))
        self._number, self._here = 0, mentions[0]
        self._tried: set[int] = set()

    def run(self) -> None:
        for number, mention in enumerate(self._mentions):
            if period := self._settle(number):
                self._story.tell(mention, period)
                if period.grain == "quarter" and self._is_just_over(period):
                    self._story.quarter = period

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
            period = mention.period = meaning.period(self)
        except Unsettled:
            return None
        finally:
            self._number, self._here = outer
        time.value = period.value
        if meaning.on_calendar:
            time.earliest, time.latest = iso_day(period.first), iso_day(period.last)
        return period

    def written(self) -> Period:
        if self._today is None:
            raise Unsettled("the text has no date of writing")
        if self._story.is_narrative and (focus := self._story.latest()) and focus.period:
            is_long_ago = self._today.first - focus.period.last > SIZE["year"]
            if is_long_ago and is_quoted(self._text, self._here.time.start):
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
        if not here.tense.is_past and is_quoted(self._text, here.time.start):
            focus = story.latest()
        return focus.period if focus and focus.period != self._today else None

    def current(self, grain: str) -> Period:
        if focus := self._focus():
            if SIZE[focus.grain] <= SIZE[grain]:
                return around(middle(focus), grain)
            if grain != "quarter":
                raise Unsettled(f"no {grain} has been given")
        period = around(self.written().first, grain)
        if grain == "quarter" and self._here.tense.direction < PRESENT:
            return self._story.quarter or following(period, -1)
        is_over = self._here.meaning.mod == "END" and self._here.marker == "since"
        return following(period, -1) if is_over else period

    def is_about_a_quarter(self) -> bool:
        return self._here.is_compared and self._story.quarter is not None

    def _by_other_end(self, name: Name) -> Period | None:
        """ "3 March to 19 April 2017", "30 December 2019 to 2 January", "Monday to Thursday"."""
        mentions, number = self._mentions, self._number
        for later in range(number + 1, min(number + _LONGEST_LIST, len(mentions))):
            meaning = mentions[later].meaning
            if not mentions[later - 1].joint or not meaning.grain:
                break
            if meaning.needs in _FLOATING:
                is_fuller = SIZE[meaning.cycle] > SIZE[name.cycle] > SIZE["week"]
                is_end = meaning.cycle == name.cycle and self._is_past_range()
            else:
                is_fuller, is_end = SIZE[meaning.grain] < SIZE[name.cycle], False
            if is_fuller or is_end:
                if not (end := self._settle(later)):
                    raise Unsettled("the other end of the range has no value")
                return name.latest(end.last)
        start = mentions[number - 1]
        if number and start.joint and start.period and SIZE[start.period.grain] < SIZE[name.cycle]:
            is_like = start.meaning.cycle == name.cycle or name.cycle != "week"
            if is_like and (
                start.joint == "to"
                or self._here.tense.direction > LIKELY_PAST
                or self._focus()
                or start.meaning.needs not in _FLOATING
            ):
                return name.earliest(start.period.first)
        return None

    def _is_past_range(self) -> bool:
        here = self._here
        is_range = here.joint == "to" or here.marker == "between"
        return (
            is_range
            and here.tense.direction == PAST
            and here.marker != "since"
            and not self._focus()
        )

    def occurrence(self, name: Name) -> Period:
        if period := self._by_other_end(name):
            return period
        direction = self._here.tense.direction
        if focus := self._focus():
            period = self._in_story(name, focus)
        else:
            period = self._in_episode(name)
        if period and not (direction == PAST and self._today and period.first > self._today.first):
            return period
        if name.grain in ("quarter", "half") and direction < FUTURE:
            direction = min(direction, OPEN if direction > OPEN else LIKELY_PAST)
        return _by_tense(name, self.written().first, direction)

    def _in_story(self, name: Name, focus: Period) -> Period:
        heading, direction = self._story.heading, self._here.tense.direction
        if heading:
            is_weekday = name.cycle == "week"
            return _by_tense(
                name, heading.first, direction if is_weekday else max(direction, LIKELY_PAST)
            )
        if focus.grain == name.cycle:
            return name.inside(focus)
        if SIZE[focus.grain] > SIZE[name.cycle]:
            raise Unsettled(f"no {name.cycle} has been given")
        if self._here.marker == "since":
            return name.latest(focus.last)
        return _since(name, focus.first, _STORY_LOOK_BACK[name.cycle])

    def _in_episode(self, name: Name) -> Period | None:
        """News too tells a story, in the sentence or two after a date with its year."""
        here, focus = self._here, self._story.focus(self._here)
        if not (here.tense.is_past and name.cycle == "year" and focus and focus.period):
            return None
        is_dated = focus.meaning.needs not in (meanings.WRITING, meanings.WEEKDAY)
        if (
            is_dated
            and here.sentence - focus.sentence <= 1
            and SIZE[focus.period.grain] <= SIZE["month"]
        ):
            period = name.earliest(focus.period.first)
            if period.first - focus.period.last <= _LONGEST_EPISODE:
                return period
        return None

    def this(self, name: Name) -> Period:
        today, direction = self.written().first, self._here.tense.direction
        if name.cycle == "week":
            return name.latest(today) if direction < OPEN else name.earliest(today)
        return name.closest(today) if name.grain == "season" else name.inside(around(today, "year"))

    def day_for(self, clock: meanings.Clock) -> int:
        here, last = self._here, self._story.last
        if not (last and last.sentence == here.sentence) and (day := self._day_ahead()):
            return day.first
        if not (anchor := self._anchor()) or not anchor.period:
            return self.written().first
        if anchor.period.grain != "day" and not self._focus():
            return self.written().first
        period = self.told("day")
        is_past_midnight = (period.second or 0) - (
            clock.second or SECONDS_A_DAY
        ) > SECONDS_A_DAY / 2
        return period.first + is_past_midnight

    def _day_ahead(self) -> Period | None:
        """ "At 9 p.m., as it began to rain on Monday"."""
        mentions = self._mentions
        for number in range(self._number + 1, min(self._number + _LONGEST_LIST, len(mentions))):
            other = mentions[number]
            if (
                other.sentence != self._here.sentence
                or other.meaning.type == "TIME"
                and not mentions[number - 1].joint
            ):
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
