"""Dates that count from another: from the day of writing, the date last given, or one named."""

from step.dates import names
from step.dates.chart import Rule
from step.dates.grammar.chapter import Chapter, meaning
from step.dates.lengths import Length, length
from step.dates.meanings import (
    DAYLESS,
    TODAY,
    WRITING,
    Meaning,
    Scene,
    current,
    derived,
    floating,
    neighbour,
    point,
    reference,
    shifted,
    stepped,
    told,
    within,
)
from step.dates.names import Name
from step.dates.periods import SIZE, Period, around, middle, year_month_day

_DAYS = meaning({"yesterday yday": -1, "today tdy": 0, "tomorrow tmr tmrw tmw tomo tomoz": 1})
_MOST_NAMES_AGO = 20


def _by_units(base: Meaning, steps: int, unit: str) -> Meaning | None:
    if unit == "fortnight":
        return None
    return stepped(base, steps, unit) if SIZE[unit] >= 1 else None


def _from_today(steps: int, unit: str) -> Meaning | None:
    """Nobody says "last day" for yesterday, and "next day" is the day after the one last given."""
    return _by_units(TODAY, steps, unit) if unit != "day" else None


def _from_told(steps: int, unit: str) -> Meaning | None:
    return _by_units(told(unit), steps, unit)


def _near(steps: int, name: Name) -> Meaning | None:
    """Last or next Friday. Nobody calls yesterday or tomorrow that, so it is then a week off."""
    if name.cycle == "month":
        return None
    if not steps:
        return point(WRITING, name.grain, lambda scene: scene.this(name))
    is_weekday = name.cycle == "week" and name.grain == "day"
    return neighbour(stepped(TODAY, steps, "day") if is_weekday else TODAY, name, steps)


def _then(steps: int, name: Name) -> Meaning | None:
    """The following Monday, or that June. "That winter" is the one to come, once spring is over."""
    if name.cycle == "month":
        return None
    base = told("day" if name.cycle == "week" else "year")
    if steps:
        return neighbour(base, name, steps)

    def find(period: Period) -> Period:
        if name.grain == "season" and period.grain != "year":
            return name.earliest(period.first - round(SIZE["season"]))
        return name.inside(around(middle(period), name.cycle))

    return derived(base, name.grain, find)


def _ago(plain: Length, sign: int = -1) -> Meaning:
    if plain.is_vague or (plain.mod and not plain.exact):
        return reference("PAST_REF" if sign < 0 else "FUTURE_REF")
    if plain.parts == ((1, "year"),) and sign < 0:
        return _year_before(shifted(TODAY, plain, sign))
    return shifted(TODAY, plain, sign)


def _names_ago(count: float, name: Name) -> Meaning | None:
    if count % 1 or count > _MOST_NAMES_AGO:
        return None
    found = TODAY
    for _ in range(int(count)):
        found = neighbour(found, name, -1)
    return found


def _later(plain: Length, sign: int) -> Meaning:
    moved = shifted(told(plain.grain), plain, sign)
    return _year_before(moved) if plain.parts == ((1, "year"),) and sign < 0 else moved


def _year_before(plain: Meaning) -> Meaning:
    """Beside a quarter's figures, "a year ago" is the same quarter of the year before."""

    def find(scene: Scene) -> Period:
        return (_LAST_YEARS_QUARTER if scene.is_about_a_quarter() else plain).find(scene)

    return plain._replace(period=find)


_LAST_YEARS_QUARTER = shifted(current("quarter"), length(1, "year"), -1, "quarter")


def _quarter_of(year: Meaning) -> Meaning:
    """Beside a quarter's figures, "the 1988 period" is the same quarter of that year."""

    def find(scene: Scene) -> Period:
        whole = year.find(scene)
        if not scene.is_about_a_quarter():
            return whole
        month = year_month_day(scene.current("quarter").first)[1]
        return names.yearly("quarter", month).inside(whole)

    return year._replace(period=find)


