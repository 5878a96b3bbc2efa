"""Dates by the calendar: years, months, days and weekdays, in words and in figures.

A NAME comes round again, as "2 July" does. A POINT is one period of the calendar.
"""

from step.dates import meanings, names
from step.dates.chart import Rule
from step.dates.grammar.chapter import Chapter, counted, last, same, unvalued
from step.dates.grammar.numbers import FIRST_YEAR, LAST_YEAR
from step.dates.meanings import Meaning, numeric, short_year, unknown, within, years
from step.dates.names import Name, yearly

MONTHS = counted(
    "january/jan february/feb march/mar april/apr may june/jun july/jul august/aug "
    "september/sept/sep october/oct november/nov december/dec"
)
WEEKDAYS = counted(
    "monday/mon tuesday/tues/tue wednesday/wed/weds thursday/thurs/thur/thu friday/fri "
    "saturday/sat sunday/sun",
    start=0,
)
SHORT_WEEKDAYS = {word: number for word, number in WEEKDAYS.items() if not word.endswith("day")}
SHORT_MONTHS = {word: number for word, number in MONTHS.items() if len(word) == 3 or word == "sept"}
del SHORT_MONTHS["may"]


def _year(number: float) -> Meaning | None:
    return years(int(number)) if FIRST_YEAR <= number <= LAST_YEAR else None


def _spoken_year(hundreds: int, rest: int) -> Meaning | None:
    return _year(100 * hundreds + rest) if hundreds <= 20 else None


def era_year(number: float, sign: int = 1, grain: str = "year") -> Meaning | None:
    return None if number % 1 else years(int(number) if sign > 0 else 1 - int(number), grain)


def month_day(month: int, day: int) -> Name:
    return yearly("day", month, day)


def _day_month(day: int, month: int) -> Name:
    return month_day(month, day)


def _date(year: int, month: int, day: int) -> Meaning:
    return within(month_day(month, day), years(year))


def _iso(year: int, month: int, day: int) -> Meaning | None:
    return _date(year, month, day) if month <= 12 and day <= 31 else None


def _packed(digits: str) -> Meaning | None:
    return _iso(int(digits[:4]), int(digits[4:6]), int(digits[6:]))


def month_of(month: int, year: Meaning) -> Meaning | None:
    return within(yearly("month", month), year) if 1 <= month <= 12 else None


def _on_weekday(weekday: int, name: Name) -> Name | None:
    return name._replace(weekday=weekday) if name.grain == "day" else None


def _with_weekday(weekday: int, day: Meaning) -> Meaning | None:
    is_dated = day.grain == "day" and not day.has_weekday and day.needs != meanings.WRITING
    return day._replace(has_weekday=True) if is_dated else None


def day_of_month(day: int) -> Name | None:
    return names.nth(day, "day") if 1 <= day <= 31 else None


def _in_year(name: Name, year: Meaning) -> Meaning | None:
    """A full date stands even where its weekday is wrong, as in the Julian calendar it will be."""
    date = within(name._replace(weekday=None), year)
    return date._replace(has_weekday=name.weekday is not None) if name.cycle == "year" else None


def _in_short_year(name: Name, digits: int) -> Meaning | None:
    return _in_year(name, short_year(digits))


def _inside(name: Name, whole: Meaning) -> Meaning | None:
    return within(name, whole) if whole.grain == name.cycle else None


