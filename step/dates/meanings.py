"""What a phrase means before it is anchored, and the ways in which meanings combine."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from step.dates.lengths import Length
from step.dates.names import Name, yearly
from step.dates.periods import (
    SECONDS_A_DAY,
    SIZE,
    Period,
    Unsettled,
    around,
    at_second,
    day_of,
    following,
    middle,
)

NOTHING = "nothing"  # 3 May 2019
DOCUMENT = "document"  # 03/04/19, which needs its order or its century
WRITING = "writing"  # yesterday
STORY = "story"  # the next day
EITHER = "either"  # the end of the month
WEEKDAY = "weekday"  # Monday
YEARLESS = "yearless"  # 2 July
DAYLESS = "dayless"  # 9 p.m.

YEARS_AHEAD = 15
_SMALL_HOURS = 6 * 3600


class Clock(NamedTuple):
    """A `second` of the day; or, where there is none, a `code` such as "MO" for the morning.

    One that is `open` could be before noon or after.
    """

    second: int | None = None
    code: str = ""
    open: bool = False
    shows_seconds: bool = False


class Scene(Protocol):
    """What the text around a phrase settles. Each raises `Unsettled` where it does not."""

    def written(self) -> Period:
        """The day of writing."""

    def told(self, grain: str) -> Period:
        """The date last given, which must be at least as fine as `grain`."""

    def current(self, grain: str) -> Period:
        """What "the month" or "the year" is here."""

    def is_about_a_quarter(self) -> bool:
        """Whether the text reports a quarter's figures."""

    def occurrence(self, name: Name) -> Period:
        """Which Monday or 2 July is meant."""

    def this(self, name: Name) -> Period:
        """Which one near the day of writing is meant: "this Friday"."""

    def day_for(self, clock: Clock) -> int:
        """The day of a clock time that is given without one."""

    def is_day_first(self) -> bool:
        """Whether 03/04 is in April."""

    def year_nearby(self) -> int:
        """A year by which to tell the century of '98."""


class Meaning(NamedTuple):
    """A TIMEX3 type with either a `value` that holds anywhere, or a way to find the `period`.

    `needs` is what that hangs on. `order` is the order of day and month that the phrase proves.
    One that comes round again, as a Monday does, has its `cycle`. A fiscal year is not
    `on_calendar`: it has a value, but its days are unknown.
    """

    type: str
    needs: str = NOTHING
    grain: str = ""
    period: Callable[[Scene], Period] | None = None
    value: str | None = None
    mod: str | None = None
    length: Length | None = None
    order: str | None = None
    has_weekday: bool = False
    on_calendar: bool = True
    cycle: str = ""

    def find(self, scene: Scene) -> Period:
        if self.period is None:
            raise Unsettled("the phrase names no period")
        return self.period(scene)


def point(needs: str, grain: str, period: Callable[[Scene], Period]) -> Meaning:
    return Meaning("DATE", needs, grain, period)


def unknown(grain: str = "") -> Meaning:
    return Meaning("DATE", grain=grain)


def reference(value: str) -> Meaning:
    return Meaning("DATE", value=value)


def duration(length: Length) -> Meaning:
    return Meaning("DURATION", value=length.value, mod=length.mod, length=length)


def repeat(value: str | None) -> Meaning:
    return Meaning("SET", value=value)


def derived(base: Meaning, grain: str, change: Callable[[Period], Period]) -> Meaning:
    """A period that is worked out from another, and so hangs on what that one does."""
    meaning = point(base.needs, grain, lambda scene: change(base.find(scene)))
    return meaning._replace(order=base.order, on_calendar=base.on_calendar, cycle=base.cycle)


TODAY = point(WRITING, "day", lambda scene: scene.written())


def told(grain: str) -> Meaning:
    return point(STORY, grain, lambda scene: scene.told(grain))


def current(grain: str) -> Meaning:
    return point(EITHER, grain, lambda scene: scene.current(grain))


def years(year: int, grain: str = "year") -> Meaning:
    """The year, or the decade or century that holds it."""
    return point(NOTHING, grain, lambda _: around(day_of(year), grain))


