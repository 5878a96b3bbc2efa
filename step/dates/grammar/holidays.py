"""Holidays, on a fixed date or by a rule. Where countries differ, the date is that of the US."""

from functools import partial

from step.dates import names
from step.dates.chart import Rule
from step.dates.grammar.chapter import Chapter, same
from step.dates.meanings import floating, within
from step.dates.names import EASTER, Name, beside, yearly

_MONDAY, _THURSDAY = 0, 3


def _on(month: int, day: int) -> Name:
    return yearly("day", month, day)


def _nth(number: int, weekday: int, month: int) -> Name:
    day, whole = names.nth_weekly(number, names.weekly(weekday)), yearly("month", month)
    return Name("day", "year", lambda year: day.inside(whole.inside(year)))


_THANKSGIVING = _nth(4, _THURSDAY, 11)

# The pattern, an example, and the day.
_HOLIDAYS = [
    ("new year|years 's? day", "New Year's Day", _on(1, 1)),
    ("new year|years 's? eve", "New Year's Eve", _on(12, 31)),
    ("st|saint? valentine|valentines 's? day", "Valentine's Day", _on(2, 14)),
    ("st|saint patrick|patricks 's? day", "St. Patrick's Day", _on(3, 17)),
    ("april fool|fools 's|'? day", "April Fools' Day", _on(4, 1)),
    ("earth day", "Earth Day", _on(4, 22)),
    ("anzac day", "Anzac Day", _on(4, 25)),
    ("may day", "May Day", _on(5, 1)),
    ("juneteenth", "Juneteenth", _on(6, 19)),
    ("canada day", "Canada Day", _on(7, 1)),
    ("australia day", "Australia Day", _on(1, 26)),
    ("independence day", "Independence Day", _on(7, 4)),
    ("bastille day", "Bastille Day", _on(7, 14)),
    ("halloween", "Halloween", _on(10, 31)),
    ("all saints '? day", "All Saints' Day", _on(11, 1)),
    ("veterans|armistice|remembrance '? day", "Armistice Day", _on(11, 11)),
    ("christmas|xmas eve", "Christmas Eve", _on(12, 24)),
    ("christmas|xmas day?", "Christmas Day", _on(12, 25)),
    ("boxing day", "Boxing Day", _on(12, 26)),
    ("memorial day", "Memorial Day", _nth(-1, _MONDAY, 5)),
    ("labor day", "Labor Day", _nth(1, _MONDAY, 9)),
    ("thanksgiving day?", "Thanksgiving", _THANKSGIVING),
    ("black friday", "Black Friday", beside(_THANKSGIVING, "day", 1)),
    ("ash wednesday", "Ash Wednesday", beside(EASTER, "day", -46)),
    ("palm sunday", "Palm Sunday", beside(EASTER, "day", -7)),
    ("good friday", "Good Friday", beside(EASTER, "day", -2)),
    ("easter sunday|day?", "Easter", EASTER),
    ("easter monday", "Easter Monday", beside(EASTER, "day", 1)),
]


def _weekend(holiday: Name) -> Name:
    """The weekend before a Monday or Tuesday, and the one after any other day."""
    return beside(holiday, "weekend", -2)


RULES = [
    *(Rule("HOLIDAY", pattern, partial(same, day), example) for pattern, example, day in _HOLIDAYS),
    Rule("HOLIDAY", "HOLIDAY weekend", _weekend, "Labor Day weekend"),
    Rule("NAME", "HOLIDAY", same, "Christmas", "holiday"),
    Rule("POINT", "the HOLIDAY weekend", lambda day: floating(_weekend(day)), "the Easter weekend"),
    Rule("POINT", "HOLIDAY , YEAR", within, "Christmas Day, 2022", "closing year"),
]

CHAPTER = Chapter({}, RULES, cues="juneteenth halloween christmas xmas thanksgiving easter eve")
