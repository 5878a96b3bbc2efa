"""Number the word types of a stream of text, and keep what is computed once for each type."""

from collections import defaultdict
from collections.abc import Callable
from itertools import count, islice

import numpy as np

from step.text.cuts import Cuts
from step.text.growing_array import GrowingArray
from step.text.words import STANDARD

Describe = Callable[[list[str]], np.ndarray]

_MAX_TYPES = 80_000
_MAX_PIECES = 1_000_000
_MAX_CHARACTERS = 2_000_000


class Vocabulary:
    """Word types, and the cuts that gave them.

    Type 0 is the empty word, which stands for what lies beyond a sentence's edge. A vocabulary
    only grows and belongs to one thread; its owner replaces it when it is `full`.
    """

    def __init__(self) -> None:
        self.words = [""]
        self._types: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
        self._cuts = Cuts()
        self._characters = 0
        self._tables: dict[Describe, GrowingArray] = defaultdict(GrowingArray)

    @property
    def full(self) -> bool:
        return (
            len(self.words) > _MAX_TYPES
            or len(self._cuts) > _MAX_PIECES
            or self._characters > _MAX_CHARACTERS
        )

    def number(self, words: list[str]) -> np.ndarray:
        """The type of each word, after standardising its spelling."""
        standard = map(STANDARD.get, words, words)
        types = np.fromiter(map(self._types.__getitem__, standard), np.intp, len(words))
        new = list(islice(reversed(self._types), len(self._types) - len(self.words)))[::-1]
        self.words += new
        self._characters += sum(map(len, new))
        return types

    def split(self, text: str, characters: bytes) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The type, start and end of each token, as `Cuts.split` gives them."""
        return self._cuts.split(text, characters, self.number)

    def table(self, describe: Describe) -> np.ndarray:
        """A row for each type. `describe` maps words to their rows, and sees each word once."""
        rows = self._tables[describe]
        if len(rows) < len(self.words):
            rows.extend(describe(self.words[len(rows) :]))
        return rows.array