def _from_date(plain: Length, sign: int, base: Meaning) -> Meaning | None:
    """Two weeks after 3 May is a day, though "two weeks later" is only a week."""
    if plain.is_vague or not base.grain or (base.needs == DAYLESS and SIZE[plain.grain] >= 1):
        return None
    is_fine = SIZE[base.grain] < SIZE[plain.grain] and base.grain in ("day", "month")
    return shifted(base, plain, sign, base.grain if is_fine else "")


def _week_from(day: Meaning) -> Meaning:
    return stepped(day, 7, "day")


def _unit_beyond(unit: str, sign: int, base: Meaning) -> Meaning | None:
    is_within = base.type == "DATE" and base.grain and SIZE[base.grain] <= SIZE[unit]
    return _by_units(base, sign, unit) if is_within else None


def _name_beyond(name: Name, sign: int, base: Meaning) -> Meaning | None:
    return neighbour(base, name, sign) if base.grain and name.cycle != "month" else None


def _weekday_in(week: Meaning, weekday: int) -> Meaning | None:
    return within(names.weekly(weekday), week) if week.grain == "week" else None


def _apposed(day: Meaning, date: Meaning) -> Meaning | None:
    """In "today, March 13" the date tells more."""
    is_same = day.needs == WRITING and day.grain == date.grain == "day" and day.type == "DATE"
    return date if is_same else None


FROM_WRITING = [
    Rule("POINT", "DAY_WORD", lambda steps: stepped(TODAY, steps, "day"), "yesterday", "name"),
    Rule("NEAR", "this past|last", lambda: -1, "this past"),
    Rule("NEAR", "this coming|next|upcoming", lambda: 1, "this coming"),
    Rule("POINT", "NEAR UNIT", _from_today, "last week", "last"),
    Rule("POINT", "NEAR NAME", _near, "last Thursday", "last"),
    Rule("POINT", "the? coming|upcoming NAME", lambda name: _near(1, name), "the coming Friday"),
    Rule("POINT", "the coming|upcoming UNIT", lambda unit: _from_today(1, unit), "the coming year",
         "step"),
    Rule("POINT", "the? current|present UNIT", lambda unit: _from_today(0, unit),
         "the current year"),
    Rule("POINT", "NAME last", lambda name: _near(-1, name), "Friday last", "no object"),
    Rule("POINT", "NEAR fiscal|financial|school|academic year", lambda steps:
         stepped(TODAY, steps, "year")._replace(on_calendar=False), "next fiscal year"),
    Rule("POINT", "the current fiscal|financial year", lambda:
         stepped(TODAY, 0, "year")._replace(on_calendar=False), "the current fiscal year"),
    Rule("POINT", "the UNIT after next", lambda unit: _by_units(TODAY, 2, unit),
         "the week after next"),
    Rule("POINT", "the UNIT before last", lambda unit: _from_today(-2, unit),
         "the year before last"),
    Rule("DATED_PART", "the night before last", lambda: (stepped(TODAY, -2, "day"), "NI"),
         "the night before last"),
    Rule("POINT", "LENGTH ago", _ago, "three years ago"),
    Rule("POINT", "COUNT NAMES ago", _names_ago, "two Fridays ago"),
    Rule("POINT", "LENGTH back", _ago, "three days back", "back"),
    Rule("POINT", "LENGTH from now", lambda plain: _ago(plain, 1), "two years from now"),
    Rule("POINT", "LENGTH hence", lambda plain: _ago(plain, 1), "ten years hence"),
    Rule("POINT", "LENGTH '|'s? time", lambda plain: _ago(plain, 1), "two weeks' time", "in"),
    Rule("POINT", "POINT ,|on? WEEKDAY", _weekday_in, "next week on Tuesday"),
    Rule("POINT", "POINT ,? DATE", _apposed, "today, 13 March 2024"),
    Rule("POINT", "the same|corresponding|comparable? quarter a year ago|earlier", lambda:
         _LAST_YEARS_QUARTER, "the same quarter a year ago"),
    Rule("POINT", "the same|corresponding|comparable quarter of? last year", lambda:
         _LAST_YEARS_QUARTER, "the same quarter last year"),
    Rule("POINT", "the? year -? ago|earlier", lambda: _ago(length(1, "year")), "year-earlier"),
    Rule("POINT", "the? year -? ago|earlier NTH? quarter|period", lambda _: _LAST_YEARS_QUARTER,
         "the year-earlier quarter"),
]  # fmt: skip

