"""Settle the values of a document's times, from its date of writing and from each other."""

from contextlib import suppress

from step.times import meanings
from step.times.meanings import Clock
from step.times.mentions import Mention
from step.times.names import Name
from step.times.periods import SIZE, Period, Unsettled, around, following, middle
from step.times.tenses import FUTURE, LIKELY_FUTURE, LIKELY_PAST, OPEN, PAST
from step.times.values import iso_day

_LOOK_BACK = {LIKELY_PAST: 0.75, OPEN: 0.5, LIKELY_FUTURE: 0.2}
"""How much of a year before the day of writing a date may lie, by the direction of its verb."""
_STORY_LOOK_BACK = 0.4
_DATED = (meanings.NOTHING, meanings.DOCUMENT)


def is_narrative(mentions: list[Mention]) -> bool:
    """News counts from today, with "Monday" and "last week". A narrative gives its years."""
    dated = sum(each.meaning.needs in _DATED and bool(each.meaning.grain) for each in mentions)
    relative = sum(each.meaning.needs in (meanings.WRITING, meanings.WEEKDAY) for each in mentions)
    return dated > 3 * relative


def _proven_order(mentions: list[Mention]) -> str | None:
    orders = {each.meaning.order for each in mentions} - {None}
    return orders.pop() if len(orders) == 1 else None


def _from_day(name: Name, day: int, look_back: float) -> Period:
    """The first occurrence since some share of its cycle before a day."""
    with suppress(Unsettled):
        return name.earliest(day - round(look_back * SIZE[name.cycle]))
    return name.closest(day)


class Anchoring:
    """Goes through one document's mentions in order, and is the `Scene` of each."""

    def __init__(self, mentions: list[Mention], today: int | None, date_order: str | None) -> None:
        self._mentions, self._today = mentions, today
        self._order = _proven_order(mentions) or date_order
        self._is_narrative = is_narrative(mentions)
        self._number = 0
        self._told: Mention | None = None
        self._quarter: Period | None = None

    def run(self) -> None:
        for number, mention in enumerate(self._mentions):
            if not (period := self._settle(number)):
                continue
            if period.grain == "quarter" and mention.meaning.needs not in _COMPARED:
                self._quarter = period
            if SIZE[period.grain] <= SIZE["year"] and not (mention.is_aside and self._told):
                self._told = mention

    def _settle(self, number: int) -> Period | None:
        mention, outer = self._mentions[number], self._number
        meaning, time = mention.meaning, mention.time
        if mention.period is None:
            self._number = number
            time.type, time.value, time.mod = meaning.type, meaning.value, meaning.mod
            try:
                period = mention.period = meaning.period and meaning.period(self)
            except Unsettled:
                period = None
            self._number = outer
            if period:
                time.value = period.value
                if meaning.on_calendar:
                    time.earliest, time.latest = iso_day(period.first), iso_day(period.last)
        return mention.period

    @property
    def _here(self) -> Mention:
        return self._mentions[self._number]

    def written(self) -> Period:
        if self._today is None:
            raise Unsettled("the text has no date of writing")
        return around(self._today, "day")

    def told(self, grain: str) -> Period:
        period = self._told and self._told.period
        if not period or SIZE[period.grain] > max(SIZE[grain], 1):
            raise Unsettled(f"no {grain} has been given")
        return period

    def current(self, grain: str) -> Period:
        if grain == "quarter":
            return self._quarter or following(around(self.written().first, grain), -1)
        base = self.told(grain) if self._is_in_story() else self.written()
        return around(middle(base), grain)

    def is_about_a_quarter(self) -> bool:
        return self._quarter is not None

    def _is_in_story(self) -> bool:
        if not self._told or not self._told.period:
            return False
        if self._today is not None and self._here.direction == FUTURE:
            return self._is_narrative and self._told.period.last > self._today - 3650 * 0
        return self._is_narrative

    def _partner(self, name: Name) -> Period | None:
        """In "3 March to 19 April 2017" and "30 December 2019 to 2 January", by the other end."""
        mentions, number = self._mentions, self._number
        last = number
        while mentions[last].joint and last < number + _LONGEST_LIST:
            last += 1
            meaning = mentions[last].meaning
            is_fuller = meaning.needs not in (meanings.WEEKDAY, meanings.YEARLESS) or (
                name.cycle == "month" and mentions[last].time.text[-1:].isalpha()
            )
            if is_fuller and SIZE[meaning.grain] < SIZE[name.cycle]:
                if not (end := self._settle(last)):
                    raise Unsettled("the other end of the range has no value")
                return name.latest(end.last)
        if number and mentions[number - 1].joint and (start := mentions[number - 1].period):
            return name.earliest(start.first)
        return None

    def occurrence(self, name: Name) -> Period:
        if partner := self._partner(name):
            return partner
        direction = self._here.direction
        if self._is_in_story():
            return self._in_story(name)
        today = self.written().first
        if direction >= (FUTURE if name.cycle == "year" else LIKELY_FUTURE):
            return name.earliest(today)
        if direction <= (PAST if name.cycle == "year" else OPEN):
            return name.latest(today)
        return _from_day(name, today, _LOOK_BACK[direction])

    def _in_story(self, name: Name) -> Period:
        told = self.told(name.cycle if name.cycle != "week" else "day")
        if told.grain == name.cycle:
            return name.inside(told)
        if self._here.marker == "since":
            return name.latest(told.last)
        return _from_day(name, told.first, _STORY_LOOK_BACK if name.cycle == "year" else 0)

    def this(self, name: Name) -> Period:
        today = self.written()
        if name.cycle == "week":
            is_past = self._here.direction < OPEN
            return name.latest(today.first) if is_past else name.earliest(today.first)
        if name.grain == "season":
            return name.closest(today.first)
        return name.inside(around(today.first, "year"))

    def day_for(self, clock: Clock) -> int:
        mentions, here = self._mentions, self._here
        if not (self._told and self._told.sentence == here.sentence):
            for number in range(self._number + 1, min(self._number + 4, len(mentions))):
                other = mentions[number]
                if other.sentence == here.sentence and other.meaning.grain == "day":
                    if other.meaning.needs != meanings.DAYLESS and (day := self._settle(number)):
                        return day.first
        if self._told and (self._is_narrative or self._told.meaning.grain == "day"):
            return self.told("day").first
        return self.written().first

    def is_day_first(self) -> bool:
        if self._order is None:
            raise Unsettled("nothing tells the day from the month")
        return self._order == "dmy"

    def year_nearby(self) -> int:
        from step.times.periods import year_of

        return year_of(self.told("year") if self._is_in_story() else self.written())


_COMPARED = (meanings.WRITING, meanings.STORY)
_LONGEST_LIST = 8
