"""What opens an item of a list, a filing or a log, and is no part of its sentence.

That is a mark, as in "7. On May 2 he left", or a date, as in "2 May 2020: He left". The parser
would hang the sentence's words on either, so they are found first, by a letter for each word:

    *  bullet or dash    n  small number    y  year            M  month      S  common first word
    l  letter, "iv"      s  "3.2"           d  "2020-05-02"    W  weekday    A  other capital
    L  capital, "I"      c  "09:14"         z  zone, "pm"      a  any other
"""

import re
from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

import numpy as np

from step.dates.grammar.clocks import ZONES
from step.dates.grammar.dates import MONTHS, WEEKDAYS
from step.text.lines import BULLETS, DASHES
from step.text.sentences import STARTERS
from step.text.tokens import Tokens

LABEL = "obl:label"
"""The relation of an opening date to its sentence's root."""

_KINDS = {
    **dict.fromkeys([*BULLETS, *DASHES], "*"),
    **dict.fromkeys([*ascii_lowercase, *"ii iii iv vi vii viii ix".split()], "l"),
    **{word: "z" for zone in [*ZONES, "am", "pm", "a.m.", "p.m."] for word in (zone, zone.upper())},
    **{word.title() + stop: "M" for word in MONTHS for stop in ("", ".")},
    **{word.title() + stop: "W" for word in WEEKDAYS for stop in ("", ".")},
    **dict.fromkeys(STARTERS, "S"),
    **dict.fromkeys(ascii_uppercase, "L"),
    **{mark: mark for mark in '()[].,:|"-'},
    "--": "-",
}
_FIGURES = re.compile(
    r"""(?P<n>\d{1,3}(?:st|nd|rd|th)?)
      | (?P<y>(?:1\d|20)\d\d(?:s|-\d\d(?:\d\d)?)?)
      | (?P<d>\d{4}-\d\d-\d\d(?:T.+)? | \d\d?[./-]\d\d?[./-]\d{4} | \d\d?/\d\d?/\d\d)
      | (?P<c>\d\d?:\d\d[\d:.]*(?:[ap]m|Z)?)
      | (?P<s>\d\d?(?:\.\d\d?)+)""",
    re.VERBOSE,
)

_MARK = r"[*-] | \([nlL]\) | \[[nl]\] | [nl][.)] | L\) | L\.(?=[SL]) | s\.?(?=[SL])"
_EXACT = r"(?:W,?)? (?:d | nM,?y | Mn,?y) (?:[,-]?cz*)? | cz*"
_DATE = rf"(?:{_EXACT} | (?:W,?)? (?:nM | Mn) (?:,?cz*)? | M,?y | y | W (?:,?cz*)?)"
# A dash may also make a range, and only an exact date needs no stop after it.
_LABEL = rf"""{_DATE} (?:-(?:{_DATE}|n))? (?:[:|] | -(?![nydcMW]))
    | \[{_DATE}\][:-]? | (?:{_EXACT})(?:\[A\])?(?=[ALS"])"""
_OPENING = re.compile(rf"(?:({_MARK})(?=.))? (?:({_LABEL})(?=.))?", re.VERBOSE)
_MAY_OPEN = np.isin(np.arange(128), list(b"*-([nlLsydcMW"))


class Opener(NamedTuple):
    """The tokens from `first` up to `stop`, and their relation to what follows."""

    first: int
    stop: int
    relation: str


def _kind(word: str) -> str:
    if figures := word[:1].isdigit() and _FIGURES.fullmatch(word):
        return str(figures.lastgroup)
    return _KINDS.get(word) or ("A" if word[:1].isupper() else "a")


def _describe(words: list[str]) -> np.ndarray:
    return np.frombuffer("".join(map(_kind, words)).encode(), np.uint8)


def openers(tokens: Tokens) -> Iterator[Opener]:
    """In order. Some words of its sentence follow each."""
    codes, bounds = tokens.describe(_describe), tokens.sentences
    kinds, likely = codes.tobytes().decode(), _MAY_OPEN[codes[bounds[:-1]]].nonzero()[0]
    for first, stop in zip(bounds[likely].tolist(), bounds[likely + 1].tolist(), strict=True):
        found = _OPENING.match(kinds, first, stop)
        if found and found[1]:
            yield Opener(*found.span(1), "punct" if found[1] in "*-" else "discourse")
        if found and found[2]:
            yield Opener(*found.span(2), LABEL)
