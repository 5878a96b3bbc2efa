"""Clocks, zones and parts of the day, alone and with their day.

A value gives the time as it is written, in the text's own zone.
"""

from step.dates.chart import Rule
from step.dates.grammar.chapter import Chapter, last, meaning, same, unvalued
from step.dates.meanings import TODAY, Clock, Meaning, at, stepped, told, within
from step.dates.names import Name
from step.dates.periods import SECONDS_A_DAY

_HOUR, _NOON = 3600, 12 * 3600
_ANY_NIGHT = Meaning("TIME", value="XXXX-XX-XXTNI")
_LAST_UNCLEAR_HOUR = 6
"""With no a.m. or p.m., 10:30 is taken as written, but 3:30 is as likely in the afternoon."""

PARTS = meaning(
    {
        "morning dawn daybreak sunrise": "MO",
        "afternoon": "AF",
        "evening dusk sunset nightfall": "EV",
        "night nite": "NI",
    }
)
ZONES = unvalued(
    "z utc gmt bst cet cest eet eest wet ist jst kst sgt hkt aest aedt nzst nzdt msk est edt et "
    "cst cdt ct mst mdt mt pst pdt pt akst hst zulu"
)


def _clock(hour: int, minute: int | None = 0, second: int | None = None) -> Clock | None:
    total = hour * _HOUR + (minute or 0) * 60 + (second or 0)
    if (minute or 0) > 59 or (second or 0) > 59 or total > SECONDS_A_DAY:
        return None
    return Clock(total, open=1 <= hour <= 12, shows_seconds=second is not None)


def _exact(clock: Clock | None) -> Clock | None:
    return clock and clock._replace(open=False)


def _packed(digits: str) -> Clock | None:
    digits = digits.zfill(4)
    return _exact(_clock(*(int(digits[at : at + 2]) for at in range(0, len(digits), 2))))


def _bare(clock: Clock) -> Clock:
    """A clock with nothing beside it to tell the half of the day."""
    if not clock.open or clock.shows_seconds or (clock.second or 0) // _HOUR > _LAST_UNCLEAR_HOUR:
        return clock
    return Clock(code=f"XX:{(clock.second or 0) // 60 % 60:02}")


def in_half(clock: Clock, is_afternoon: bool) -> Clock | None:
    """15:00 p.m. is understood, but not 15:00 a.m."""
    if clock.second is None or (clock.second >= _NOON + _HOUR and not is_afternoon):
        return None
    return clock._replace(second=clock.second % _NOON + _NOON * is_afternoon, open=False)


def _in_part(clock: Clock, part: str) -> Clock | None:
    if not clock.open or clock.second is None:
        return clock
    if part == "NI" and clock.second == _NOON:
        return Clock(SECONDS_A_DAY)
    return in_half(clock, part != "MO" and (part != "NI" or clock.second % _NOON >= 6 * _HOUR))


def _minutes_off(minutes: float, sign: int, clock: Clock) -> Clock | None:
    if minutes > 30 or minutes % 1 or clock.second is None or clock.second % _HOUR:
        return None
    return clock._replace(second=(clock.second + sign * int(minutes) * 60) % SECONDS_A_DAY)


def _on(day: Meaning, clock: Clock) -> Meaning | None:
    return at(day, _bare(clock)) if day.grain == "day" and day.type == "DATE" else None


def _before_day(clock: Clock, day: Meaning) -> Meaning | None:
    return _on(day, clock)


def _part_on(day: Meaning, part: str) -> tuple[Meaning, str] | None:
    return (day, part) if day.grain == "day" and day.type == "DATE" else None


def _part(day_and_part: tuple[Meaning, str]) -> Meaning:
    return at(day_and_part[0], Clock(code=day_and_part[1]))


def _in_dated_part(day_and_part: tuple[Meaning, str], clock: Clock) -> Meaning | None:
    exact = _in_part(clock, day_and_part[1])
    return exact and at(_part(day_and_part), exact)


def _logged(day: Name, clock: Clock, year: Meaning) -> Meaning:
    return at(within(day._replace(weekday=None), year), clock._replace(open=False))


