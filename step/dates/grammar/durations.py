"""Lengths of time, and repeats. A SPAN is a DURATION or a SET."""

from step.dates.chart import Rule
from step.dates.grammar.chapter import Chapter, last, meaning, same, unvalued
from step.dates.grammar.clocks import PARTS
from step.dates.grammar.dates import SHORT_WEEKDAYS, WEEKDAYS
from step.dates.grammar.seasons import SEASONS
from step.dates.lengths import Length, length
from step.dates.meanings import Clock, Meaning, duration, repeat
from step.dates.names import WEEKEND, Name, weekly, yearly
from step.dates.periods import SIZE

_UNIT = {unit: unit for unit in SIZE if unit not in ("weekend", "season", "half")}
_UNIT |= {"sec": "second", "min": "minute", "hr": "hour", "wk": "week", "yr": "year"}
_UNITS = {word + "s": unit for word, unit in _UNIT.items()}
_UNITS |= {"centuries": "century", "millennia": "millennium", "mos": "month", "mths": "month"}
_EVERY = {
    "hourly": "PT1H",
    "daily": "P1D",
    "nightly": "XXXX-XX-XXTNI",
    "weekly": "P1W",
    "fortnightly biweekly": "P2W",
    "monthly": "P1M",
    "quarterly": "P1Q",
    "yearly annually": "P1Y",
    "semiannually biannually": "P6M",
}
_NAMES = (
    {f"{word}s": weekly(day) for word, day in WEEKDAYS.items() if word not in SHORT_WEEKDAYS}
    | {f"{word}s": yearly("season", SEASONS[word]) for word in ("summer", "winter")}
    | {"weekends": WEEKEND}
)


def _one(unit: str) -> Length:
    return length(1, unit)


def _counted(count: float, _: object, unit: str) -> Length:
    return length(count, unit)


def _quarter(unit: str) -> Length:
    return length(0.25, unit)


def _vague(unit: str) -> Length:
    return length(None, unit)


def _inexact(count: float, unit: str) -> Length:
    return length(count, unit)._replace(exact=False)


def _and_fraction(whole: Length, fraction: float) -> Length | None:
    (count, unit), *rest = whole.parts
    return length(count + fraction, unit) if count and not rest else None


def _compound(longer: Length, shorter: Length) -> Length | None:
    is_ordered = SIZE[longer.parts[-1][1]] > SIZE[shorter.parts[0][1]]
    is_vague = longer.is_vague or shorter.is_vague
    return Length(longer.parts + shorter.parts) if is_ordered and not is_vague else None


def _between(low: float, high: Length) -> Length | None:
    count, unit = high.parts[0]
    return _vague(unit) if count and low < min(count, 1000) else None


def _modified(mod: str, plain: Length) -> Length:
    return plain._replace(mod=mod)


def _every(name: Name, part: str | None = None) -> Meaning:
    return repeat(name.repeat and name.repeat + (f"T{part}" if part else ""))


def _every_at(days: Meaning, clock: Clock) -> Meaning | None:
    day = "XXXX-XX-XX" if days.value == "P1D" else (days.value or "").partition("T")[0]
    if not day.startswith("X") or clock.second is None:
        return None
    return repeat(f"{day}T{clock.second // 3600:02}:{clock.second // 60 % 60:02}")


def _ending(plain: Length, _: object = None) -> Meaning:
    return duration(plain)._replace(length=None)


