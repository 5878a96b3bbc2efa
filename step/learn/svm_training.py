"""Train one-vs-rest SVMs with scikit-learn, in memory that grows with the support vectors."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from numbers import Integral, Real

import numpy as np
import sklearn
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC, LinearSVC

from step.errors import StepError, UsageError
from step.learn.kernel import Kernel
from step.learn.progress import Progress, silent
from step.learn.rows import one_hot
from step.learn.svm import KernelSvm, LinearSvm, Svm

MAX_DEGREE = 6
MAX_WORKING_SET = 32_000

_SMALL = 3000
_EXACT = 1e-3
_TOLERANCE = 0.05
_NEGLIGIBLE = 0.005
_MOST_ADDED = 5000
_NEAR_MARGIN = 1.1
_FAR_FROM_MARGIN = 1.6
_SHRINKING_ROUNDS = 12
_ROUGH_C = 0.03


def check_svm_options(degree: object, C: object) -> None:
    if not isinstance(degree, Integral) or not 1 <= int(degree) <= MAX_DEGREE:
        raise UsageError(f"degree must be a whole number from 1 to {MAX_DEGREE}, not {degree!r}")
    if not isinstance(C, Real) or not 0 < float(C) < np.inf:
        raise UsageError(f"C must be a number above 0, not {C!r}")


@contextmanager
def solving() -> Iterator[None]:
    with warnings.catch_warnings(), sklearn.config_context(assume_finite=True):
        warnings.simplefilter("ignore", ConvergenceWarning)
        yield


def fit_linear(
    rows: np.ndarray, labels: np.ndarray, width: int, C: float, loss: str = "hinge"
) -> LinearSvm:
    present = np.unique(labels)
    if len(present) == 1:
        return LinearSvm(present, np.zeros((width, 1), np.float32), np.ones(1, np.float32))
    with solving():
        solver = LinearSVC(C=C, loss=loss, dual=True, tol=0.05, random_state=0)
        solver.fit(one_hot(rows, width, np.float64), labels)
    weights, bias = solver.coef_.T.astype(np.float32), solver.intercept_.astype(np.float32)
    if len(present) == 2:
        weights, bias = np.hstack([-weights, weights]), np.hstack([-bias, bias])
    return LinearSvm(present, weights, bias)


def _hardest(margins: np.ndarray, among: np.ndarray, most: int) -> np.ndarray:
    """Of some rows, those on or near the margin of any label, worst first."""
    worst = margins[among].min(axis=1)
    order = np.argsort(worst, kind="stable")[:most]
    return among[order[worst[order] < _NEAR_MARGIN]]


def _first_working_set(labels: np.ndarray, margins: np.ndarray) -> np.ndarray:
    """All of a small problem; else the hard rows of a like model, and one of every label."""
    everything = np.arange(len(labels))
    if len(labels) <= _SMALL:
        return everything
    hard = _hardest(margins, everything, MAX_WORKING_SET * 2 // 3)
    return np.union1d(hard, np.unique(labels, return_index=True)[1])


class _Problem:
    """One binary problem for each column of `signs` (rows, outputs), sharing a working set."""

    def __init__(self, rows: np.ndarray, signs: np.ndarray, width: int, degree: int, C: float):
        self._rows, self._signs, self._kernel = (
            rows,
            signs,
            partial(Kernel, width=width, degree=degree),
        )
        tolerance = _EXACT if len(rows) <= _SMALL else _TOLERANCE
        self._solver = SVC(kernel="precomputed", C=C, tol=tolerance, cache_size=1200)
        self.coefficients, self.bias = np.zeros(signs.shape), np.zeros(signs.shape[1])
        self.margins = np.zeros(signs.shape, np.float32)

    @property
    def support(self) -> np.ndarray:
        return np.flatnonzero(self.coefficients.any(axis=1))

    def solve(self, working: np.ndarray, outputs: np.ndarray) -> None:
        if len(working) > MAX_WORKING_SET:
            raise StepError(
                f"this corpus needs over {MAX_WORKING_SET:,} support vectors; "
                "use degree 1 or fewer documents"
            )
        matrix = self._kernel(self._rows[working]).matrix(self._rows[working])
        for output in outputs:
            with solving():
                solver = self._solver.fit(matrix, self._signs[working, output])
            self.coefficients[:, output] = 0
            self.coefficients[working[solver.support_], output] = solver.dual_coef_[0]
            self.bias[output] = solver.intercept_[0]

    def violated(self, outside: np.ndarray) -> np.ndarray:
        """The outputs whose margin some of the rows `outside` the working set break.

        Rows that were far from every margin are looked at only if no nearer one does.
        """
        support = self.support
        kernel = self._kernel(self._rows[support])
        is_near = self.margins[outside].min(axis=1) < _FAR_FROM_MARGIN
        for some in (outside[is_near], outside[~is_near]):
            sums = kernel.weighted_sums(self._rows[some], self.coefficients[support])
            self.margins[some] = self._signs[some] * (sums + self.bias)
            broken = (self.margins[some] < 1 - _TOLERANCE).sum(axis=0)
            outputs = (
                broken > _NEGLIGIBLE * np.count_nonzero(self.coefficients, axis=0)
            ).nonzero()[0]
            if len(outputs):
                break
        return outputs


def fit_svm(
    rows: np.ndarray,
    labels: np.ndarray,
    width: int,
    degree: int,
    C: float,
    start: np.ndarray | None = None,
    progress: Progress = silent,
) -> tuple[Svm, np.ndarray | None]:
    """An SVM with the kernel (x·y + 1)^degree, and a `start` that speeds a like fit on these rows.

    The whole kernel matrix would not fit in memory. This solves on a working set, keeps the support
    vectors, adds the worst violators of the margin, and repeats until next to none are left.
    """
    present = np.unique(labels)
    if degree == 1 or len(present) == 1 or not rows.shape[1]:
        return fit_linear(rows, labels, width, C), None
    signs = np.where(labels[:, None] == present[: 1 if len(present) == 2 else None], 1, -1)
    problem = _Problem(rows, signs, width, degree, C)
    if start is None:
        start = signs * fit_linear(rows, labels, width, _ROUGH_C).decide(rows)[:, : signs.shape[1]]
    else:
        problem.margins[:] = start
    working, outputs = _first_working_set(labels, start), np.arange(signs.shape[1])
    for done in progress(count(), "rounds of the SVM's solver"):
        problem.solve(working, outputs)
        # A set that only grows must come to an end.
        kept = problem.support if done < _SHRINKING_ROUNDS else working
        problem.margins[kept] = 1
        others = np.setdiff1d(np.arange(len(rows)), kept)
        if not len(outputs := problem.violated(others)):
            break
        working = np.union1d(kept, _hardest(problem.margins, others, _MOST_ADDED))
    support, mirror = problem.support, np.array([1, -1] if len(present) == 2 else 1)
    coefficients, bias = problem.coefficients[support] * mirror, problem.bias * mirror
    svm = KernelSvm(present, rows[support], coefficients, bias, width, degree)
    return svm, problem.margins.min(axis=1, keepdims=True).astype(np.float16)


def fit_slope(margins: np.ndarray, truth: np.ndarray, otherwise: float) -> float:
    """The slope that makes sigmoid(slope * margin) the probability of `truth` (Platt scaling)."""
    if min(truth.sum(), (~truth).sum()) < 10:
        return otherwise
    fitted = LogisticRegression(fit_intercept=False).fit(margins[:, None], truth).coef_[0, 0]
    return float(fitted) if fitted > 0 else otherwise
