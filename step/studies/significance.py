"""How far a figure, or a difference between two, could be chance."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

RESAMPLES = 1000

Measure = Callable[[np.ndarray], np.ndarray]
"""From (..., counts) summed over documents to (...) a figure."""


class TTest(NamedTuple):
    t: float
    p: float


def corrected_t_test(differences: Sequence[float], test_over_train: float) -> TTest:
    """Nadeau and Bengio's two-sided test of paired differences between resampled folds.

    Folds share training data, so the variance of the mean is (1/n + test/train) times the sample's.
    """
    from scipy.stats import t as student

    count, mean = len(differences), float(np.mean(differences))
    error = math.sqrt((1 / count + test_over_train) * np.var(differences, ddof=1))
    if error < 1e-12:
        return TTest(math.copysign(math.inf, mean), 0.0) if abs(mean) > 1e-12 else TTest(0.0, 1.0)
    return TTest(mean / error, float(2 * student.sf(abs(mean / error), count - 1)))


def _resampled(counts: np.ndarray, seed: int) -> np.ndarray:
    """(resamples, ...) sums over documents drawn with replacement."""
    random, size = np.random.default_rng(seed), len(counts)
    flat = counts.reshape(size, -1).astype(float)
    draws = (
        np.bincount(random.integers(size, size=size), minlength=size) for _ in range(RESAMPLES)
    )
    return np.array([draw @ flat for draw in draws]).reshape(RESAMPLES, *counts.shape[1:])


def interval(counts: np.ndarray, measure: Measure, seed: int = 0) -> list[float]:
    """The 95% bootstrap interval of a measure of (documents, counts)."""
    return list(map(float, np.percentile(measure(_resampled(counts, seed)), [2.5, 97.5])))


def paired_bootstrap(
    first: np.ndarray, second: np.ndarray, measure: Measure, seed: int = 0
) -> float:
    """The two-sided p-value of a difference between two systems on the same documents."""
    if len(first) < 2:
        return 1.0
    figures = measure(_resampled(np.stack([first, second], axis=1), seed))
    gaps = figures[:, 0] - figures[:, 1]
    rarer = min((gaps <= 0).sum(), (gaps >= 0).sum())
    return min(1.0, float(2 * (rarer + 1) / (RESAMPLES + 1)))
