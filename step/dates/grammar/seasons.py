"""The other parts of the calendar: seasons, quarters, numbered weeks, decades and centuries."""

from step.dates import meanings, names
from step.dates.chart import Rule
from step.dates.grammar.chapter import Chapter, counted, meaning, same
from step.dates.grammar.dates import era_year
from step.dates.grammar.numbers import LAST_YEAR
from step.dates.meanings import Meaning, derived, floating, short_year, within, years
from step.dates.names import Name, yearly
from step.dates.periods import MONTHS_IN, SIZE, Period, week_of, year_of

SEASONS = meaning({"spring springtime": 3, "summer summertime": 6, "autumn fall": 9, "winter": 12})


def _season(month: int) -> Name:
    return yearly("season", month)


def _season_of(month: int, year: Meaning) -> Meaning:
    """The winter of 1941 may be the one that ends in that year, so its days cover both."""

    def find(whole: Period) -> Period:
        season = _season(month).inside(whole)
        return season._replace(first=whole.first) if month == 12 else season

    return derived(year, "season", find)


def _winter(month: int, year: int, following: int) -> Meaning | None:
    is_next = following in (year + 1, (year + 1) % 100)
    return within(_season(month), years(year)) if month == 12 and is_next else None


def _share(place: int, grain: str) -> Name | None:
    """The third quarter, or with -1 the last."""
    size = MONTHS_IN[grain]
    month = 13 - size if place < 0 else size * (place - 1) + 1
    return yearly(grain, month) if 1 <= month <= 12 else None


def _quarter(place: int) -> Name | None:
    return _share(place, "quarter")


def _half(place: int) -> Name | None:
    return _share(place, "half")


def _share_of(share: Name, whole: Meaning) -> Meaning:
    """Halves of months and centuries have no value of their own: they are a start or an end."""
    if whole.grain == "year":
        return within(share, whole)
    return whole._replace(mod="START" if str(share.repeat).endswith("1") else "END")


def _fiscal(year: Meaning) -> Meaning:
    return year._replace(on_calendar=False)


def _decade(first: int, era: int | None) -> Meaning | None:
    """The 1800s are a century, and the 1900s too, but the 2000s are a decade."""
    if first < 100 and not era:
        return short_year(first, "decade")
    grain = "century" if not first % 100 and first != 2000 else "decade"
    is_year = era or 1000 <= first <= LAST_YEAR
    return era_year(first, era or 1, grain) if is_year else None


def _century(number: int, grain: str, era: int | None) -> Meaning | None:
    first = (number - 1) * MONTHS_IN[grain] // 12
    return era_year(max(first, 1), era or 1, grain) if 0 <= first <= 9000 else None


def _part(place: int, grain: str) -> Name | None:
    return names.nth(place, grain) if grain in ("day", "week", "month") else None


def _nth_weekly(place: int, name: Name) -> Name | None:
    return names.nth_weekly(place, name) if name.cycle == "week" else None


def _part_of(part: Name, whole: Meaning) -> Meaning | None:
    is_longer = whole.grain and SIZE[part.grain] < SIZE[whole.grain] <= SIZE["year"]
    return within(part, whole) if is_longer else None


def _numbered_week(number: int, year: Meaning) -> Meaning:
    return derived(year, "week", lambda whole: week_of(year_of(whole), number))


def _week_day(week: Meaning, day: int) -> Meaning | None:
    return within(names.weekly(day - 1), week) if day <= 7 else None


def _around(grain: str, day: Meaning) -> Meaning | None:
    return meanings.stepped(day, 0, grain) if day.grain == "day" else None


SEASON_RULES = [
    Rule("NAME", "SEASON", _season, "spring", "season"),
    Rule("POINT", "the SEASON", lambda month: floating(_season(month)), "the spring", "season"),
    Rule("POINT", "the? SEASON of|,? YEAR", _season_of, "the spring of 1952", "season and year"),
    Rule("POINT", "the? SEASON of? FULL_YEAR -|--|/ FULL_YEAR|FIGURES", _winter,
         "the winter of 1941-42"),
    Rule("POINT", "YEAR SEASON", lambda year, month: _season_of(month, year), "1982 summer",
         "years"),
    Rule("POINT", "the SEASON of POINT", lambda month, year:
         _season_of(month, year) if year.grain == "year" else None, "the spring of next year"),
    Rule("NAME", "WEEKEND", lambda _: names.WEEKEND, "weekend", "weekend"),
    Rule("POINT", "the WEEKEND", lambda _: floating(names.WEEKEND), "the weekend"),
]  # fmt: skip