LENGTHS = [
    Rule("COUNTED", "COUNT -? EXTRA? UNIT|UNITS", _counted, "two days", "unit"),
    Rule("COUNTED", "COUNT STRETCH UNITS", _counted, "four previous weeks"),
    Rule("COUNTED", "COUNT h", lambda count: length(count, "hour"), "3h"),
    Rule("COUNTED", "COUNT h FIGURES m", lambda hours, minutes:
         _compound(length(hours, "hour"), length(minutes, "minute")), "1h30m"),
    Rule("COUNTED", "COUNT -? WORKING -? UNIT|UNITS", lambda count, _, unit: _inexact(count, unit),
         "five working days"),
    Rule("COUNTED", "COUNT -? night|nights", lambda count: _inexact(count, "day"), "two nights",
         "unit"),
    Rule("COUNTED", "a|an|another EXTRA? UNIT", lambda _, unit: _one(unit), "an hour", "one unit"),
    Rule("COUNTED", "a? half -? a|an? UNIT", lambda unit: length(0.5, unit), "half an hour"),
    Rule("COUNTED", "a? quarter -|of? UNIT", _quarter, "a quarter-century"),
    Rule("COUNTED", "a? quarter of a|an UNIT", _quarter, "a quarter of an hour"),
    Rule("COUNTED", "three -? quarters of a|an UNIT", lambda unit: length(0.75, unit),
         "three quarters of an hour"),
    Rule("COUNTED", "FRACTION -? UNIT", length, "1/2 hour"),
    Rule("COUNTED", "COUNTED AND_FRACTION", _and_fraction, "an hour and a half"),
    Rule("COUNTED", "COUNTED ,? and? COUNTED", _compound, "three hours and 20 minutes"),
    Rule("LENGTH", "COUNTED", same, "two days"),
    Rule("LENGTH", "COUNT -? to|or|-|-- COUNTED", _between, "two to three weeks", "in a phrase"),
    Rule("LENGTH", "between COUNT and COUNTED", _between, "between two and three weeks",
         "in a phrase"),
    Rule("LENGTH", "a|an UNIT or two|three", _vague, "a day or two"),
    Rule("LENGTH", "a? SOME EXTRA? UNITS", lambda _, __, unit: _vague(unit), "a few days"),
    Rule("LENGTH", "a? SOME hundred|thousand|million|dozen UNITS", lambda _, unit: _vague(unit),
         "several hundred years"),
    Rule("LENGTH", "SOME - UNIT", lambda _, unit: _vague(unit), "several-year"),
    Rule("LENGTH", "a? couple of? UNITS", lambda unit: _modified("APPROX", _inexact(2, unit)),
         "a couple of days"),
    Rule("LENGTH", "a? MULTITUDE of? UNITS", lambda _, unit: _vague(unit), "hundreds of years"),
    Rule("LENGTH", "UNITS", _vague, "weeks", "units"),
    Rule("LENGTH", "BOUND COUNTED", _modified, "more than two years", "bound"),
    Rule("LENGTH", "COUNTED or so", lambda plain: _modified("APPROX", plain), "a week or so"),
    Rule("LENGTH", "COUNTED or more|longer", lambda plain: _modified("EQUAL_OR_MORE", plain),
         "a week or more"),
    Rule("LENGTH", "COUNT -? odd|plus|+|some UNITS", lambda count, unit:
         _modified("MORE_THAN", length(count, unit)), "twenty-odd years"),
    Rule("BOUND", "more|longer than", lambda: "MORE_THAN", "more than"),
    Rule("BOUND", "less|fewer than", lambda: "LESS_THAN", "less than"),
    Rule("BOUND", "no|not more|longer|later than", lambda: "EQUAL_OR_LESS", "no more than"),
    Rule("BOUND", "no|not less|fewer than", lambda: "EQUAL_OR_MORE", "no less than"),
    Rule("BOUND", "at least", lambda: "EQUAL_OR_MORE", "at least"),
    Rule("BOUND", "at most", lambda: "EQUAL_OR_LESS", "at most"),
    Rule("BOUND", "up to", lambda: "EQUAL_OR_LESS", "up to"),
]  # fmt: skip

DURATIONS = [
    Rule("SPAN", "LENGTH", duration, "two days", "age"),
    Rule("SPAN", "COUNTED -? long", _ending, "two-day-long"),
    Rule("SPAN", "a|an|the COUNTED period", _ending, "a two-year period"),
    Rule("SPAN", "UNIT -? long", lambda unit: _ending(_one(unit)), "day-long"),
    Rule("SPAN", "UNITS -? long", lambda unit: _ending(_vague(unit)), "decades-long"),
    Rule("SPAN", "the? STRETCH LENGTH", lambda _, plain: _ending(plain), "the past two years"),
    Rule("SPAN", "the? STRETCH UNITS", lambda _, unit: _ending(_vague(unit)), "recent weeks"),
    Rule("SPAN", "the past|last|next|coming UNIT", lambda unit: _ending(_one(unit)),
         "the past year", "stretch"),
    Rule("SPAN", "the? whole|entire UNIT", lambda unit: _ending(_one(unit)), "the whole day"),
    Rule("SPAN", "the fiscal? UNIT", lambda unit: _ending(_one(unit)), "the year", "ended"),
    Rule("SPAN", "UNIT", lambda unit: _ending(_one(unit)), "day", "lone unit"),
    Rule("SPAN", "COUNT NAMES", lambda *_: Meaning("SET"), "three summers"),
    Rule("SPAN", "all UNIT", lambda unit: _ending(_one(unit)), "all day"),
]  # fmt: skip

