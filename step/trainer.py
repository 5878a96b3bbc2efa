"""`step.train`: one entrance to every kind of model."""

from collections.abc import Iterable
from pathlib import Path

from step.document import Document
from step.errors import StepError, check_choice
from step.progress import Progress, silent
from step.tagger import Tagger
from step.training import KINDS, TASKS, Examples, Settings, refuse_options, train_with


def train(
    documents: Iterable[Document],
    *,
    kind: str = "svm",
    task: str = "class",
    window: int | None = None,
    degree: int | None = None,
    C: float | None = None,
    features: str | Iterable[str] | None = None,
    teacher: str | Iterable[str] | None = None,
    unlabelled: Iterable[str | Document] | None = None,
    epochs: int | None = None,
    cache: str | Path | None = None,
    progress: Progress = silent,
) -> Tagger:
    """Train a tagger on the documents' events.

    `window`, `degree`, `C` and `features` are for "svm" and "sim-evita", and default to the paper's
    settings for the task. `teacher`, `unlabelled`, `epochs` and `cache` are for "net".
    """
    check_choice("kind", kind, KINDS)
    check_choice("task", task, TASKS)
    if kind != "net":
        refuse_options(kind, teacher=teacher, unlabelled=unlabelled, epochs=epochs)
        settings = Settings.of(kind, task, window, degree, C, features)
        return train_with(Examples(documents, task), settings, progress)
    refuse_options(kind, window=window, degree=degree, C=C, features=features)
    try:
        from step.distill.pipeline import Recipe, distil
    except ModuleNotFoundError as error:
        raise StepError(
            f'training a net needs {error.name}; install the extra: pip install ".[distill]"'
        ) from None
    recipe = Recipe.of(teacher, epochs)
    return distil(Examples(documents, task), task, unlabelled or [], recipe, cache, progress)