def short_year(digits: int, grain: str = "year") -> Meaning:
    """'98 or the '90s: the latest such year that is not far ahead."""

    def find(scene: Scene) -> Period:
        limit = scene.year_nearby() + YEARS_AHEAD * (grain == "year")
        return around(day_of(limit - (limit - digits) % 100), grain)

    return point(DOCUMENT, grain, find)


def stepped(base: Meaning, steps: int, grain: str) -> Meaning:
    """The week or year that holds `base`, or one some steps from it."""
    return derived(base, grain, lambda period: following(around(middle(period), grain), steps))


def shifted(base: Meaning, length: Length, sign: int, grain: str = "") -> Meaning:
    """A length of time after `base`, or with -1 before it."""
    grain = grain or length.grain
    meaning = derived(base, grain, lambda period: length.from_period(period, sign, grain))
    further, nearer = ("AFTER", "BEFORE")[::sign]
    mods = {"MORE_THAN": further, "LESS_THAN": nearer, "APPROX": "APPROX"}
    mods |= {"EQUAL_OR_MORE": f"ON_OR_{further}", "EQUAL_OR_LESS": f"ON_OR_{nearer}"}
    kind = "TIME" if SIZE[length.grain] < 1 else "DATE"
    return meaning._replace(type=kind, mod=mods.get(length.mod or ""))


def floating(name: Name) -> Meaning:
    needs = WEEKDAY if name.cycle == "week" else YEARLESS
    meaning = point(needs, name.grain, lambda scene: scene.occurrence(name))
    has_weekday = needs == WEEKDAY or name.weekday is not None
    return meaning._replace(has_weekday=has_weekday, cycle=name.cycle)


def neighbour(base: Meaning, name: Name, sign: int) -> Meaning:
    """The first Friday or June that lies wholly after `base`, or with -1 before it."""

    def find(period: Period) -> Period:
        if sign > 0:
            found = name.earliest(period.last + 1)
            return found if found.first > period.last else name.earliest(found.last + 1)
        found = name.latest(period.first - 1)
        return found if found.last < period.first else name.latest(found.first - 1)

    return derived(base, name.grain, find)


def within(name: Name, whole: Meaning) -> Meaning:
    """June 5 of 2019, or the 4th of last month."""
    meaning = derived(whole, name.grain, name.inside)
    return meaning._replace(has_weekday=name.cycle == "week" or name.weekday is not None)


def numeric(one: int, other: int, year: Meaning | None) -> Meaning | None:
    """A day and a month in figures, in whichever order."""
    if min(one, other) > 12:
        return None
    order = "dmy" if one > 12 else "mdy" if other > 12 else None

    def find(scene: Scene) -> Period:
        is_day_first = order == "dmy" or (not order and one != other and scene.is_day_first())
        name = yearly("day", *((other, one) if is_day_first else (one, other)))
        return name.inside(year.find(scene)) if year else scene.occurrence(name)

    return point(DOCUMENT if year else YEARLESS, "day", find)._replace(order=order, cycle="year")


def _on_day(day: int, clock: Clock) -> Period:
    if clock.second is not None and clock.second < SECONDS_A_DAY:
        return at_second(day, clock.second, clock.shows_seconds)
    whole = around(day, "day")
    return whole._replace(value=f"{whole.value}T{clock.code or '24:00'}", second=clock.second)


def at(day: Meaning | None, clock: Clock) -> Meaning:
    """A clock time or a part of the day, on a day if the phrase gives one."""
    if day is None:
        return Meaning("TIME", DAYLESS, "day", lambda scene: _on_day(scene.day_for(clock), clock))

    def find(scene: Scene) -> Period:
        period = day.find(scene)
        # The small hours of Monday night fall on Tuesday.
        is_next = period.value.endswith("TNI") and (clock.second or _SMALL_HOURS) < _SMALL_HOURS
        return _on_day(period.first + is_next, clock)

    return day._replace(type="TIME", period=find)
