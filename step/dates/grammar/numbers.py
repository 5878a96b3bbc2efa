"""Numbers in figures and in words: counts, fractions and ordinals."""

import re
from collections.abc import Iterator
from typing import Any

from step.dates.chart import Rule
from step.dates.grammar.chapter import Chapter, counted, last, same

FIRST_YEAR, LAST_YEAR = 1000, 2199
"""The four-figure numbers that may be years with no era beside them."""

_ONES = counted("one two three four five six seven eight nine")
_TEENS = counted("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen", 10)
_TEENS["nineteen"] = 19
_TENS = counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
SMALL = _ONES | _TEENS | _TENS
_FIRSTS = counted("first second third fourth fifth sixth seventh eighth ninth")
_TENTHS = counted(
    "tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth "
    "nineteenth twentieth",
    10,
) | {"thirtieth": 30}
_FIGURES = re.compile(r"([0-9][0-9,]*)(?:\.([0-9]+))?(st|nd|rd|th|s)?")


def _whole(digits: str) -> Iterator[tuple[str, Any]]:
    number, size = int(digits), len(digits)
    if digits[0] != "0":
        yield "COUNT", number
    if size <= 2:
        yield "FIGURES", number
        if 1 <= number <= 31:
            yield "DAY", number
    if size == 2:
        yield "TWO_FIGURES", number
    if size == 3 and digits[0] != "0":
        yield "THREE_FIGURES", number
    if size == 4 and FIRST_YEAR <= number <= LAST_YEAR:
        yield "FULL_YEAR", number
    if size in (3, 4, 6):
        yield "PACKED_CLOCK", digits
    if size == 8 and FIRST_YEAR <= number // 10_000 <= LAST_YEAR:
        yield "PACKED_DATE", digits


def figures(piece: str) -> Iterator[tuple[str, Any]]:
    """The categories of a number in figures, such as 7, 07, 2.5, 1,200, 4th or 1990s."""
    if not (found := _FIGURES.fullmatch(piece)):
        return
    whole, fraction, ending = found.groups("")
    digits = whole.replace(",", "")
    if fraction or whole != digits:
        if not ending:
            yield "COUNT", float(f"{digits}.{fraction or 0}")
            if len(whole.partition(",")[0]) == 2:
                yield "SPLIT_SECONDS", int(whole[:2])
            if len(whole) <= 2 and len(fraction) == 2:
                yield "DOTTED", (int(whole), int(fraction))
    elif not ending:
        yield from _whole(digits)
    elif ending != "s":
        yield "NTH", int(digits)
    elif digits[-1] == "0" and len(digits) in (2, 3, 4):
        yield "TENS_OF_YEARS", int(digits)


def _plus(number: float, more: float | None) -> float:
    return number + (more or 0)


def _times(factor: int) -> Any:
    return lambda count=1, rest=None: _plus(count * factor, rest)


def _fraction(above: int, below: int) -> float | None:
    return above / below if (above, below) in ((1, 2), (1, 4), (3, 4)) else None


RULES = [
    Rule("SMALL", "TENS -? ONES", _plus, "twenty-five"),
    Rule("SPELLED", "SMALL", same, "eighteen"),
    Rule("SPELLED", "HUNDREDS", same, "two hundred"),
    Rule("REST", "and? SMALL|HUNDREDS", same, "and fifty"),
    Rule("HUNDREDS", "SMALL -? hundred REST?", _times(100), "two hundred and fifty"),
    Rule("HUNDREDS", "a hundred REST?", lambda rest: _plus(100, rest), "a hundred and one"),
    Rule("SPELLED", "SMALL|HUNDREDS -? thousand REST?", _times(1000), "two thousand and five"),
    Rule("SPELLED", "a thousand REST?", lambda rest: _plus(1000, rest), "a thousand"),
    Rule("COUNT", "SPELLED", same, "five"),
    Rule("COUNT", "SPELLED ( COUNT )", lambda one, other: one if one == other else None,
         "thirty (30)"),
    Rule("COUNT", "hundred", _times(100), "hundred"),
    Rule("COUNT", "SMALL score REST?", _times(20), "four score and seven"),
    Rule("COUNT", "SMALL point ONES", lambda whole, tenths: whole + tenths / 10, "two point five"),
    Rule("COUNT", "a dozen", _times(12), "a dozen"),
    Rule("COUNT", "half a dozen", _times(6), "half a dozen"),
    Rule("COUNT", "SMALL dozen", _times(12), "two dozen"),
    Rule("COUNT", "COUNT ILLION", lambda count, size: count * size if count < 1000 else None,
         "2.5 million"),
    Rule("COUNT", "a ILLION", same, "a million"),
    Rule("FRACTION", "FIGURES / FIGURES", _fraction, "1/2"),
    Rule("AND_FRACTION", "-? and -? a|one? -? PORTION", same, "and a half"),
    Rule("COUNT", "COUNT AND_FRACTION", _plus, "two and a half"),
    Rule("COUNT", "COUNT -? FRACTION", _plus, "2 1/2"),
    Rule("NTH", "TENS -? FIRSTS", _plus, "twenty-first"),
    Rule("PLACE", "NTH", lambda number: number or None, "third"),
    Rule("PLACE", "LAST", last, "final"),
]  # fmt: skip

CHAPTER = Chapter(
    words={
        "ONES": _ONES,
        "TENS": _TENS,
        "SMALL": SMALL,
        "FIRSTS": _FIRSTS,
        "NTH": _FIRSTS | _TENTHS,
        "LAST": {"last": -1, "final": -1},
        "ILLION": {"million": 10**6, "billion": 10**9},
        "PORTION": {"half": 0.5, "quarter": 0.25},
        "FRACTION": {"\u00bd": 0.5, "\u00bc": 0.25, "\u00be": 0.75},
    },
    rules=RULES,
    cues="FULL_YEAR TENS_OF_YEARS PACKED_DATE",
)