FACES = [
    Rule("FACE", "FIGURES : TWO_FIGURES", _clock, "14:05"),
    Rule("FACE", "FIGURES h TWO_FIGURES", lambda hour, minute: _exact(_clock(hour, minute)),
         "17h30"),
    Rule("FACE", "TIMESTAMP", same, "14:05:33"),
    Rule("TIMESTAMP", "FIGURES : TWO_FIGURES : TWO_FIGURES|SPLIT_SECONDS", _clock, "14:05:33"),
    Rule("CLOCK", "PADDED_HOUR : TWO_FIGURES", lambda hour, minute: _exact(_clock(hour, minute)),
         "04:30", "clock"),
    Rule("HOUR", "FIGURES|SMALL", lambda hour: _clock(hour) if 1 <= hour <= 12 else None, "nine"),
    Rule("HOUR", "DOTTED", lambda parts: _clock(*parts), "9.30"),
    Rule("HOUR", "SMALL -? SMALL", lambda hour, minute:
         _clock(hour, minute) if hour <= 12 and minute > 9 else None, "nine thirty"),
    Rule("PAST_HOUR", "half -? past HOUR|NOON", lambda hour: _minutes_off(30, 1, hour),
         "half past nine"),
    Rule("PAST_HOUR", "a? quarter SIDE HOUR|NOON", lambda sign, hour: _minutes_off(15, sign, hour),
         "a quarter to five"),
    Rule("PAST_HOUR", "COUNT minutes|min|mins SIDE HOUR|NOON", _minutes_off, "ten minutes to five"),
    Rule("PAST_HOUR", "COUNT past HOUR|NOON", lambda minutes, hour: _minutes_off(minutes, 1, hour),
         "ten past five"),
    Rule("OCLOCK", "HOUR|FACE|PAST_HOUR o'clock|oclock", same, "nine o'clock"),
]  # fmt: skip

CLOCKS = [
    Rule("HALF", "a . m", lambda: False, "a.m."),
    Rule("HALF", "p . m", lambda: True, "p.m."),
    Rule("CLOCK", "FACE", same, "14:05", "clock"),
    Rule("CLOCK", "HOUR|FACE|OCLOCK|PAST_HOUR HALF", in_half, "9 p.m.", "half"),
    Rule("CLOCK", "PACKED_CLOCK HALF", lambda digits, half:
         (clock := _packed(digits)) and in_half(clock, half), "1140 a.m.", "half"),
    Rule("CLOCK", "OCLOCK", same, "nine o'clock"),
    Rule("CLOCK", "PAST_HOUR", same, "half past nine", "number"),
    Rule("CLOCK", "NOON", same, "noon", "name"),
    Rule("CLOCK", "HOUR|FACE NOON", lambda hour, noon: noon if hour.second == _NOON else None,
         "12 noon"),
    Rule("CLOCK", "FACE|DOTTED_FACE hours|hrs|h", _exact, "14:05 hours", "hours"),
    Rule("DOTTED_FACE", "DOTTED", lambda parts: _clock(*parts), "14.05"),
    Rule("CLOCK", "PACKED_CLOCK hours|hrs|h", _packed, "1405 hours", "hours"),
    Rule("CLOCK", "PACKED_CLOCK ZONE", lambda digits, _: _packed(digits),
         "1405 GMT"),
    Rule("CLOCK", "PACKED_CLOCK", _packed, "0630", "packed clock"),
    Rule("CLOCK", "FACE|DOTTED_FACE ZONE", same, "14:05 UTC"),
    Rule("CLOCK", "CLOCK ZONE", same, "9 p.m. Eastern time"),
    Rule("CLOCK", "CLOCK ( ZONE|CLOCK )", same, "9 p.m. (0200 GMT)"),
    Rule("CLOCK", "TIMESTAMP OFFSET", lambda clock, _: _exact(clock), "14:05:33 -0500"),
    Rule("CLOCK", "HOUR|CLOCK in the DAY_PART", _in_part, "five in the morning", "hour"),
    Rule("CLOCK", "the DAY_PART at HOUR|CLOCK", lambda part, clock: _in_part(clock, part),
         "the morning at seven", "number"),
    Rule("CLOCK", "HOUR|CLOCK at night", lambda clock: _in_part(clock, "NI"), "ten at night"),
    Rule("ZONE", "local|REGION standard|daylight|summer|mean? time", lambda *_: True, "local time"),
    Rule("ZONE", "eastern|pacific", lambda: True, "Eastern"),
    Rule("ZONE", "utc|gmt +|- FIGURES|FACE|PACKED_CLOCK", last, "UTC+2"),
    Rule("OFFSET", "+|- FACE|PACKED_CLOCK", last, "+01:00"),
    Rule("POINT", "CLOCK", lambda clock: at(None, _bare(clock)), "9 p.m."),
]  # fmt: skip

