"""Trained one-vs-rest SVMs, as arrays, and their decision functions."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from step.learn.kernel import Kernel
from step.learn.rows import one_hot
from step.storage.archive import State


@dataclass(frozen=True)
class LinearSvm:
    """`labels` (outputs,) that it tells apart, `weights` (width, outputs) and `bias` (outputs,)."""

    labels: np.ndarray
    weights: np.ndarray
    bias: np.ndarray

    @cached_property
    def _weights(self) -> np.ndarray:
        return np.ascontiguousarray(self.weights, np.float32)

    def decide(self, rows: np.ndarray) -> np.ndarray:
        """(rows, outputs) decision values."""
        return one_hot(rows, len(self.weights)) @ self._weights + self.bias

    def pruned(self, smallest: float) -> "LinearSvm":
        """A copy that compresses well: small weights dropped, the rest rounded to 64ths."""
        weights = np.where(abs(self.weights) < smallest, 0, np.round(self.weights * 64) / 64)
        return LinearSvm(self.labels, weights.astype(np.float16), self.bias)

    def state(self) -> State:
        return {"labels": self.labels, "weights": self.weights, "bias": self.bias}


@dataclass(frozen=True)
class KernelSvm:
    """Support `vectors` (vectors, slots), and their signed `coefficients` (vectors, outputs)."""

    labels: np.ndarray
    vectors: np.ndarray
    coefficients: np.ndarray
    bias: np.ndarray
    width: int
    degree: int

    @cached_property
    def _kernel(self) -> Kernel:
        return Kernel(self.vectors, self.width, self.degree)

    def decide(self, rows: np.ndarray) -> np.ndarray:
        """(rows, outputs) decision values."""
        return self._kernel.weighted_sums(rows, self.coefficients) + self.bias

    def state(self) -> State:
        names = ("labels", "vectors", "coefficients", "bias", "width", "degree")
        return {name: getattr(self, name) for name in names}


Svm = LinearSvm | KernelSvm


def svm_from_state(state: State) -> Svm:
    return KernelSvm(**state) if "degree" in state else LinearSvm(**state)


def predict(svm: Svm, rows: np.ndarray) -> np.ndarray:
    return svm.labels[svm.decide(rows).argmax(axis=1)]
