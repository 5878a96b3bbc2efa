"""What a model is trained with."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from numbers import Integral
from typing import Any

from step import features as feature_sets
from step.errors import UsageError, check_choice
from step.learn.svm_training import check_svm_options
from step.models.kinds import KINDS

TASKS = ("class", "span")
MAX_WINDOW = 10

SIM_EVITA = ("word", "stem", "pos", "chunk", "light-verb", "subject-determiner", "wordnet")
_PAPER_SETTINGS = {
    ("svm", "span"): (2, 3, 0.1),
    ("svm", "class"): (1, 1, 0.1),
    ("sim-evita", "span"): (0, 2, 0.01),
    ("sim-evita", "class"): (0, 1, 1.0),
}


def refuse_options(user: str, /, **options: object) -> None:
    if given := [name for name, value in options.items() if value is not None]:
        raise UsageError(f"{user} has no use for {given[0]}; leave it out")


def comma_separated(names: str | Iterable[str]) -> tuple[str, ...]:
    """Names that were given one by one, or with commas between."""
    return tuple(map(str.strip, names.split(",") if isinstance(names, str) else names))


@dataclass(frozen=True)
class Settings:
    """What an event model is trained with. Make one with `Settings.of`."""

    kind: str
    task: str
    window: int = 0
    degree: int = 1
    C: float = 1.0
    features: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        kind: str = "svm",
        task: str = "class",
        window: int | None = None,
        degree: int | None = None,
        C: float | None = None,
        features: str | Iterable[str] | None = None,
    ) -> "Settings":
        """Check the options, and take those not given from the paper.

        Args:
            kind, task, window, degree, C, features: As for `step.train`.

        Returns:
            Settings for an `EventExperiment`.

        >>> Settings.of(task="span").degree
        3
        """
        check_choice("kind", kind, KINDS)
        check_choice("task", task, TASKS)
        if "window" not in KINDS[kind].options:
            refuse_options(kind, window=window, degree=degree, C=C, features=features)
            return cls(kind, task)
        paper = _PAPER_SETTINGS[kind, task]
        window = paper[0] if window is None else window
        degree, C = paper[1] if degree is None else degree, paper[2] if C is None else C
        if not isinstance(window, Integral) or not 0 <= window <= MAX_WINDOW:
            raise UsageError(
                f"window must be a whole number from 0 to {MAX_WINDOW}, not {window!r}"
            )
        check_svm_options(degree, C)
        if features is None:
            features = SIM_EVITA if kind == "sim-evita" else feature_sets.FEATURE_SETS
        names = comma_separated(features)
        feature_sets.select(names)
        return cls(kind, task, window=int(window), degree=int(degree), C=float(C), features=names)

    def options(self) -> dict[str, Any]:
        """Those that the kind takes."""
        return {k: v for k, v in asdict(self).items() if k in KINDS[self.kind].options}
