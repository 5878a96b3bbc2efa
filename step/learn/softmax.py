"""A linear classifier over vectors and one-hot features together."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from step.learn.rows import one_hot
from step.storage.archive import State

_BLOCK = 2048


@dataclass(frozen=True, eq=False)
class MixedRows:
    """A row is a vector from each of `tables`, and the `slots` of a `Layout` that is `width` wide.

    `entries` (rows, tables) says which vectors, so that rows take next to no room until used.
    """

    tables: list[np.ndarray]
    entries: np.ndarray
    slots: np.ndarray
    width: int

    def __len__(self) -> int:
        return len(self.slots)

    def __getitem__(self, which: np.ndarray | slice) -> "MixedRows":
        return MixedRows(self.tables, self.entries[which], self.slots[which], self.width)

    def blocks(self) -> Iterator["MixedRows"]:
        """Runs of rows whose vectors stay in the processor's cache. There is at least one."""
        return (self[first : first + _BLOCK] for first in range(0, len(self) or 1, _BLOCK))

    def vectors(self) -> np.ndarray:
        """(rows, the tables' widths together)"""
        pairs = zip(self.tables, self.entries.T, strict=True)
        return np.hstack([table.take(own, axis=0) for table, own in pairs], dtype=np.float32)


@dataclass(frozen=True, eq=False)
class Softmax:
    """`vector_weights` and `slot_weights` are (inputs, classes), and `bias` is (classes,)."""

    vector_weights: np.ndarray
    slot_weights: np.ndarray
    bias: np.ndarray

    def logits(self, rows: MixedRows) -> np.ndarray:
        """(rows, classes)"""
        logits = np.vstack([block.vectors() @ self.vector_weights for block in rows.blocks()])
        return logits + one_hot(rows.slots, rows.width) @ self.slot_weights + self.bias

    def state(self) -> State:
        return dict(vars(self))
