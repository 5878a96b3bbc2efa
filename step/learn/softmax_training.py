"""Fit a `Softmax`, and calibrate its scores, by scikit-learn's logistic regression."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression

from step.learn.rows import one_hot
from step.learn.softmax import MixedRows, Softmax
from step.learn.svm_training import solving

_NEVER = -1e4
_STEPS = 100
_TOLERANCE = 0.3
_ENOUGH_ROWS = 2000
_LEAST_SPREAD = 1e-3
_LEAST_SHARE = 0.03
_ROUGH_C = 0.3
_HARD = 0.02
_ANCHORS = np.arange(-4.0, 5.0)


@dataclass(frozen=True, eq=False)
class Learner:
    """Fits models of `classes` classes to parts of one set of rows and their (rows,) `targets`.

    The longer an input, the more readily it is believed. Each table's vectors are scaled to lie
    its entry of `lengths` from their mean, on average, and each slot's one becomes its entry of
    `slot_lengths`.
    """

    rows: MixedRows
    targets: np.ndarray
    classes: int
    lengths: Sequence[float]
    slot_lengths: Sequence[float]

    @cached_property
    def _scaling(self) -> tuple[np.ndarray, np.ndarray]:
        """What to take from the vectors, and then what to multiply them and the slots' ones by."""
        vectors = self.rows[:: len(self.rows) // _ENOUGH_ROWS + 1].vectors()
        widths = np.array([table.shape[1] for table in self.rows.tables])
        spreads = np.sqrt(np.add.reduceat(vectors.var(axis=0), widths.cumsum() - widths))
        scales = np.divide(self.lengths, np.where(spreads > _LEAST_SPREAD, spreads, np.inf))
        ones = np.zeros(self.rows.width)
        ones[self.rows.slots] = self.slot_lengths
        return vectors.mean(axis=0), np.append(scales.repeat(widths), ones).astype(np.float32)

    def _matrix(self, rows: MixedRows, seen: np.ndarray) -> sparse.csr_array:
        """(rows, inputs + seen) the scaled vectors, then the one-hot dimensions `seen`."""
        (mean, scales), blocks = self._scaling, []
        for block in rows.blocks():
            vectors = sparse.csr_array((block.vectors() - mean) * scales[: len(mean)])
            ones = one_hot(block.slots, rows.width)
            ones.data *= scales[len(mean) + ones.indices]
            blocks.append(sparse.hstack([vectors, ones[:, seen]], format="csr"))
        return sparse.vstack(blocks, format="csr")

    def fit(self, weights: np.ndarray, C: float) -> Softmax:
        """From the rows whose (rows,) `weights` are not 0. A class that they lack never wins."""
        used, (mean, scales) = weights.nonzero()[0], self._scaling
        rows, targets, inputs = self.rows[used], self.targets[used], len(mean)
        present, seen = np.unique(targets), np.unique(rows.slots)
        found = np.zeros((len(scales), self.classes), np.float32)
        bias = np.full(self.classes, _NEVER, np.float32)
        bias[present] = 0
        if len(present) > 1:
            # scikit-learn's tolerance is for the mean loss, which says less the more rows it has.
            solver = LogisticRegression(max_iter=_STEPS, tol=_TOLERANCE / weights.sum())
            with solving():
                # Weighting every row by C is the same as C, whose name differs between releases.
                solver.fit(self._matrix(rows, seen), targets, sample_weight=C * weights[used])
            # Of two classes, the first stays at 0.
            learnt = present[-len(solver.coef_) :]
            found[np.ix_(np.r_[:inputs, inputs + seen], learnt)] = solver.coef_.T
            found *= scales[:, None]
            bias[learnt] = solver.intercept_ - mean @ found[:inputs, learnt]
        return Softmax(found[:inputs], found[inputs:], bias)

    def thinned(self) -> np.ndarray:
        """(rows,) weights for `fit` that leave out most of the rows that are plainly of class 0.

        A row is kept by chance, the more likely the more a rough model doubts it, and then stands
        for those left out. So the loss is on average that of all the rows.
        """
        is_other, draws = self.targets > 0, np.random.default_rng(0).random((2, len(self.rows)))
        least = max(_ENOUGH_ROWS / len(self.rows), _LEAST_SHARE)
        if least >= 0.5:
            return np.ones(len(self.rows))
        chances = np.where(is_other, 1, 2 * least)
        rough = self.fit((draws[0] < chances) / chances, _ROUGH_C)
        doubt = 1 - softmax(rough.logits(self.rows), axis=1)[:, 0]
        chances = np.where(is_other, 1, (doubt / _HARD).clip(least, 1))
        return (draws[1] < chances) / chances


def fit_calibration(odds: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """The slope and shift that make log-odds those of `truth` (Platt scaling).

    A few made-up cases for which the odds are already right keep a small sample from moving them
    far, and an empty one from moving them at all.
    """
    cases = np.concatenate([odds, _ANCHORS, _ANCHORS])[:, None]
    targets = np.concatenate([truth, np.repeat([True, False], len(_ANCHORS))])
    weights = np.concatenate([np.ones(len(odds)), expit(_ANCHORS), expit(-_ANCHORS)])
    with solving():
        solver = LogisticRegression(tol=1e-8).fit(cases, targets, sample_weight=1e6 * weights)
    slope, shift = solver.coef_.item(), solver.intercept_.item()
    return (slope, shift) if slope > 0 else (1.0, 0.0)
