"""Ranges and lists, whose ends may share a month, a year, an era or a half of the day.

A SERIES is the meanings of its ends, which are cut apart at the marks "to", "and" and "comma".
An end that leaves something out keeps a floating meaning, and is anchored by its neighbour.
"""

from step.dates.chart import Rule
from step.dates.grammar.chapter import Chapter
from step.dates.grammar.clocks import in_half
from step.dates.grammar.dates import day_of_month, era_year, month_day, month_of
from step.dates.grammar.numbers import FIRST_YEAR
from step.dates.lengths import Length, length
from step.dates.meanings import (
    WRITING,
    Clock,
    Meaning,
    Scene,
    at,
    duration,
    floating,
    within,
    years,
)
from step.dates.names import Name
from step.dates.periods import Period

JOINTS = ("to", "and", "comma")

Series = tuple[Meaning, ...]


def _pair(one: Meaning | None, _: object, other: Meaning | None) -> Series | None:
    return (one, other) if one and other and one.grain and other.grain else None


def _longer(one: Meaning | None, _: object, rest: Series) -> Series | None:
    """In "March, April and May 2019" the first month needs the rest; a year in a list does not."""
    return (one, *rest) if one and one.cycle and one.grain == rest[0].grain else None


def _day(number: int) -> Meaning | None:
    name = day_of_month(number)
    return name and floating(name)


def _is_day(meaning: Meaning) -> bool:
    return meaning.grain == "day" and meaning.type == "DATE" and meaning.needs != WRITING


def _day_first(day: int, joint: object, other: Meaning) -> Series | None:
    return _pair(_day(day), joint, other) if other.cycle != "week" and _is_day(other) else None


def _day_last(first: Name, joint: object, day: int, year: Meaning | None = None) -> Series | None:
    """May 5-7, 2019. The days must rise, or the second number is something else."""
    month, first_day = map(int, str(first.repeat).split("-")[1:])
    second = month_day(month, day)
    ends = (within(first, year), within(second, year)) if year else map(floating, (first, second))
    return tuple(ends) if day > first_day else None


def _short_end(first: int, _: object, digits: int) -> Series | None:
    """1914-18 and 1999/00. In 2019-03 the second number is a month."""
    second = first + (digits - first) % 100
    return (years(first), years(second)) if digits > first % 100 or second == first + 1 else None


def _shared_era(first: float, joint: object, second: float, sign: int) -> Series | None:
    is_ordered = sign * first < sign * second
    return _pair(era_year(first, sign), joint, era_year(second, sign)) if is_ordered else None


def _shared_unit(low: float, _: object, high: Length) -> Series | None:
    count, unit = high.parts[0]
    is_ordered = count and low < min(count, FIRST_YEAR) and len(high.parts) == 1
    return (duration(length(low, unit)), duration(high)) if is_ordered else None


def _shared_half(first: Clock, _: object, second: Clock) -> tuple[Clock, Clock] | None:
    """5-6 p.m., and 11-1 p.m., which begins in the morning."""
    if not first.open or second.open or second.second is None:
        return None
    later = in_half(first, True)
    start = later if later and (later.second or 0) <= second.second else in_half(first, False)
    return start and (start, second)


def _on_one_day(day: Meaning | None, clocks: tuple[Clock, Clock]) -> Series | None:
    if day and (day.grain != "day" or day.type != "DATE"):
        return None
    return at(day, clocks[0]), at(None, clocks[1])


def _shared_age(first: int, joint: object, second: Meaning) -> Series | None:
    """The 18th and 19th centuries."""
    if second.grain != "century":
        return None

    def find(scene: Scene) -> Period:
        sign = -1 if second.find(scene).first < 1 else 1
        return years(1 if sign > 0 and first == 1 else sign * 100 * (first - 1), "century").find(
            scene
        )

    return _pair(second._replace(period=find), joint, second)


RULES = [
    Rule("TO", "to|until|till|through|thru|-|--|~", lambda: True, "to", "to"),
    Rule("AND", ",? and|or|&", lambda: True, "and", "and"),
    Rule("SLASH", "/", lambda: True, "/", "and"),
    Rule("COMMA", ",", lambda: True, ",", "comma"),
    Rule("SERIES", "POINT TO|AND|SLASH POINT", _pair, "3 March to 19 April 2017", "series"),
    Rule("SERIES", "POINT COMMA SERIES", _longer, "March, April and May 2019"),
    Rule("SERIES", "the? DAY|NTH TO|AND|SLASH POINT", _day_first, "5-7 May 2019", "first day"),
    Rule("SERIES", "DAY|NTH COMMA SERIES", lambda day, joint, rest: _longer(_day(day), joint, rest)
         if rest[0].grain == "day" else None, "3, 4 and 5 May", "first day"),
    Rule("SERIES", "MONTH_DAY TO|AND|SLASH the? DAY|NTH", _day_last, "May 5-7", "number"),
    Rule("SERIES", "MONTH_DAY TO|AND|SLASH the? DAY|NTH ,? YEAR", _day_last, "May 5-7, 2019"),
    Rule("SERIES", "FULL_YEAR TO|SLASH TWO_FIGURES", _short_end, "1914-18", "years"),
    Rule("POINT", "FULL_YEAR - PADDED_MONTH", lambda year, month: None
         if _short_end(year, None, month) else month_of(month, years(year)), "2019-03", "years"),
    Rule("SERIES", "COUNT TO|AND COUNT ERA", _shared_era, "499-449 BC", "era"),
    Rule("SERIES", "the? NTH TO|AND POINT", _shared_age, "the 18th and 19th centuries"),
    Rule("SERIES", "COUNT TO|AND COUNTED", _shared_unit, "two to three weeks", "lengths"),
    Rule("CLOCKS", "HOUR|FACE TO|AND CLOCK", _shared_half, "5-6 p.m."),
    Rule("SERIES", "CLOCKS", lambda clocks: _on_one_day(None, clocks), "5-6 p.m."),
    Rule("SERIES", "POINT ,? from|between|at? CLOCKS", _on_one_day, "Monday from 5 to 6 p.m."),
    Rule("SERIES", "CLOCKS ,? on? POINT", lambda clocks, day: _on_one_day(day, clocks),
         "5-6 p.m. on Monday"),
]  # fmt: skip

CHAPTER = Chapter({"PADDED_MONTH": {f"{month:02}": month for month in range(1, 13)}}, RULES)
