"""`step.train`: one entrance to every kind of model."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from step.document import RELATION_MODEL_TASKS, Document
from step.errors import check_choice
from step.learn.progress import Progress, silent
from step.models.kinds import KINDS
from step.training.examples import Examples
from step.training.settings import TASKS, Settings, refuse_options


def training_of(kind: str) -> ModuleType:
    return import_module(f"step.training.{KINDS[kind].module}")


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
) -> Any:
    """Train a model on labelled documents.

    Args:
        documents: With their events, and for a relation task their times and relations.
        kind: "svm", "adapted", "sim-evita", "memorize" or "net". "adapted" builds on the shipped
            networks, and so needs the fewest labels.
        task: "class", or "span" for only where events are. Or a relation task: "event-time",
            "event-dct", "event-event", or "relations" for all three.
        window, degree, C, features: For an SVM. They default to the paper's for the task.
        teacher, unlabelled, epochs, cache: For "net": a Hugging Face encoder, more text for it to
            label, the student's passes, and a folder from which a run can be taken up again.
        progress: Wraps long loops. `tqdm.tqdm` draws bars.

    Returns:
        A `Tagger`; for a relation task, a model for `Tagger.tag` to take as `relations`. Either
        has `save(path)`.

    >>> from step import Document, Event
    >>> example = Document("He left.", [Event(3, 7, "left", "MOVE")])
    >>> train([example], kind="memorize").tag("She left.").events[0].label
    'MOVE'
    """
    check_choice("kind", kind, KINDS)
    check_choice("task", task, (*TASKS, *RELATION_MODEL_TASKS))
    others = {"teacher": teacher, "unlabelled": unlabelled, "epochs": epochs}
    if task in RELATION_MODEL_TASKS:
        from step.training.relations import train_relater

        refuse_options(task, kind=None if kind == "svm" else kind, window=window, **others)
        return train_relater(documents, task, degree, C, features)
    taken = KINDS[kind].options
    refuse_options(kind, **{name: value for name, value in others.items() if name not in taken})
    settings = Settings.of(kind, task, window, degree, C, features)
    own = {name: value for name, value in (others | {"cache": cache}).items() if name in taken}
    return training_of(kind).train(Examples(documents, task), settings, progress, **own)
