"""The network's input: a vector for any word, from a table or else from its spelling."""

import zlib
from dataclasses import dataclass
from itertools import repeat
from operator import contains

import numpy as np

from step.storage.archive import State
from step.text.words import SHAPES, key, shape

AFFIXES = (slice(-2, None), slice(-3, None), slice(-4, None), slice(3))
AFFIX_BUCKETS = 4096
SHAPE_COUNT = 2 * len(SHAPES)

_SHAPE_NUMBER = {name: number for number, name in enumerate(SHAPES)}


def shapes(words: list[str]) -> np.ndarray:
    """(words,) capitalisation, and whether there is a hyphen."""
    numbers = np.fromiter(map(_SHAPE_NUMBER.__getitem__, map(shape, words)), np.intp, len(words))
    return 2 * numbers + np.fromiter(map(contains, words, repeat("-")), bool, len(words))


def affixes(keys: list[str]) -> np.ndarray:
    """(keys, affixes) hash buckets."""
    spellings = [each.encode("ascii", "replace") for each in keys]
    hashes = [[zlib.crc32(s[part], seed) for s in spellings] for seed, part in enumerate(AFFIXES)]
    return np.array(hashes, np.int64).T % AFFIX_BUCKETS


def table_rows(rows: dict[str, int], keys: list[str]) -> np.ndarray:
    """(keys,) each one's row, else that of its part after a hyphen, else -1."""
    found = np.fromiter(map(rows.get, keys, repeat(-1)), np.intp, len(keys))
    for index in (found < 0).nonzero()[0].tolist():
        if tail := keys[index].rpartition("-")[2]:
            found[index] = rows.get(tail, -1)
    return found


@dataclass(frozen=True)
class WordVectors:
    """`table` is (words, width) bytes, to be multiplied by each row's entry in `scales`."""

    rows: dict[str, int]
    table: np.ndarray
    scales: np.ndarray
    affixes: np.ndarray
    shapes: np.ndarray

    def __call__(self, words: list[str]) -> np.ndarray:
        """(words, width)"""
        keys = list(map(key, words))
        rows = table_rows(self.rows, keys)
        vectors = self.table.take(rows, axis=0) * self.scales.take(rows)[:, None]
        if unknown := (rows < 0).nonzero()[0].tolist():
            buckets = affixes([keys[index] for index in unknown])
            vectors[unknown] = self.affixes.take(buckets.T, axis=0).sum(axis=0)
        vectors += self.shapes.take(shapes(words), axis=0)
        return vectors

    def state(self) -> State:
        arrays = {name: getattr(self, name) for name in ("table", "scales", "affixes", "shapes")}
        return {"words": list(self.rows), **arrays}

    @classmethod
    def from_state(cls, state: State) -> "WordVectors":
        rows = dict(zip(state["words"], range(len(state["table"])), strict=True))
        return cls(rows, state["table"], state["scales"], state["affixes"], state["shapes"])