SHARES = [
    Rule("SHARE", "NTH -? quarter", _quarter, "third quarter"),
    Rule("SHARE", "q FIGURES", _quarter, "Q3"),
    Rule("SHARE", "FIGURES q", _quarter, "3Q"),
    Rule("SHARE", "NTH -? half", _half, "first half"),
    Rule("SHARE", "h FIGURES", _half, "H1"),
    Rule("LAST_SHARE", "last|final quarter", lambda: _quarter(-1), "final quarter"),
    Rule("LAST_SHARE", "last|final|latter half", lambda: _half(-1), "latter half"),
    Rule("POINT", "the? SHARE", floating, "the third quarter", "share"),
    Rule("POINT", "the? SHARE -|/|,? YEAR|FISCAL", _share_of, "Q3 2021"),
    Rule("POINT", "SHARE TWO_FIGURES", lambda share, year: within(share, short_year(year)),
         "2Q21", "one word"),
    Rule("POINT", "the? SHARE|LAST_SHARE of POINT", _share_of, "the third quarter of 2021"),
    Rule("POINT", "the? SHARE POINT", lambda share, year:
         within(share, year) if year.grain == "year" else None, "the first half last year"),
    Rule("POINT", "the? YEAR|FISCAL -? SHARE", lambda year, share: within(share, year), "2021-Q3"),
    Rule("POINT", "POINT 's SHARE", lambda year, share:
         within(share, year) if year.grain == "year" else None, "next year's first quarter"),
    Rule("POINT", "the? fiscal -? SHARE", lambda share: _fiscal(floating(share)),
         "the fiscal first quarter"),
    Rule("POINT", "the? NTH fiscal quarter", lambda place: (share := _quarter(place))
         and _fiscal(floating(share)), "the first fiscal quarter"),
    Rule("FISCAL", "the? fiscal|financial|fy year? YEAR", _fiscal, "fiscal 1990"),
    Rule("FISCAL", "the? YEAR fiscal|financial year", _fiscal, "the 1990 fiscal year"),
    Rule("FISCAL", "fy TWO_FIGURES", lambda year: _fiscal(short_year(year)), "FY21"),
    Rule("POINT", "FISCAL", same, "fiscal 1990"),
]  # fmt: skip

WEEKS = [
    Rule("PART", "the? PLACE UNIT", _part, "the last week"),
    Rule("PART", "the? PLACE NAME", _nth_weekly, "the first Monday"),
    Rule("POINT", "PART of|in POINT", _part_of, "the last week of July"),
    Rule("ISO_WEEK", "FULL_YEAR -? w TWO_FIGURES", lambda year, number:
         _numbered_week(number, years(year)), "2021-W05"),
    Rule("POINT", "ISO_WEEK", same, "2021-W05"),
    Rule("POINT", "ISO_WEEK - DAY", _week_day, "2021-W05-3"),
    Rule("POINT", "the? week FIGURES of|, POINT", lambda number, year:
         _numbered_week(number, year) if year.grain == "year" else None, "week 5 of 2021"),
    Rule("POINT", "the week of|beginning|starting|commencing POINT",
         lambda day: _around("week", day), "the week of March 4"),
    Rule("POINT", "the weekend of POINT", lambda day: _around("weekend", day),
         "the weekend of March 9"),
]  # fmt: skip

AGES = [
    Rule("DECADE", "'? TENS_OF_YEARS", same, "'90s"),
    Rule("DECADE", "FULL_YEAR 's", lambda year: None if year % 10 else year, "1990's"),
    Rule("DECADE", "' TWO_FIGURES 's", lambda year: None if year % 10 else year, "'90's"),
    Rule("DECADE", "SMALL -? SPELLED_DECADE", lambda hundreds, tens: 100 * hundreds + tens,
         "nineteen sixties"),
    Rule("DECADE", "SPELLED_DECADE", same, "sixties"),
    Rule("POINT", "the? DECADE ERA?", _decade, "the 1950s", "decade"),
    Rule("POINT", "the? NTH -? AGE ERA?", _century, "the 18th century", "not owned"),
]  # fmt: skip

CHAPTER = Chapter(
    words={
        "SEASON": SEASONS,
        "WEEKEND": {"weekend": True},
        "SPELLED_DECADE": counted(
            "twenties thirties forties fifties sixties seventies eighties nineties", 20, 10
        ),
        "AGE": meaning({"century centuries": "century", "millennium": "millennium"}),
    },
    rules=[*SEASON_RULES, *SHARES, *WEEKS, *AGES],
    cues="SEASON WEEKEND SPELLED_DECADE half",
)
