"""Find event mentions in English text, with their TimeML classes.

>>> import step
>>> [event.text for event in step.load().tag("Shareholders approved the merger.").events]
['approved', 'merger']
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from step.document import Document, Event, Phrase, Relation, Time, When
from step.errors import StepError, StepWarning

if TYPE_CHECKING:
    from step.formats.corpus import read_corpus
    from step.formats.documents import read_documents
    from step.studies.evaluation import evaluate
    from step.tagger import Tagger, load
    from step.timelines.building import timeline
    from step.training import train

__all__ = [
    "Document",
    "Event",
    "Phrase",
    "Relation",
    "StepError",
    "StepWarning",
    "Tagger",
    "Time",
    "When",
    "evaluate",
    "load",
    "read_corpus",
    "read_documents",
    "timeline",
    "train",
]

# Imported on first use: tagging must not wait for the libraries that training needs.
_HOMES = {
    "Tagger": "tagger",
    "load": "tagger",
    "read_corpus": "formats.corpus",
    "read_documents": "formats.documents",
    "timeline": "timelines.building",
    "train": "training",
    "evaluate": "studies.evaluation",
}


def _html_view(document: Document) -> str:
    return import_module("step.formats.html").fragment(document)


# Notebooks look for this name on the value itself. It is set here, above both modules, so that
# documents need not know of formats.
Document._repr_html_ = _html_view  # type: ignore[attr-defined]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'step' has no attribute {name!r}")
    return getattr(import_module(f"step.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
