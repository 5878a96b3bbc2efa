"""Documents and what is found in them, as plain values."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

MAX_DOCUMENT_SIZE = 128 << 20

CLASSES = ("OCCURRENCE", "REPORTING", "STATE", "I_ACTION", "I_STATE", "ASPECTUAL", "PERCEPTION")
ATTRIBUTES = ("tense", "aspect", "polarity", "modality")
SPAN_LABEL = "EVENT"
EVENT_TIME, EVENT_DCT, EVENT_EVENT = RELATION_TASKS = ("event-time", "event-dct", "event-event")


@dataclass(slots=True)
class Event:
    """An event mention. Offsets count code points: `document.text[start:end] == text`."""

    start: int
    end: int
    text: str
    label: str
    score: float | None = None
    tense: str | None = None
    aspect: str | None = None
    polarity: str | None = None
    modality: str | None = None


@dataclass(slots=True)
class Time:
    """A time expression, with its TIMEX3 type and, where that is certain, its value."""

    start: int
    end: int
    text: str
    type: str
    value: str | None = None


Mark = TypeVar("Mark", bound=Event | Time)


@dataclass(slots=True)
class Relation:
    """`source` is `label` (BEFORE, say) `target`. A target of None is the time of writing."""

    source: Event
    target: Event | Time | None
    label: str

    @property
    def task(self) -> str:
        if self.target is None:
            return EVENT_DCT
        return EVENT_TIME if isinstance(self.target, Time) else EVENT_EVENT


@dataclass(slots=True)
class Document:
    """A text, never altered, and the annotations that point into it.

    `date` is the time of writing in ISO form. `fields` holds a record's other columns. `tokens`
    holds the caller's own tokens, as a list of (start, end) for each sentence.
    """

    text: str
    events: list[Event] = field(default_factory=list)
    id: Any = None
    date: str | None = None
    times: list[Time] | None = None
    relations: list[Relation] | None = None
    fields: dict[str, Any] | None = None
    tokens: list[list[tuple[int, int]]] | None = field(default=None, repr=False)

    @classmethod
    def from_tokens(cls, sentences: list[list[str]]) -> "Document":
        """Join words with spaces and sentences with line ends, remembering where each word lies."""
        tokens, start = [], 0
        for words in sentences:
            spans = []
            for word in words:
                spans.append((start, start + len(word)))
                start += len(word) + 1
            tokens.append(spans)
            start += not words
        return cls("\n".join(map(" ".join, sentences)), tokens=tokens)

    def _repr_html_(self) -> str:
        # Notebooks look for this name on the value itself, so this one import has to point down.
        from step.formats import html

        return html.fragment(self)
