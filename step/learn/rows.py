"""Turn the features of a window of words into one row of a binary design matrix.

A row lists its active dimensions, one for each slot. Dimension 0 means that the slot is empty.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from step.learn.features import Context, Encoder, Feature
from step.storage.archive import State
from step.text.tokens import Tokens

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Cell = tuple[str, int]
"""A feature's name, and the offset of the word that it is read from."""


def one_hot(rows: np.ndarray, width: int, dtype: Any = np.float32) -> "csr_array":
    """(rows, width) the sparse matrix that `rows` stands for."""
    from scipy.sparse import csr_array

    filled = rows != 0
    pointers = np.zeros(len(rows) + 1, np.int32)
    np.cumsum(np.count_nonzero(filled, axis=1), out=pointers[1:])
    indices = rows[filled].astype(np.int32, copy=False)
    return csr_array((np.ones(len(indices), dtype), indices, pointers), (len(rows), width))


def stack(codes: np.ndarray, sizes: Sequence[int] | np.ndarray, first: int = 0) -> np.ndarray:
    """(rows, slots) give each slot's values, numbered from 1, dimensions of their own."""
    bases = first + np.cumsum(sizes, dtype=np.int32) - np.asarray(sizes, np.int32)
    return np.asarray((codes + bases) * (codes != 0), np.int32)


class Layout:
    """The slots of a row: single cells, then pairs of cells whose values are taken together."""

    def __init__(
        self,
        encoder: Encoder,
        cells: Sequence[Cell],
        pairs: Sequence[tuple[Cell, Cell]] = (),
        known_pairs: Sequence[np.ndarray] = (),
    ) -> None:
        self.encoder, self.cells = encoder, list(cells)
        self._pairs, self._known_pairs = list(pairs), list(known_pairs)
        self._feature = {feature.name: i for i, feature in enumerate(encoder.features)}
        self._reach = max(abs(offset) for _, offset in [*cells, *(c for p in pairs for c in p)])
        self._sizes = [*map(self._size, cells), *map(len, known_pairs)]
        self._places = np.array(list(map(self._place, cells)))
        self._pair_places = np.array([list(map(self._place, pair)) for pair in pairs]).T
        self.width = 1 + sum(self._sizes)

    @classmethod
    def fit(
        cls,
        features: Sequence[Feature],
        tables: Any,
        context: Context,
        at: np.ndarray,
        cells: Sequence[Cell],
        pairs: Sequence[tuple[Cell, Cell]] = (),
        least: int = 1,
    ) -> "Layout":
        """Know the values, and pairs of values, seen at least `least` times at the tokens `at`."""
        layout = cls(Encoder.fit(features, tables, context, at, least), cells, pairs)
        if not pairs:
            return layout
        window = layout._window(layout.encoder.encode(context), context.tokens, at)
        counted = [np.unique(layout._key(window, pair), return_counts=True) for pair in pairs]
        return cls(layout.encoder, cells, pairs, [keys[n > least] for keys, n in counted])

    def _size(self, cell: Cell) -> int:
        return len(self.encoder.values[self._feature[cell[0]]])

    def _place(self, cell: Cell) -> int:
        return (cell[1] + self._reach) * len(self._feature) + self._feature[cell[0]]

    def _window(self, codes: np.ndarray, tokens: Tokens, at: np.ndarray | None) -> np.ndarray:
        neighbours = tokens.window(range(-self._reach, self._reach + 1), at)
        return codes.take(neighbours, axis=0).reshape(-1, neighbours.shape[1] * codes.shape[1])

    def _key(self, window: np.ndarray, pair: tuple[Cell, Cell]) -> np.ndarray:
        first, second = (window[:, self._place(cell)].astype(np.int64) for cell in pair)
        return first * (self._size(pair[1]) + 1) + second

    @cached_property
    def _pair_numbers(self) -> tuple[np.ndarray, "csr_array"]:
        """Each known pair's number, by its first value (past its slot's base) and its second."""
        from scipy.sparse import coo_array

        bases = np.cumsum([0, *(self._size(first) + 1 for first, _ in self._pairs)], dtype=np.int32)
        entries = [
            (np.arange(1, len(keys) + 1), base + keys // columns, keys % columns)
            for base, pair, keys in zip(bases, self._pairs, self._known_pairs, strict=False)
            for columns in [self._size(pair[1]) + 1]
        ]
        numbers, *places = np.hstack(entries).astype(np.int32)
        return bases[:-1], coo_array((numbers, tuple(places)), (bases[-1], self.width)).tocsr()

    def rows(self, context: Context, at: np.ndarray | None = None) -> np.ndarray:
        """(positions, slots) for the tokens `at`, by default for all."""
        window = self._window(self.encoder.encode(context), context.tokens, at)
        codes = window.take(self._places, axis=1)
        if self._pairs:
            bases, numbers = self._pair_numbers
            firsts, seconds = (window.take(places, axis=1) for places in self._pair_places)
            found = numbers[(firsts + bases).ravel(), seconds.ravel()] if len(window) else firsts
            codes = np.hstack([codes, found.reshape(firsts.shape)])
        return stack(codes, self._sizes)

    def values(self, rows: np.ndarray) -> list[list[str]]:
        """What each row holds in each single cell; empty where it has no value that is known."""
        own = (self.encoder.values[self._feature[name]] for name, _ in self.cells)
        names = np.array(["", *(value for values in own for value in values)], object)
        return list(names[rows[:, : len(self.cells)]].tolist())

    def state(self) -> State:
        return {
            "features": list(self._feature),
            "values": self.encoder.values,
            "cells": self.cells,
            "pairs": self._pairs,
            "known_pairs": self._known_pairs,
        }

    @classmethod
    def from_state(cls, state: State, features: Sequence[Feature], tables: Any) -> "Layout":
        by_name = {feature.name: feature for feature in features}
        encoder = Encoder([by_name[name] for name in state["features"]], tables, state["values"])
        return cls(encoder, state["cells"], state["pairs"], state["known_pairs"])