YEARS = [
    Rule("YEAR", "FULL_YEAR", years, "1998"),
    Rule("YEAR", "ERA_YEAR", same, "44 BC"),
    Rule("YEAR", "' TWO_FIGURES", short_year, "'98", "short year"),
    Rule("SPOKEN_YEAR", "SMALL -? SMALL", lambda a, b: _spoken_year(a, b) if b > 9 else None,
         "nineteen ninety-six"),
    Rule("SPOKEN_YEAR", "SMALL -? oh -? ONES", _spoken_year, "nineteen oh five"),
    Rule("SPOKEN_YEAR", "SPELLED", _year, "two thousand and five"),
    Rule("YEAR", "SPOKEN_YEAR", same, "nineteen ninety", "spoken year"),
    Rule("ERA", "b . c", lambda: -1, "B.C."),
    Rule("ERA", "b . c . e", lambda: -1, "B.C.E."),
    Rule("ERA", "a . d", lambda: 1, "A.D."),
    Rule("ERA", "c . e", lambda: 1, "C.E."),
    Rule("ERA_YEAR", "COUNT ERA", era_year, "1595 BC", "era"),
    Rule("ERA_YEAR", "ERA COUNT", lambda sign, year: era_year(year, sign), "AD 79", "era"),
    Rule("POINT", "ERA_YEAR", same, "44 BC"),
    Rule("POINT", "YEAR", same, "1998", "year"),
    Rule("POINT", "the? calendar? year YEAR", same, "the year 2000"),
    Rule("POINT", "the year THREE_FIGURES", years, "the year 800", "number"),
]  # fmt: skip

NAMES = [
    Rule("MONTH", "SHORT_MONTH .", same, "Sept ."),
    Rule("WEEKDAY", "SHORT_WEEKDAY .", same, "Wed .", "abbreviation"),
    Rule("MONTH_DAY", "MONTH -|/? DAY", month_day, "June 5", "month and day"),
    Rule("MONTH_DAY", "MONTH the? NTH", month_day, "June the 5th", "month and day"),
    Rule("MONTH_DAY", "MONTH SMALL", month_day, "June five", "month and spelled day"),
    Rule("MONTH_DAY", "the? DAY|NTH -|/|.? MONTH", _day_month, "5 June", "day and month"),
    Rule("MONTH_DAY", "the? DAY|NTH day? of MONTH", _day_month, "the fifth of June"),
    Rule("MONTH_DAY", "this NTH day of MONTH", _day_month, "this 5th day of June"),
    Rule("MONTH_DAY", "WEEKDAY ,|-? MONTH_DAY", _on_weekday, "Thursday, June 6"),
    Rule("MONTH_DAY", "WEEKDAY ( MONTH_DAY )", _on_weekday, "Thursday (June 6)"),
    Rule("MONTH_DAY", "MONTH , NTH", month_day, "June, 5th", "number"),
    Rule("MONTH_DAY", "MONTH_DAY ( WEEKDAY )", lambda name, day: _on_weekday(day, name),
         "June 6 (Thursday)"),
    Rule("NAME", "MONTH_DAY", same, "June 5"),
    Rule("NAME", "MONTH", lambda month: yearly("month", month), "June", "month"),
    Rule("NAME", "the month of MONTH", lambda month: yearly("month", month), "the month of June"),
    Rule("NAME", "WEEKDAY", names.weekly, "Monday", "weekday"),
    Rule("NTH_DAY", "the NTH", day_of_month, "the 4th"),
    Rule("NAME", "NTH_DAY", same, "the 4th", "ordinal"),
    Rule("NAME", "WEEKDAY ,? the? NTH", lambda weekday, day: day_of_month(day)
         and names.nth(day, "day")._replace(weekday=weekday), "Friday the 13th", "closed"),
    Rule("POINT", "NAME", meanings.floating, "2 July"),
]  # fmt: skip

