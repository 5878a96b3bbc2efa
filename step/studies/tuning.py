"""Choose window, degree and C by cross-validation over documents."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import product
from typing import Any

import numpy as np

from step.errors import UsageError
from step.models.kinds import KINDS
from step.studies.experiment import EventExperiment
from step.studies.folds import k_folds
from step.studies.running import Runner
from step.training import Settings


@dataclass(frozen=True)
class Trial:
    window: int
    degree: int
    C: float
    score: float
    spread: float
    scores: list[float]


@dataclass(frozen=True)
class Tuning:
    """`trials` has the best first, and `best` its settings."""

    best: Settings
    trials: list[Trial]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"window": t.window, "degree": t.degree, "C": f"{t.C:g}", "F": t.score, "sd": t.spread}
            for t in self.trials
        ]


def grid(
    windows: Sequence[int] = (), degrees: Sequence[int] = (), costs: Sequence[float] = ()
) -> list[tuple[int, int, float]]:
    """Every combination of the values given; what is not given takes its defaults.

    Above degree 1 the data is separable long before C reaches 0.01, so by default one C is tried
    there, with the windows that have context.
    """
    return [
        (window, degree, C)
        for degree in degrees or (1, 2, 3)
        for window, C in product(
            windows or ((0, 1, 2) if degree == 1 else (1, 2)),
            costs or ((0.01, 0.1, 1.0) if degree == 1 else (0.1,)),
        )
    ]


def tune(
    experiment: EventExperiment,
    candidates: Sequence[tuple[int, int, float]] = (),
    *,
    folds: int = 5,
    seed: int = 0,
    runner: Runner | None = None,
) -> Tuning:
    """Score settings by cross-validation.

    Args:
        experiment: The documents, and the kind, task and features to keep.
        candidates: Each a (window, degree, C). By default those of `grid()`.
        folds, seed, runner: As for `ablate`.

    Returns:
        Every trial, and the best settings.

    >>> import step
    >>> experiment = EventExperiment(step.read_corpus("data/corpus"))
    >>> tune(experiment, [(1, 1, 1e-6), (1, 1, 1.0)], folds=2).best.C
    1.0
    """
    given = experiment.settings
    if "window" not in KINDS[given.kind].options:
        raise UsageError(f"{given.kind} has no settings to tune; use --kind svm or sim-evita")
    settings = {
        candidate: Settings.of(given.kind, given.task, *candidate, given.features)
        for candidate in candidates or grid()
    }
    splits = k_folds(experiment.documents, folds, seed)
    calls = [(split, *candidate) for candidate in settings for split in splits]
    results = (runner or Runner()).map(EventExperiment.score_settings, experiment, calls, "tuning")
    trials = [
        Trial(*candidate, float(scores.mean()), float(scores.std(ddof=1)), scores.tolist())
        for candidate, scores in zip(settings, np.reshape(results, (-1, folds)), strict=True)
    ]
    trials.sort(key=lambda trial: -trial.score)
    return Tuning(settings[trials[0].window, trials[0].degree, trials[0].C], trials)
