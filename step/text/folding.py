"""Fold typographic variants of a text to one spelling, keeping the way back to its offsets."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import numpy as np

_PLAIN = {
    **dict.fromkeys("\u2018\u2019\u201a\u201b\u2032\u02bc\u00b4", "'"),
    **dict.fromkeys("\u201c\u201d\u201e\u201f\u2033\u00ab\u00bb", '"'),
    **dict.fromkeys("\u2010\u2011\u2012\u2212", "-"),
    **dict.fromkeys("\u2013\u2015", "\u2014"),
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
}
_INVISIBLE = "\u200b"
_WRAPPED_AT_HYPHEN = re.compile(r"-(?<=[^\W_]-)(?:\r\n?|\n)(?=[^\W_])")
# A terminal's colours, as in a saved log.
_COLOUR = re.compile(r"\x1b\[[\d;]{0,30}[mK]")
# **So**, *so* or _so_, as in a message or a book that was typed as plain text.
_EMPHASIS = re.compile(
    r"([*_](?<![\w*].)[*_]{0,2}+)(?![\s.,])((?:[^*_\n]|\n(?!\s)){1,300}+)(?<!\s)([*_]{1,3}+)(?!\w)"
)


class Folded(NamedTuple):
    """A folded text. `origins[i]` is where its character i came from; None if nothing moved."""

    text: str
    origins: np.ndarray | None = None
    unmarked: np.ndarray | None = None

    def restore(self, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Map ordered spans back to the original text. Accents stay with their letter."""
        if self.origins is None:
            return starts, ends
        starts, ends = self.origins[starts], self.origins[ends - 1] + 1
        if self.unmarked is not None:
            ends = self.unmarked[self.unmarked.searchsorted(ends)]
        # A token boundary may fall inside a ligature, which then belongs to the earlier token.
        np.maximum(starts[1:], ends[:-1], out=starts[1:])
        return starts, ends


@lru_cache(maxsize=8192)
def _fold_character(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    if character.isspace():
        return " "
    if unicodedata.category(character) in ("Cf", "Mn", "Me"):
        return ""
    parts = unicodedata.normalize("NFKD", character)
    plain = "".join(part for part in parts if unicodedata.category(part) != "Mn")
    is_spelling = plain.isalpha() and len(plain) <= 3
    return plain if is_spelling or (len(plain) == 1 and plain != " ") else character


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _unemphasised(found: re.Match[str]) -> str:
    return _INVISIBLE * len(found[1]) + found[2] + _INVISIBLE * len(found[3])


def fold(text: str) -> Folded:
    """Straighten quotes, spell out ligatures, drop accents, emphasis, colours and the invisible.

    Every line end becomes a line feed, and a word that was wrapped at its hyphen is rejoined.
    """
    text = _WRAPPED_AT_HYPHEN.sub(lambda found: "-".ljust(len(found[0]), _INVISIBLE), text)
    if "\x1b" in text:
        text = _COLOUR.sub(lambda found: _INVISIBLE * len(found[0]), text)
    if "\r" in text:
        text = text.replace("\r\n", " \n").replace("\r", "\n")
    if "*" in text or "_" in text:
        text = _EMPHASIS.sub(_unemphasised, text)
    if text.isascii():
        return Folded(text)
    codes = code_points(text)
    odd = np.flatnonzero(codes > 127)
    spellings = list(map(_fold_character, map(chr, codes[odd].tolist())))
    lengths = np.fromiter(map(len, spellings), np.intp, len(odd))
    origins = unmarked = None
    if (lengths != 1).any():
        widths = np.ones(len(codes), np.intp)
        widths[odd] = lengths
        origins = np.repeat(np.arange(len(codes)), widths)
        marks = [i for i in odd[lengths == 0].tolist() if unicodedata.category(text[i]) != "Cf"]
        if marks:
            unmarked = np.delete(np.arange(len(codes) + 1), marks)
    folded = codes.copy() if origins is None else codes[origins]
    folded[folded > 127] = code_points("".join(spellings))
    return Folded(folded.tobytes().decode("utf-32-le", "surrogatepass"), origins, unmarked)
