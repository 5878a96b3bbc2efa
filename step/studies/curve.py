"""The learning curve: word accuracy against the share of the training documents."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from step.errors import UsageError
from step.studies.experiment import EventExperiment
from step.studies.folds import Split, splits_of
from step.studies.running import Runner

SHARES = (0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1.0)


@dataclass(frozen=True)
class Point:
    """Means over the splits, and each one's accuracy."""

    share: float
    documents: int
    accuracy: float
    f1: float
    accuracies: list[float]


@dataclass(frozen=True)
class Curve:
    always_o: float
    points: list[Point]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"share": p.share, "documents": p.documents, "accuracy": p.accuracy, "F": p.f1}
            | {"always O": self.always_o}
            for p in self.points
        ]


def learning_curve(
    experiment: EventExperiment,
    shares: Sequence[float] = SHARES,
    *,
    folds: int = 5,
    test: Iterable[str] | None = None,
    seed: int = 0,
    runner: Runner | None = None,
) -> Curve:
    """Train on growing shares of the shuffled documents, each of which holds the smaller ones.

    Args:
        experiment: The documents and the settings.
        shares: Of the training documents, each up to 1.
        folds, test, seed, runner: As for `ablate`.

    Returns:
        A point for each share, and the accuracy of always saying O.

    >>> import step
    >>> experiment = EventExperiment(step.read_corpus("data/corpus"))
    >>> [point.documents for point in learning_curve(experiment, [0.5, 1], folds=2).points]
    [3, 6]
    """
    if not shares or not all(0 < share <= 1 for share in shares):
        raise UsageError(f"shares must lie above 0 and up to 1, not {list(shares)}")
    random = np.random.default_rng(seed)
    splits = splits_of(experiment.documents, folds, test, seed)
    orders = [random.permutation(split.train).tolist() for split in splits]
    calls = [
        (Split(tuple(sorted(order[: math.ceil(share * len(order))])), split.test),)
        for share in sorted(shares)
        for order, split in zip(orders, splits, strict=True)
    ]
    results = (runner or Runner()).map(
        EventExperiment.curve_point, experiment, calls, "learning curve"
    )
    table = np.reshape(results, (len(shares), len(splits), 3))
    points = [
        Point(share, math.ceil(share * len(orders[0])), accuracy, f1, own[:, 0].tolist())
        for share, own in zip(sorted(shares), table, strict=True)
        for accuracy, f1, _ in [own.mean(axis=0).tolist()]
    ]
    return Curve(float(table[0, :, 2].mean()), points)
