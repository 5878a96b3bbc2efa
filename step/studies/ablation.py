"""Rank features by what their loss costs: one at a time, or dropping them one after another."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from step.errors import UsageError, check_choice
from step.studies.experiment import Experiment, Outcome
from step.studies.folds import Split, splits_of
from step.studies.running import Runner
from step.studies.significance import corrected_t_test

MODES = ("least-first", "best-first", "individual")


@dataclass(frozen=True)
class Removal:
    """The mean score `before` and `after` a feature goes, and `scores` after, fold by fold.

    `change` and `p` are for this removal, `cumulative` is against all the features. One fixed split
    gives no `p`.
    """

    feature: str
    before: float
    after: float
    change: float
    cumulative: float
    p: float | None
    scores: list[float]


@dataclass(frozen=True)
class Ablation:
    """`individual` has the costliest loss first. `successive` is in the order of removal."""

    mode: str
    score: float
    scores: list[float]
    individual: list[Removal]
    successive: list[Removal]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def rows(self) -> list[dict[str, Any]]:
        """The two rankings side by side."""
        rows: list[dict[str, Any]] = [
            {"rank": rank, "dropped alone": each.feature, "change": each.change, "p": each.p}
            for rank, each in enumerate(self.individual, 1)
        ]
        for row, each in zip(rows, self.successive, strict=False):
            row["dropped in turn"] = each.feature
            row |= {"before": each.before, "cumulative": each.cumulative, "step p": each.p}
        return rows


def _run(experiment: Experiment, split: Split, features: tuple[str, ...], start: Any) -> Outcome:
    return experiment.run(split, features, start)


def _removal(
    feature: str, full: float, before: list[Outcome], after: list[Outcome], splits: Sequence[Split]
) -> Removal:
    old, new = (np.array([outcome.score for outcome in side]) for side in (before, after))
    ratio = sum(len(split.test) for split in splits) / sum(len(split.train) for split in splits)
    p = corrected_t_test((new - old).tolist(), ratio).p if len(splits) > 1 else None
    was, now = float(old.mean()), float(new.mean())
    return Removal(feature, was, now, now - was, now - full, p, new.tolist())


def ablate(
    experiment: Experiment,
    mode: str = "individual",
    *,
    folds: int = 10,
    test: Iterable[str] | None = None,
    steps: int | None = None,
    seed: int = 0,
    runner: Runner | None = None,
) -> Ablation:
    """Ablate by cross-validation over documents, or on the fixed split that `test` names.

    Args:
        experiment: Any object with `documents`, `features` and `run(split, features, start)`.
        mode: "individual" drops each feature alone. "least-first" drops the least useful again and
            again, as STEP's paper does, and "best-first" the most useful.
        folds, seed: How many folds, and what shuffles the documents into them.
        test: The names of the documents to test on, in place of folds.
        steps: Stop after this many removals.
        runner: Where the fits run and are kept.

    Returns:
        The score with every feature, and the removals.

    >>> import step
    >>> from step.studies.experiment import EventExperiment
    >>> len(ablate(EventExperiment(step.read_corpus("data/corpus")), folds=2).individual)
    8
    """
    check_choice("mode", mode, MODES)
    remaining = tuple(experiment.features)
    if not remaining:
        raise UsageError("this learner has no features to ablate; use --kind svm or sim-evita")
    runner = runner or Runner()
    splits = splits_of(experiment.documents, folds, test, seed)
    current = runner.map(_run, experiment, [(s, remaining, None) for s in splits], "all features")
    scores = [outcome.score for outcome in current]
    full = float(np.mean(scores))
    individual: list[Removal] = []
    successive: list[Removal] = []
    while remaining and (not individual or steps is None or len(successive) < steps):
        calls = [
            (split, tuple(name for name in remaining if name != dropped), outcome.start)
            for split, outcome in zip(splits, current, strict=True)
            for dropped in remaining
        ]
        results = runner.map(_run, experiment, calls, f"dropping 1 of {len(remaining)}")
        without = {name: results[place :: len(remaining)] for place, name in enumerate(remaining)}
        removals = [_removal(name, full, current, without[name], splits) for name in remaining]
        removals.sort(key=lambda removal: removal.change)
        individual = individual or removals
        if mode == "individual":
            break
        chosen = removals[0 if mode == "best-first" else -1]
        successive.append(chosen)
        current = without[chosen.feature]
        remaining = tuple(name for name in remaining if name != chosen.feature)
    return Ablation(mode, full, scores, individual, successive)