REPEATS = [
    Rule("REPEAT", "every|each single? UNIT", lambda unit: repeat(_one(unit).value), "every day",
         "unit"),
    Rule("REPEAT", "every|each LENGTH", lambda plain: repeat(plain.value), "every six months"),
    Rule("REPEAT", "every other UNIT", lambda unit: repeat(length(2, unit).value),
         "every other week"),
    Rule("REPEAT", "every NTH UNIT", lambda count, unit: repeat(length(count, unit).value),
         "every third day"),
    Rule("REPEAT", "every|each NAME DAY_PART?", _every, "every Tuesday"),
    Rule("REPEAT", "every other|second WEEKDAY", lambda _: repeat("P2W"), "every other Friday"),
    Rule("REPEAT", "every|each DAY_PART", lambda part: repeat(f"XXXX-XX-XXT{part}"), "every night"),
    Rule("REPEAT", "every|each weekday", lambda: repeat(None), "every weekday"),
    Rule("REPEAT", "NAMES", _every, "Tuesdays"),
    Rule("REPEAT", "WEEKDAY DAY_PARTS", lambda day, part: _every(weekly(day), part),
         "Friday mornings"),
    Rule("REPEAT", "FREQUENCY", repeat, "daily", "frequency"),
    Rule("REPEAT", "semi - annually", lambda: repeat("P6M"), "semi-annually"),
    Rule("REPEAT", "per UNIT", lambda unit: repeat(_one(unit).value), "per day"),
    Rule("REPEAT", "the? DAY_PARTS", lambda part: repeat(f"XXXX-XX-XXT{part}"), "the mornings",
         "part of the day"),
    Rule("REPEAT", "every|each WEEKDAY to|through|- WEEKDAY DAY_PART?", lambda *_: repeat(None),
         "every Monday to Friday"),
    Rule("REPEAT", "everyday", lambda: repeat("P1D"), "everyday", "closed"),
    Rule("OFTEN", "once|twice", lambda: True, "twice"),
    Rule("OFTEN", "COUNT|SOME times", last, "three times"),
    Rule("REPEAT", "OFTEN a|an|per UNIT", lambda _, unit: repeat(_one(unit).value), "twice a week"),
    Rule("REPEAT", "OFTEN REPEAT", last, "twice daily"),
    Rule("REPEAT", "PART|NTH_DAY|NTH of every|each UNIT", lambda _, unit: repeat(_one(unit).value),
         "the first Monday of each month"),
    Rule("REPEAT", "every|each year on|in NAME", _every, "every year on 5 May"),
    Rule("REPEAT", "NAME every|each year", _every, "5 May each year"),
    Rule("REPEAT", "REPEAT at? CLOCK", _every_at, "every Tuesday at 4 p.m."),
    Rule("REPEAT", "CLOCK on? REPEAT", lambda clock, days: _every_at(days, clock), "4 p.m. daily"),
    Rule("SPAN", "REPEAT", same, "every day"),
]  # fmt: skip

CHAPTER = Chapter(
    words={
        "UNIT": _UNIT,
        "UNITS": _UNITS,
        "EXTRA": unvalued("more full whole straight consecutive successive additional further "
                          "short long calendar single extra"),
        "WORKING": unvalued("working business trading school court work"),
        "SOME": unvalued("few several some many"),
        "MULTITUDE": unvalued("dozens hundreds thousands millions billions number"),
        "STRETCH": unvalued("past last next coming first final previous following recent latest "
                          "preceding upcoming"),
        "BOUND": meaning({"about around approximately roughly some nearly almost": "APPROX"})
        | {"over": "MORE_THAN", "under": "LESS_THAN"},
        "FREQUENCY": meaning(_EVERY),
        "NAMES": _NAMES,
        "DAY_PARTS": {f"{word}s": part for word, part in PARTS.items()},
    },
    rules=[*LENGTHS, *DURATIONS, *REPEATS],
    cues="UNIT UNITS FREQUENCY NAMES DAY_PARTS nights everyday weekday",
)  # fmt: skip