PARTS_OF_DAYS = [
    Rule("DAY_PART", "early|late|mid -? DAY_PART", same, "late afternoon"),
    Rule("DAY_PART", "early|small|wee morning? hours", lambda: "MO", "early hours"),
    Rule("DATED_PART", "POINT 's? DAY_PART", _part_on, "tomorrow morning"),
    Rule("DATED_PART", "POINT ,? in the DAY_PART", _part_on, "Monday in the morning"),
    Rule("DATED_PART", "POINT at DAY_PART", _part_on, "Monday at dawn"),
    Rule("DATED_PART", "the? DAY_PART of|on POINT", lambda part, day: _part_on(day, part),
         "the night of 2 July"),
    Rule("DATED_PART", "the? DAY_PART of|on POINT DAY_PART", lambda part, day, _:
         _part_on(day, part), "the early hours of Monday morning"),
    Rule("DATED_PART", "this DAY_PART", lambda part: (TODAY, part), "this morning"),
    Rule("DATED_PART", "tonight|tonite", lambda: (TODAY, "NI"), "tonight", "name"),
    Rule("DATED_PART", "last DAY_PART", lambda part: (stepped(TODAY, -1, "day"), part),
         "last night", "last"),
    Rule("DATED_PART", "THEN DAY_PART", lambda steps, part:
         (stepped(told("day"), steps, "day"), part), "the next morning"),
    Rule("DATED_PART", "the DAY_PART BEYOND", lambda part, sign:
         (stepped(told("day"), sign, "day"), part), "the night before", "no object"),
    Rule("DATED_PART", "the DAY_PART BEYOND POINT", lambda part, sign, day:
         _part_on(stepped(day, sign, "day"), part) if day.grain == "day" else None,
         "the night before Christmas"),
    Rule("POINT", "DATED_PART", _part, "last night"),
    Rule("POINT", "night|nighttime", lambda: _ANY_NIGHT, "night", "any night"),
    Rule("POINT", "the? DAY_PART", lambda part: at(None, Clock(code=part)), "the morning",
         "part of the day"),
    Rule("POINT", "the whole|entire DAY_PART", lambda part: at(None, Clock(code=part)),
         "the whole morning"),
    Rule("POINT", "overnight", lambda: Meaning("TIME"), "overnight"),
]  # fmt: skip

MOMENTS = [
    Rule("AT", ",? at|@|around about|around|approximately|roughly?", lambda: True, "at about"),
    Rule("AT", ",|-|--|:|t", lambda: True, ","),
    Rule("POINT", "POINT AT? FACE", lambda day, _, clock: _on(day, clock)
         if not clock.open else None, "2024-02-11 14:06"),
    Rule("POINT", "POINT AT? CLOCK", lambda day, _, clock: _on(day, clock), "Monday at 9 p.m."),
    Rule("POINT", "POINT at HOUR", _on, "tomorrow at nine", "number"),
    Rule("POINT", "CLOCK ,? on? POINT", _before_day, "9 p.m. Monday"),
    Rule("POINT", "DATED_PART AT? CLOCK", lambda part, _, clock: _in_dated_part(part, clock),
         "last night at 10:30"),
    Rule("POINT", "DATED_PART at|around HOUR", _in_dated_part, "tonight at eight", "number"),
    Rule("POINT", "CLOCK ,? on|in? DATED_PART", lambda clock, part: _in_dated_part(part, clock),
         "10:30 last night"),
    Rule("POINT", "HOUR on? DATED_PART", lambda clock, part: _in_dated_part(part, clock),
         "eight this evening", "hour"),
    Rule("POINT", "FIGURE_DATE t FACE OFFSET", lambda day, clock, _:
         at(day, clock._replace(open=False)), "2024-02-11T14:06+01:00"),
    Rule("POINT", "PACKED_DAY PACKED_CLOCK z?", lambda day, digits:
         (clock := _packed(digits)) and at(day, clock), "20240211T140633Z"),
    Rule("POINT", "MONTH_DAY TIMESTAMP ZONE|OFFSET? YEAR", lambda day, clock, _, year:
         _logged(day, clock, year), "Wed Oct 26 15:50:06 2016"),
]  # fmt: skip

CHAPTER = Chapter(
    words={
        "DAY_PART": PARTS,
        "HALF": {"am": False, "pm": True},
        "NOON": {"noon": Clock(_NOON), "midday": Clock(_NOON), "midnight": Clock(SECONDS_A_DAY)},
        "SIDE": meaning({"past after": 1, "to till before": -1}),
        "PADDED_HOUR": {f"{hour:02}": hour for hour in range(10)},
        "ZONE": ZONES,
        "REGION": unvalued("eastern central mountain pacific atlantic british greenwich universal"),
    },
    rules=[*FACES, *CLOCKS, *PARTS_OF_DAYS, *MOMENTS],
    cues="DAY_PART HALF NOON ZONE o'clock oclock tonight tonite overnight past m :",
)
