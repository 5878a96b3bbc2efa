"""An SVM over the named features of pairs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat

import numpy as np

from step.learn.features import number
from step.learn.rows import stack
from step.learn.svm import Svm, predict, svm_from_state
from step.relations.features import FEATURES
from step.relations.pairs import Pair
from step.storage.archive import State
from step.text.words import is_identifier

_BLOCK = 4096


def columns(task: str, features: Sequence[str], pairs: Sequence[Pair]) -> list[tuple[str, ...]]:
    """For each slot of each feature, its value in every pair."""
    values = ([FEATURES[task][name](*pair) for pair in pairs] for name in features)
    return list(chain.from_iterable(zip(*own, strict=True) for own in values))


def _may_be_kept(value: str) -> bool:
    return bool(value) and not any(map(is_identifier, value.split()))


def _rows(table: list[tuple[str, ...]], numbers: list[dict[str, int]], size: int) -> np.ndarray:
    codes = [
        list(map(known.get, own, repeat(0))) for known, own in zip(numbers, table, strict=True)
    ]
    return stack(np.array(codes, np.int32).reshape(-1, size).T, list(map(len, numbers)))


@dataclass(frozen=True)
class Classifier:
    """`values` lists what each slot was seen to hold. `labels` has the commonest first."""

    task: str
    features: Sequence[str]
    values: list[list[str]]
    labels: list[str]
    svm: Svm

    @classmethod
    def fit(
        cls,
        task: str,
        features: Sequence[str],
        pairs: Sequence[Pair],
        labels: Sequence[str],
        degree: int,
        C: float,
    ) -> "Classifier":
        from step.learn.svm_training import fit_svm

        table = columns(task, features, pairs)
        values = [sorted(filter(_may_be_kept, set(own))) for own in table]
        names = [label for label, _ in Counter(labels).most_common()]
        codes = np.array(list(map(names.index, labels)))
        rows, width = _rows(table, list(map(number, values)), len(pairs)), 1 + sum(map(len, values))
        return cls(task, features, values, names, fit_svm(rows, codes, width, degree, C)[0])

    @cached_property
    def _numbers(self) -> list[dict[str, int]]:
        return list(map(number, self.values))

    def classify(self, pairs: Sequence[Pair]) -> list[str]:
        labels: list[str] = []
        for first in range(0, len(pairs), _BLOCK):
            some = pairs[first : first + _BLOCK]
            rows = _rows(columns(self.task, self.features, some), self._numbers, len(some))
            labels += map(self.labels.__getitem__, predict(self.svm, rows).tolist())
        return labels

    def state(self) -> State:
        names = ("task", "features", "values", "labels")
        return {name: getattr(self, name) for name in names} | {"svm": self.svm.state()}

    @classmethod
    def from_state(cls, state: State) -> "Classifier":
        svm = svm_from_state(state["svm"])
        return cls(state["task"], state["features"], state["values"], state["labels"], svm)
