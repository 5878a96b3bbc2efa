"""Documents and what is found in them, as plain values."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, fields
from itertools import repeat
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from step.errors import warn

MAX_DOCUMENT_SIZE, MAX_SIZE_WITH_RELATIONS = 50 << 20, 8 << 20
"""In characters. A text this long fits in 4 GB even if it is dense with events."""
CLASSES = ("OCCURRENCE", "REPORTING", "STATE", "I_ACTION", "I_STATE", "ASPECTUAL", "PERCEPTION")
SPAN_LABEL = "EVENT"
ACTUAL, NEGATED, EXPECTED, UNCERTAIN = STATUSES = ("ACTUAL", "NEGATED", "EXPECTED", "UNCERTAIN")
NOT_ACTUAL = "NOT_ACTUAL"
"""The status of an event in a corpus that says only that it did not happen."""
EVENT_TIME, EVENT_DCT, EVENT_EVENT = RELATION_TASKS = ("event-time", "event-dct", "event-event")
RELATION_MODEL_TASKS = (*RELATION_TASKS, "relations")
"""What a relation model may be trained for: one task, or all three."""


def _optional(group: str) -> Any:
    """A field that the formats show wherever they show its group."""
    return field(default=None, metadata={"group": group})


def _names(kind: type, *groups: str | None) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind) if each.metadata.get("group") in groups)


@dataclass(slots=True)
class Phrase:
    """A noun phrase, without its relative clauses and appositions."""

    start: int
    end: int
    text: str


@dataclass(slots=True)
class Time:
    """A time expression, with its TIMEX3 type and `mod` and, where that is certain, its value.

    `earliest` and `latest` are the first and last day that the value covers, in ISO form.
    """

    start: int
    end: int
    text: str
    type: str
    value: str | None = None
    mod: str | None = None
    earliest: str | None = None
    latest: str | None = None


@dataclass(slots=True)
class When:
    """The days between which an event lies, both included. An open end is None."""

    earliest: str | None
    latest: str | None
    time: Time


@dataclass(slots=True)
class Event:
    """An event mention. Offsets count code points: `document.text[start:end] == text`.

    The fields from `lemma` on are None unless the event was read in its sentence, with `relations`.
    """

    start: int
    end: int
    text: str
    label: str
    score: float | None = None
    tense: str | None = _optional("attribute")
    aspect: str | None = _optional("attribute")
    polarity: str | None = _optional("attribute")
    modality: str | None = _optional("attribute")
    lemma: str | None = _optional("reading")
    status: str | None = _optional("reading")
    subject: Phrase | None = _optional("participant")
    object: Phrase | None = _optional("participant")
    speaker: Phrase | None = _optional("participant")
    when: When | None = _optional("date")

    @classmethod
    def from_columns(cls, **columns: Iterable[Any]) -> list["Event"]:
        """Many events at once, from the values of each of `EVENT_FIELDS` that is named."""
        return list(map(cls, *(columns.get(name, repeat(None)) for name in EVENT_FIELDS)))


ATTRIBUTES = _names(Event, "attribute")
EVENT_FIELDS = _names(Event, None, "attribute")
READINGS = _names(Event, "reading")
PARTICIPANTS = _names(Event, "participant")
TIME_FIELDS = _names(Time, None)
attributes_of = attrgetter(*ATTRIBUTES)
_status_of = attrgetter("status")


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


class Link(NamedTuple):
    """A relation by places: `source` in the events, and `target` in the list that `task` names."""

    task: str
    source: int
    target: int | None
    label: str


def _dicts(values: Sequence[Any], names: tuple[str, ...]) -> list[dict[str, Any]]:
    return list(map(dict, map(zip, repeat(names), map(attrgetter(*names), values))))


def _event_dicts(events: list[Event]) -> list[dict[str, Any]]:
    """`EVENT_FIELDS`, spelled out: events are many, and this is thrice as fast as `_dicts`."""
    return [
        {
            "start": event.start,
            "end": event.end,
            "text": event.text,
            "label": event.label,
            "score": event.score,
            "tense": event.tense,
            "aspect": event.aspect,
            "polarity": event.polarity,
            "modality": event.modality,
        }
        for event in events
    ]


@dataclass(slots=True)
class Document:
    """A text, never altered, and the annotations that point into it.

    `date` is the time of writing in ISO form. `fields` holds a record's other columns. `tokens`
    holds the caller's own tokens, as a list of (start, end) for each sentence. `relations` are
    temporal; `subordinations` are TimeML's SLINKs, from a governing event to the one it governs.
    """

    text: str
    events: list[Event] = field(default_factory=list)
    id: Any = None
    date: str | None = None
    times: list[Time] | None = None
    relations: list[Relation] | None = None
    fields: dict[str, Any] | None = None
    tokens: list[list[tuple[int, int]]] | None = field(default=None, repr=False)
    subordinations: list[Relation] | None = None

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
        return cls(text="\n".join(map(" ".join, sentences)), tokens=tokens)

    def sentences(self) -> list[tuple[int, int]]:
        """The start and end of each sentence, as tagging cuts them. Worked out on each call.

        >>> Document("He left. She stayed.").sentences()
        [(0, 8), (9, 20)]
        """
        from step.text.outline import sentence_spans

        return sentence_spans([self])[0]

    def word_count(self) -> int:
        """How many tokens hold a letter or a digit. Worked out on each call.

        >>> Document("He left. She stayed.").word_count()
        4
        """
        from step.text.outline import word_count

        return word_count(self)

    def links(self, subordinations: bool = False) -> list[Link]:
        """The relations or the subordinations, pointing at events and times by their places."""
        relations = self.subordinations if subordinations else self.relations
        marks = (self.events, self.times or []) if relations else ()
        place = {id(mark): number for some in marks for number, mark in enumerate(some)}
        return [
            Link(each.task, place[id(each.source)], place.get(id(each.target)), each.label)
            for each in relations or []
        ]

    def to_dict(self) -> dict[str, Any]:
        """The document as plain data: what a line of JSON Lines output holds.

        >>> Document("He left.", id="a", fields={"page": 2}).to_dict()
        {'id': 'a', 'text': 'He left.', 'events': [], 'page': 2}
        """
        events = _event_dicts(self.events)
        record = {"id": self.id, "text": self.text, "events": events}
        if self.relations is not None or any(map(_status_of, self.events)):
            self._add_readings(events)
        fields = self.fields or {}
        if self.relations is not None:
            record["times"] = _dicts(self.times or [], TIME_FIELDS)
            record["relations"] = _dicts(self.links(), Link._fields)
            if self.subordinations is not None:
                record["subordinations"] = _dicts(self.links(True), Link._fields[1:])
            if self.date or "date" in fields:
                record["date"], fields = self.date, _without_date(fields, self.date)
        return record | beside(fields, record) if fields else record

    def _add_readings(self, events: list[dict[str, Any]]) -> None:
        place = {id(time): number for number, time in enumerate(self.times or [])}
        for event, record in zip(self.events, events, strict=True):
            for name in READINGS:
                record[name] = getattr(event, name)
            for name in PARTICIPANTS:
                own = getattr(event, name)
                record[name] = own and {"start": own.start, "end": own.end, "text": own.text}
            record["when"] = (when := event.when) and {
                "earliest": when.earliest,
                "latest": when.latest,
                "time": place.get(id(when.time)),
            }


def _without_date(fields: dict[str, Any], used: str | None) -> dict[str, Any]:
    """A record's own `date` gives way to the one that was used, and is kept if it differs."""
    rest = {name: value for name, value in fields.items() if name != "date"}
    if fields.get("date", used) == used:
        return rest
    return {"input_date": fields["date"]} | beside(rest, ["input_date"])


def beside(fields: dict[str, Any], ours: Collection[str]) -> dict[str, Any]:
    """The fields, with `input_` put before each name that the output uses itself."""
    if fields.keys().isdisjoint(ours):
        return fields
    renamed: dict[str, Any] = {}
    for name, value in fields.items():
        free = name
        while free in ours or free in renamed or (free != name and free in fields):
            free = f"input_{free}"
        if free != name:
            warn(f"the input's field {name!r} is written as {free!r}, as the output has its own")
        renamed[free] = value
    return renamed
