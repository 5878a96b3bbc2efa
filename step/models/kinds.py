"""The kinds of event model."""

from importlib import import_module
from typing import NamedTuple

from step.errors import StepError
from step.models.model import Model
from step.storage.archive import State


class Kind(NamedTuple):
    """`module` names one in `models`, with `from_state`, and one in `training`, with `train`.

    Each is imported when first needed, so no kind waits for another's libraries. `options` are
    those of `step.train` that it takes. A kind that is `quick` to train can be studied, through
    its training module's `held_out`.
    """

    module: str
    options: tuple[str, ...] = ()
    quick: bool = True


_SVM = Kind("svm", options=("window", "degree", "C", "features"))
KINDS = {
    "svm": _SVM,
    "memorize": Kind("svm"),
    "sim-evita": _SVM,
    "adapted": Kind("adapted"),
    "net": Kind("net", options=("teacher", "unlabelled", "epochs", "cache"), quick=False),
}


def model_from_state(kind: str, state: State) -> Model:
    if kind not in KINDS:
        raise StepError(f"this release has no models of the kind {kind!r}; upgrade step-events")
    return import_module(f"step.models.{KINDS[kind].module}").from_state(state)
