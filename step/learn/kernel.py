"""The polynomial kernel (x·y + 1)^d between rows of binary features.

Each slot has exactly one value, and being empty is a value like any other, so x·y is the number
of slots in which two rows agree. Leaving empty slots out would nearly double the support vectors.
"""

from collections.abc import Iterator

import numpy as np

from step.learn.rows import one_hot

_DENSE_SHARE = 0.02
_BLOCK_ROWS = 512
_CACHED_ENTRIES = 1 << 18


class Kernel:
    """Compares rows with a fixed set of vectors.

    Counting starts from the agreements of an empty row, and each filled slot corrects that with
    one dense row of one-byte counters. The long tail of rare values is a sparse product.
    """

    def __init__(self, vectors: np.ndarray, width: int, degree: int) -> None:
        self._width, self._degree, self._size = width, degree, len(vectors)
        slots = vectors.shape[1]
        self._counter = np.min_scalar_type(slots + 1)
        # Large kernel values nearly cancel in a decision, which single precision would not survive.
        self._precision = np.float32 if (slots + 1) ** degree < 1 << 15 else np.float64
        self._postings = one_hot(vectors, width, self._counter).T.tocsr()
        common = (np.diff(self._postings.indptr) > _DENSE_SHARE * len(vectors)).nonzero()[0]
        slot_of = np.zeros(width, np.intp)
        slot_of[vectors] = np.arange(slots)
        empty, shared = (
            self._paired((vectors == 0).T),
            self._paired(self._postings[common].toarray()),
        )
        start = empty.sum(axis=0, dtype=np.uint16) + self._paired(np.ones((1, self._size)))
        self._dense = np.vstack([start * 0, start, -empty, shared - empty[slot_of[common]]])
        self._rare_row = (np.arange(slots, dtype=np.int32) + 2) * empty.any(axis=1)
        self._common_row = np.zeros(width, np.int32)
        self._common_row[common] = np.arange(len(common)) + slots + 2

    def _paired(self, counts: np.ndarray) -> np.ndarray:
        """Counters two to a 16-bit word, which SciPy adds far faster.

        Words wrap around, but each final count fits its counter, so the result is exact.
        """
        padded = np.zeros((len(counts), self._size + self._size % 2), self._counter)
        padded[:, : self._size] = counts
        return padded.view(np.uint16)

    def _inner_products(self, rows: np.ndarray) -> np.ndarray:
        """(rows, vectors), plus one."""
        common = self._common_row.take(rows)
        dense = np.ones((len(rows), rows.shape[1] + 1), np.int32)
        dense[:, 1:] = np.where(common, common, self._rare_row * (rows != 0))
        counts = one_hot(dense, len(self._dense), np.uint16) @ self._dense
        counts = counts.view(self._counter)
        rare = one_hot(rows * (common == 0), self._width, self._counter) @ self._postings
        starts = np.arange(len(rows)) * counts.shape[1]
        counts.reshape(-1)[starts.repeat(np.diff(rare.indptr)) + rare.indices] += rare.data
        return counts[:, : self._size]

    def _blocks(self, rows: np.ndarray, dtype: type) -> Iterator[tuple[slice, np.ndarray]]:
        """The (rows, vectors) kernel matrix, in runs of rows small enough to stay in the cache."""
        step = max(4, _CACHED_ENTRIES // max(self._size, 1))
        for first in range(0, len(rows), _BLOCK_ROWS):
            counts = self._inner_products(rows[first : first + _BLOCK_ROWS])
            for low in range(0, len(counts), step):
                base: np.ndarray = counts[low : low + step].astype(dtype)
                power = base
                for _ in range(self._degree - 1):
                    power = power * base
                yield slice(first + low, first + low + len(base)), power

    def matrix(self, rows: np.ndarray) -> np.ndarray:
        matrix = np.empty((len(rows), self._size))
        for place, block in self._blocks(rows, np.float64):
            matrix[place] = block
        return matrix

    def weighted_sums(self, rows: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
        """(rows, outputs) the kernel matrix times (vectors, outputs) coefficients."""
        coefficients = coefficients.astype(self._precision, copy=False)
        sums = np.empty((len(rows), coefficients.shape[1]), self._precision)
        for place, block in self._blocks(rows, self._precision):
            np.matmul(block, coefficients, out=sums[place])
        return sums
