"""Read the events, times and links that a JSON record holds."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from step.document import (
    ATTRIBUTES,
    EVENT_DCT,
    EVENT_EVENT,
    EVENT_TIME,
    SPAN_LABEL,
    TIME_FIELDS,
    Document,
    Event,
    Relation,
    Time,
)
from step.errors import StepError
from step.formats.jsonl import offsets

_KINDS = {int: "a whole number", float: "a number", str: "text", list: "a list", dict: "an object"}
_REQUIRED = object()


class Fields(NamedTuple):
    """A JSON object or list, whose faults are named by their `path` from the record."""

    values: Any
    path: str = ""

    def name(self, key: str | int) -> str:
        return f"{self.path}[{key}]" if isinstance(key, int) else f"{self.path}.{key}".lstrip(".")

    def get(self, key: str | int, kind: type, default: Any = _REQUIRED) -> Any:
        try:
            value = self.values[key]
        except LookupError:
            value = None
        if type(value) is kind or (kind is float and type(value) is int):
            return value
        if value is None and default is not _REQUIRED:
            return default
        state = "is missing" if value is None else f"holds {value!r:.40}"
        raise StepError(f"the field {self.name(key)!r} {state}; it should be {_KINDS[kind]}")

    def within(self, key: str | int, kind: type = dict) -> "Fields":
        return Fields(self.get(key, kind), self.name(key))

    def each(self, key: str, kind: type = dict) -> Iterator["Fields"]:
        """The members of a list, of which a missing one has none."""
        listed = Fields(self.get(key, list, []), self.name(key))
        return (listed.within(place, kind) for place in range(len(listed.values)))


def _spans(marks: list[Fields], text: str) -> Iterator[tuple[int, int, str]]:
    spans = [(mark.get("start", int), mark.get("end", int)) for mark in marks]
    words = [mark.get("text", str, None) for mark in marks]
    if unit := offsets.other_unit(text, spans, words):
        raise StepError(
            f"the offsets of {marks[0].path.partition('[')[0]!r} seem to count {unit}; "
            'count code points, as Python does, and give each span its "text"'
        )
    for mark, (start, end), own in zip(marks, spans, words, strict=True):
        own = own or text[start:end]
        # The text may have been trimmed after a span took in its final white space.
        is_inside = 0 <= start <= end <= len(text) + len(own) - len(own.rstrip())
        if not is_inside or own.split() != text[start:end].split():
            raise StepError(
                f"the span {start}-{end} of {mark.path!r} does not match the text; "
                "count offsets in code points"
            )
        yield start, min(end, len(text)), text[start:end]


def _events(record: Fields, text: str) -> list[Event]:
    marks = list(record.each("events"))
    return [
        Event(
            *span,
            label=mark.get("label", str, SPAN_LABEL),
            score=mark.get("score", float, None),
            **{name: mark.get(name, str, None) for name in ATTRIBUTES},
        )
        for mark, span in zip(marks, _spans(marks, text), strict=True)
    ]


def _times(record: Fields, text: str) -> list[Time]:
    marks, optional = list(record.each("times")), TIME_FIELDS[TIME_FIELDS.index("value") :]
    return [
        Time(*span, mark.get("type", str), **{name: mark.get(name, str, None) for name in optional})
        for mark, span in zip(marks, _spans(marks, text), strict=True)
    ]


def _pointed_at(link: Fields, key: str, marks: list[Any]) -> Any:
    if not 0 <= (place := link.get(key, int)) < len(marks):
        raise StepError(f"the field {link.name(key)!r} is {place}, of {len(marks)}; count from 0")
    return marks[place]


def _relation(link: Fields, events: list[Event], times: list[Time]) -> Relation:
    target = None
    if link.get("target", int, None) is not None:
        targets: dict[str, list[Any]] = {EVENT_TIME: times, EVENT_EVENT: events}
        if (task := link.get("task", str)) not in targets:
            raise StepError(
                f"the field {link.name('task')!r} holds {task!r:.40}; it should be {EVENT_TIME} "
                f"or {EVENT_EVENT}, or {EVENT_DCT} with no target"
            )
        target = _pointed_at(link, "target", targets[task])
    return Relation(_pointed_at(link, "source", events), target, link.get("label", str))


def annotate(document: Document) -> None:
    """Move the annotations from the record's fields to their places."""
    fields = document.fields or {}
    if "events" not in fields:
        raise StepError(
            """the field 'events' is missing; give "events": [{"start": 0, "end": 4}], """
            "or an export of Label Studio, doccano or Prodigy"
        )
    record = Fields(fields)
    document.events = events = _events(record, document.text)
    taken = ["events"]
    if "relations" in fields and "times" in fields:
        taken += "times", "relations", "date"
        document.times = times = _times(record, document.text)
        document.relations = [_relation(link, events, times) for link in record.each("relations")]
        if isinstance(date := fields.get("date"), str) and not document.date:
            # A corpus may date a document by its month alone.
            document.date = date
    document.fields = {name: value for name, value in fields.items() if name not in taken} or None
