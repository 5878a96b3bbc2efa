"""Find where sentences begin in a run of tokens."""

import numpy as np

from step.text.vocabulary import Vocabulary
from step.text.words import TITLES

MAX_TOKENS = 250

# A sentence ends where the closing word's evidence and the next word's add up to _ENOUGH.
_ENOUGH = 3
_CLOSING = {".": 3, "....": 2, "v.": 0, "e.g.": 0, "i.e.": 0} | {f"{t}.": 0 for t in TITLES}
STARTERS = frozenset(
    "The A An He She It They We I You But And In On At This That These Those There His Her Its "
    "Their If When While After Before As However Then For What Some Meanwhile".split()
)
_BRACKETS = frozenset("\"')]}_*")
_PUNCTUATION = frozenset(",;:.")
_PLAIN_LOWER, _PLAIN = bytes([0, 0, 0, 0]), bytes([0, 1, 0, 0])
_SPECIAL = STARTERS | {"No", "NO"}


def _evidence(word: str) -> bytes:
    """How surely a word closes a sentence and opens one; is it a bracket; is it part of No. 1."""
    if word.isalpha() and word not in _SPECIAL:
        return _PLAIN_LOWER if word.islower() else _PLAIN
    if word.endswith("."):
        closing = _CLOSING.get(word.lower(), 1)
    else:
        closing = _ENOUGH * word.startswith(("!", "?", "\u3002"))
    opening = 2 if word in STARTERS else -3 if word in _PUNCTUATION else not word.islower()
    numbering = 1 if word in ("No", "NO") else 2 * word[:1].isdigit()
    return bytes([closing, opening % 256, word in _BRACKETS, numbering])


def _describe(words: list[str]) -> np.ndarray:
    return np.frombuffer(b"".join(map(_evidence, words)), np.int8).reshape(-1, 4).copy()


def after_stops(
    vocabulary: Vocabulary, types: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> np.ndarray:
    """The tokens that begin a sentence because punctuation ended the one before."""
    closing, opening, bracket, numbering = vocabulary.table(_describe).T
    # Two empty words after the last token let every stop look ahead.
    types, touches = np.append(types, (0, 0)), np.append(starts[1:] == ends[:-1], (False, False))
    stops = closing[types].nonzero()[0]
    last = stops
    for _ in range(2):
        last = last + (touches[last] & bracket[types[last + 1]])
    opener = types[last + 1]
    ended = closing[types[stops]] - (last > stops) + opening[opener] >= _ENOUGH
    after_no = touches[stops - 1] & (numbering[types[stops - 1]] == 1)
    return last[ended & ~(after_no & (numbering[opener] == 2))] + 1


def bounds(size: int, *beginnings: np.ndarray) -> np.ndarray:
    """(sentences + 1,) first tokens, then `size`. Overlong sentences are cut at `MAX_TOKENS`."""
    begins = np.zeros(size + 1, bool)
    begins[np.concatenate([[0, size], *beginnings])] = True
    found = begins.nonzero()[0]
    if size > MAX_TOKENS:
        for sentence in (np.diff(found) > MAX_TOKENS).nonzero()[0]:
            begins[found[sentence] : found[sentence + 1] : MAX_TOKENS] = True
        found = begins.nonzero()[0]
    return found