FROM_STORY = [
    Rule("THEN", "the next|following|subsequent|ensuing", lambda: 1, "the following"),
    Rule("THEN", "the? previous|preceding|prior", lambda: -1, "the previous"),
    Rule("THEN", "the|that|this very? same", lambda: 0, "the same"),
    Rule("THEN", "that very?", lambda: 0, "that"),
    Rule("POINT", "THEN UNIT", _from_told, "the next day", "step"),
    Rule("POINT", "next|following day", lambda: _from_told(1, "day"), "next day"),
    Rule("POINT", "THEN date", lambda steps: None if steps else told("day"), "that date"),
    Rule("POINT", "THEN NAME", _then, "the following Monday", "step"),
    Rule("POINT", "LENGTH LATER", _later, "ten years later"),
    Rule("POINT", "LENGTH BEYOND", _later, "two days before", "no object"),
    Rule("POINT", "LENGTH BEYOND that|this", _later, "two days after that", "no object"),
    Rule("POINT", "the UNIT BEYOND|LATER|FOLLOWING", lambda unit, sign: _from_told(sign, unit),
         "the day after", "no object"),
    Rule("POINT", "the UNIT", lambda unit: current(unit) if 1 <= SIZE[unit] <= SIZE["year"]
         and unit != "fortnight" else None, "the month", "the unit"),
    Rule("POINT", "the latest quarter|period", lambda: current("quarter"), "the latest quarter"),
    Rule("POINT", "the full|fiscal year", lambda: current("year")._replace(on_calendar=False),
         "the fiscal year", "the unit"),
    Rule("POINT", "the YEAR quarter|period", _quarter_of, "the 1988 quarter"),
    Rule("POINT", "the? SHARE of the year", lambda share: within(share, current("year")),
         "the first half of the year"),
]  # fmt: skip

FROM_A_DATE = [
    Rule("POINT", "LENGTH BEYOND POINT", _from_date, "two days before 3 May 2019", "offset"),
    Rule("POINT", "LENGTH prior to POINT", lambda plain, base: _from_date(plain, -1, base),
         "two days prior to 3 May 2019", "offset"),
    Rule("POINT", "LENGTH from POINT", lambda plain, base: _from_date(plain, 1, base)
         if base.grain == "day" else None, "a week from Friday", "offset"),
    Rule("POINT", "a week on WEEKDAY", lambda day: _week_from(floating(names.weekly(day))),
         "a week on Friday", "ahead"),
    Rule("POINT", "WEEKDAY week", lambda day: _week_from(floating(names.weekly(day))),
         "Friday week", "ahead"),
    Rule("POINT", "DAY_WORD week", lambda steps: _week_from(stepped(TODAY, steps, "day")),
         "tomorrow week", "ahead"),
    Rule("POINT", "LENGTH ago POINT", lambda plain, base: _from_date(plain, -1, base)
         if base.grain == "day" and base.type == "DATE" else None, "a year ago today"),
    Rule("POINT", "the? UNIT BEYOND POINT", _unit_beyond, "the day after tomorrow"),
    Rule("POINT", "the first? NAME BEYOND POINT", _name_beyond, "the Monday after Christmas"),
    Rule("POINT", "the eve of POINT", lambda day: _unit_beyond("day", -1, day),
         "the eve of 3 May 2019"),
]  # fmt: skip

CHAPTER = Chapter(
    words={
        "DAY_WORD": _DAYS,
        "NEAR": {"last": -1, "this": 0, "next": 1, "nxt": 1},
        "BEYOND": {"before": -1, "after": 1},
        "FOLLOWING": {"following": 1, "preceding": -1},
        "LATER": meaning(
            {"later afterwards afterward thereafter": 1, "earlier previously prior beforehand": -1}
        ),
    },
    rules=[*FROM_WRITING, *FROM_STORY, *FROM_A_DATE],
    cues="DAY_WORD ago date period",
)
