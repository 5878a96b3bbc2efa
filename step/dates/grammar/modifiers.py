"""The start, middle and end of a period, and other words that give TIMEX3's `mod`."""

from step.dates.chart import Rule
from step.dates.grammar.chapter import Chapter, meaning, same
from step.dates.meanings import WRITING, Meaning, Scene, current
from step.dates.periods import SIZE, Period


def _modified(mod: str, whole: Meaning) -> Meaning | None:
    return whole._replace(mod=mod) if whole.grain else None


def _edge_of(mod: str, unit: str) -> Meaning | None:
    return _modified(mod, current(unit)) if SIZE[unit] >= 1 and unit != "fortnight" else None


def _so_far(sign: int, whole: Meaning) -> Meaning | None:
    """Earlier this year is the part of it up to the day of writing, wherever its middle lies."""

    def find(scene: Scene) -> Period:
        period = whole.find(scene)
        if (
            whole.needs == WRITING
            and period.first <= (today := scene.written().first) <= period.last
        ):
            return period._replace(last=today) if sign < 0 else period._replace(first=today)
        return period

    return whole._replace(period=find) if whole.grain else None


RULES = [
    Rule("POINT", "the? STAGE -|in|on? POINT", _modified, "early 2019"),
    Rule("POINT", "the STAGE|PORTION_OF part|days|weeks|months|years of POINT", _modified,
         "the early part of 2019"),
    Rule("POINT", "the? very? EDGE of POINT", _modified, "the end of the month"),
    Rule("POINT", "the? EDGE of the? UNIT", _edge_of, "the end of the century", "edge"),
    Rule("POINT", "the STAGE|PORTION_OF part of the UNIT", _edge_of, "the latter part of the year",
         "edge"),
    Rule("POINT", "STAGE in the UNIT", _edge_of, "late in the year", "edge"),
    Rule("POINT", "the? UNIT -|'s? end", lambda unit: _edge_of("END", unit), "year-end"),
    Rule("POINT", "mid -? UNIT", lambda unit: _edge_of("MID", unit), "mid-year"),
    Rule("POINT", "end - POINT", lambda whole: _modified("END", whole), "end-2019"),
    Rule("POINT", "SO_FAR in|on? POINT", _so_far, "earlier this year"),
    Rule("POINT", "SO_FAR in the UNIT", lambda _, unit: current(unit) if SIZE[unit] >= 1 else None,
         "later in the year", "edge"),
    Rule("POINT", "ABOUT POINT", _modified, "circa 1500", "about"),
    Rule("POINT", "c|ca .? YEAR", lambda year: _modified("APPROX", year), "c. 1500", "circa"),
    Rule("POINT", "ERA_SIDE - POINT", _modified, "pre-1914"),
    Rule("POINT", "POINT - era|style", same, "1950s-era"),
]  # fmt: skip

CHAPTER = Chapter(
    words={
        "STAGE": {"early": "START", "mid": "MID", "late": "END"},
        "EDGE": meaning({"beginning start": "START", "middle": "MID", "end close": "END"}),
        "PORTION_OF": {"first": "START", "latter": "END"},
        "SO_FAR": {"earlier": -1, "later": 1},
        "ABOUT": meaning({"circa around about approximately roughly": "APPROX"}),
        "ERA_SIDE": {"pre": "BEFORE", "post": "AFTER"},
    },
    rules=RULES,
)
