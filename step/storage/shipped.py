"""Where the weights that come with the package lie."""

import os
from pathlib import Path

from step.errors import StepError

TAGGERS = ("net", "svm")
NAMES = (*TAGGERS, "relations", "parser", "links")


def weights(name: str) -> Path:
    return Path(__file__).parent / "weights" / f"{name}.step"


def locate(model: str | Path) -> Path:
    """The file that a model's name or path stands for."""
    if model in NAMES:
        return weights(str(model))
    if not os.path.exists(model):
        raise StepError(f"no model {model}; give {', '.join(TAGGERS)} or the path of a model file")
    return Path(model)
