"""Cut a token such as "23-Aug-2017" into the pieces that the grammar reads."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from step.dates.chart import Symbols
from step.dates.grammar import CUES, GRAMMAR, LEXICON, symbols_of

KNOWN, OPENS, CLOSES, CUE, JOINS_SENTENCES = 1, 2, 4, 8, 16
"""The bits of a word type: the grammar knows it; it may begin a phrase, or end one; it makes a run
of known words worth parsing; and a full stop after it may not end the sentence."""

_SHORTENED = ("SHORT_WEEKDAY", "SHORT_MONTH", "a", "p", "b")
_LONGEST_TOKEN = 48
# A number keeps its fraction and its commas, except in a row of three numbers such as 5.6.2019.
_PIECE = re.compile(
    r"""
      (?<![0-9]\.) [0-9]+ (?:,[0-9]{3}(?![0-9]))* (?:\.[0-9]+)? (?![0-9]|\.[0-9])
      (?:(?:st|nd|rd|th|s)(?![a-z]))?
    | [0-9]+ | o'clock | 's$ | [a-z]+ | -- | .
    """,
    re.VERBOSE | re.DOTALL,
)


class Piece(NamedTuple):
    """`start` and `end` count the characters of the token's folded spelling."""

    symbols: Symbols
    start: int
    end: int


@lru_cache(maxsize=16_384)
def pieces_of(word: str) -> tuple[Piece, ...]:
    """The pieces of a token in lower case, or none unless the grammar knows them all."""
    if len(word) > _LONGEST_TOKEN:
        return ()
    pieces = []
    for found in _PIECE.finditer(word.removesuffix(".") or word):
        if not (symbols := symbols_of(found[0])):
            return ()
        pieces.append(Piece(symbols, *found.span()))
    return tuple(pieces)


def _bits(word: str) -> int:
    word = word.lower()
    if (word.isalpha() and word not in LEXICON) or not (pieces := pieces_of(word)):
        return 0
    names = [{name for name, _ in piece.symbols} for piece in pieces]
    is_numbered = word[-1].isdigit() or word[0].isdigit()
    is_cue = (
        any(not CUES.isdisjoint(own) for own in names)
        or (is_numbered and (len(pieces) > 1 or "NTH" in names[0]))
        or (word[0] == "0" and "PACKED_CLOCK" in names[0])
    )
    return (
        KNOWN
        | OPENS * (not GRAMMAR.openers.isdisjoint(names[0]))
        | CLOSES * (not GRAMMAR.closers.isdisjoint(names[-1]) and word != ".")
        | CUE * is_cue
        | JOINS_SENTENCES * (not names[-1].isdisjoint(_SHORTENED))
    )


def describe(words: list[str]) -> np.ndarray:
    """(words,) the bits of each word type."""
    return np.fromiter(map(_bits, words), np.uint8, len(words))