DATES = [
    Rule("DATE", "MONTH_DAY ,|of? YEAR", _in_year, "June 5, 2019", "closing year"),
    Rule("DATE", "MONTH_DAY -|/|. FULL_YEAR", lambda name, year: _in_year(name, years(year)),
         "23-Aug-2017"),
    Rule("DATE", "MONTH_DAY ,? THREE_FIGURES", lambda name, year: _in_year(name, years(year)),
         "25 December 800", "early year"),
    Rule("DATE", "DAY -|/ MONTH -|/ TWO_FIGURES", lambda day, month, year:
         _in_short_year(month_day(month, day), year), "23-Aug-17"),
    Rule("DATE", "DAY MONTH TWO_FIGURES", lambda day, month, year:
         _in_short_year(month_day(month, day), year), "23 Aug 17", "early year"),
    Rule("DATE", "MONTH , DAY , YEAR", lambda month, day, year:
         _in_year(month_day(month, day), year), "June, 5, 2019"),
    Rule("DATE", "SMALL MONTH YEAR", lambda day, month, year:
         _in_year(month_day(month, day), year), "five June nineteen eighty"),
    Rule("DATE", "FULL_YEAR -|/? MONTH -|/? DAY|NTH", _date, "2019-Aug-01", "year first"),
    Rule("POINT", "DATE", same, "June 5, 2019"),
    Rule("POINT", "MONTH FIGURES , YEAR", lambda _, day, __: None if 0 < day < 32 else unknown(),
         "March 45, 2020", "number"),
    Rule("POINT", "MONTH of|-|/? YEAR", month_of, "March 1998", "month and year"),
    Rule("POINT", "MONTH , YEAR", month_of, "March, 1998", "closing year"),
    Rule("POINT", "NAME of|in? POINT", _inside, "June 5 last year"),
    Rule("POINT", "the NTH day? of POINT", lambda day, month: day_of_month(day)
         and _inside(names.nth(day, "day"), month), "the 4th of last month"),
    Rule("POINT", "WEEKDAY ,|-? FIGURE_DATE", _with_weekday, "Friday, 7/6/2018"),
    Rule("POINT", "DATE|FIGURE_DATE ( WEEKDAY )", lambda day, weekday: _with_weekday(weekday, day),
         "6 July 2018 (Friday)"),
]  # fmt: skip


def _in_figures(joint: str, mark: str) -> list[Rule]:
    def example(*parts: str) -> str:
        return joint.join(parts)

    return [
        Rule("FIGURE_DATE", f"FULL_YEAR {joint} DAY {joint} DAY", _iso,
             example("2023", "11", "06")),
        Rule("FIGURE_DATE", f"DAY {joint} DAY {joint} FULL_YEAR",
             lambda one, other, year: numeric(one, other, years(year)),
             example("07", "15", "2019"), "figures"),
        Rule("FIGURE_DATE", f"DAY {joint} DAY {joint} TWO_FIGURES",
             lambda one, other, year: numeric(one, other, short_year(year)),
             example("07", "15", "19"), mark),
    ]  # fmt: skip


FIGURES = [
    *_in_figures("/", "figures"),
    *_in_figures("-", "few figures"),
    *_in_figures(".", "few figures"),
    Rule("FIGURE_DATE", "DAY / DAY", lambda a, b: numeric(a, b, None), "2/17", "few figures"),
    Rule("FIGURE_DATE", "PACKED_DATE", _packed, "20190412", "few figures"),
    Rule("PACKED_DAY", "PACKED_DATE t", _packed, "20190412T"),
    Rule("POINT", "FIGURE_DATE", last, "2023-11-06"),
    Rule("POINT", "DAY / FULL_YEAR", lambda month, year: month_of(month, years(year)),
         "07/2019", "few figures"),
]  # fmt: skip

CHAPTER = Chapter(
    words={
        "MONTH": MONTHS,
        "WEEKDAY": WEEKDAYS,
        "SHORT_MONTH": SHORT_MONTHS,
        "SHORT_WEEKDAY": SHORT_WEEKDAYS,
        "ERA": {"bc": -1, "bce": -1, "ad": 1, "ce": 1},
        "SPOKEN_CENTURY": unvalued("seventeen eighteen nineteen"),
    },
    rules=[*YEARS, *NAMES, *DATES, *FIGURES],
    cues="MONTH WEEKDAY ERA SPOKEN_CENTURY / ' c d e",
)
