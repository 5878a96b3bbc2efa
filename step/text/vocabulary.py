"""Number the word types of a stream of text, and keep what is computed once for each type."""

import struct
from collections import defaultdict
from collections.abc import Callable
from itertools import count, islice
from operator import itemgetter

import numpy as np

from step.text.words import STANDARD, TOKEN

Describe = Callable[[list[str]], np.ndarray]

_MAX_TYPES = 80_000
_MAX_CHUNKS = 250_000
_MAX_CHARACTERS = 4_000_000


class _Rows:
    """An array that grows at its end in amortised constant time."""

    def __init__(self) -> None:
        self._store = np.empty(0)
        self.array = self._store

    def extend(self, rows: np.ndarray) -> None:
        used, needed = len(self.array), len(self.array) + len(rows)
        if not used:
            self._store = rows
        else:
            if needed > len(self._store):
                # Room that is never written to costs nothing, and spares copying.
                store = np.empty((max(2 * needed, _MAX_TYPES), *rows.shape[1:]), rows.dtype)
                store[:used] = self.array
                self._store = store
            self._store[used:needed] = rows
        self.array = self._store[:needed]


def _newest(numbered: dict[str, int], known: int) -> list[str]:
    return list(islice(reversed(numbered), len(numbered) - known))[::-1]


def _number(numbered: dict[str, int], keys: list[str]) -> np.ndarray:
    """A third faster than `np.fromiter`, and this is the hottest loop of plain tagging."""
    numbers = np.empty(len(keys), np.intp)
    found = itemgetter(*keys)(numbered) if len(keys) > 1 else [numbered[key] for key in keys]
    struct.pack_into(f"{len(keys)}n", numbers.data, 0, *found)
    return numbers


def _lengths(strings: list[str]) -> np.ndarray:
    return np.fromiter(map(len, strings), np.intp, len(strings))


class Vocabulary:
    """Word types, and the chunks (runs between white space) that they were seen in.

    Type 0 is the empty word, which stands for what lies beyond a sentence's edge. A vocabulary
    only grows and belongs to one thread; its owner replaces it when it is `full`.
    """

    def __init__(self) -> None:
        self.words = [""]
        self._types: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
        self._chunks: dict[str, int] = defaultdict(count().__next__)
        self._characters = 0
        self._extents = _Rows()  # (chunks, 2): first piece, number of pieces
        self._pieces = _Rows()  # (pieces, 3): type, start and end within the chunk
        self._tables: dict[Describe, _Rows] = defaultdict(_Rows)

    @property
    def full(self) -> bool:
        return (
            len(self.words) > _MAX_TYPES
            or len(self._chunks) > _MAX_CHUNKS
            or self._characters > _MAX_CHARACTERS
        )

    def number(self, words: list[str]) -> np.ndarray:
        """The type of each word, after standardising its spelling."""
        types = _number(self._types, list(map(STANDARD.get, words, words)))
        new = _newest(self._types, len(self.words))
        self.words += new
        self._characters += sum(map(len, new))
        return types

    def split(self, chunks: list[str], starts: np.ndarray) -> tuple[np.ndarray, ...]:
        """The type, start and end of each token in chunks that begin at `starts`."""
        numbers = _number(self._chunks, chunks)
        if new := _newest(self._chunks, len(self._extents.array)):
            self._learn(new)
        first, sizes = self._extents.array.take(numbers, axis=0).T
        chunk = np.repeat(np.arange(len(chunks)), sizes)
        piece = (first - sizes.cumsum() + sizes).take(chunk) + np.arange(len(chunk))
        types, begin, end = self._pieces.array.take(piece, axis=0).T
        base = starts.take(chunk)
        return types.astype(np.intp), base + begin, base + end

    def _learn(self, chunks: list[str]) -> None:
        """Cut new chunks into pieces. The pieces tile the chunks, so lengths give their places."""
        words = TOKEN.findall(" ".join(chunks) + " ")
        lengths, chunk_lengths = _lengths(words), _lengths(chunks)
        ends, chunk_ends = lengths.cumsum(), chunk_lengths.cumsum()
        sizes = np.bincount(chunk_ends.searchsorted(ends))
        ends -= np.repeat(chunk_ends - chunk_lengths, sizes)
        first = len(self._pieces.array) + sizes.cumsum() - sizes
        self._pieces.extend(np.array([self.number(words), ends - lengths, ends], np.int32).T.copy())
        self._extents.extend(np.array([first, sizes]).T.copy())
        self._characters += int(chunk_ends[-1])

    def table(self, describe: Describe) -> np.ndarray:
        """A row for each type. `describe` maps words to their rows, and sees each word once."""
        rows = self._tables[describe]
        if len(rows.array) < len(self.words):
            rows.extend(describe(self.words[len(rows.array) :]))
        return rows.array
