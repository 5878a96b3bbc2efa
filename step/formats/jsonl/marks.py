"""Read the events, times and links that a JSON record holds."""

from collections.abc import Iterator
from typing import Any

from step.document import (
    ACTUAL,
    ATTRIBUTES,
    EVENT_DCT,
    EVENT_EVENT,
    EVENT_TIME,
    NOT_ACTUAL,
    PARTICIPANTS,
    SPAN_LABEL,
    STATUSES,
    TIME_FIELDS,
    Document,
    Event,
    Phrase,
    Relation,
    Time,
    When,
)
from step.errors import StepError, warn
from step.formats.jsonl import offsets
from step.formats.jsonl.fields import Fields

SURELY = 1.5
"""How far from 0 a rating of `happened`, from -3 to 3, must lie to give an event a status."""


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


def _status(mark: Fields) -> str | None:
    """A corpus may use these two names for something else, and is still read."""
    status, happened = mark.values.get("status"), mark.values.get("happened")
    if isinstance(status, str) and status.upper() in (*STATUSES, NOT_ACTUAL):
        return status.upper()
    if type(happened) in (int, float):
        return ACTUAL if happened >= SURELY else NOT_ACTUAL if happened <= -SURELY else None
    if status is not None:
        warn(f"an event's status is passed over unless it is one of {', '.join(STATUSES)}")
    return None


def _events(record: Fields, text: str) -> list[Event]:
    marks = list(record.each("events"))
    return [
        Event(
            *span,
            label=mark.get("label", str, SPAN_LABEL),
            score=mark.get("score", float, None),
            status=_status(mark),
            **{name: mark.get(name, str, None) for name in ATTRIBUTES},
        )
        for mark, span in zip(marks, _spans(marks, text), strict=True)
    ]


def _times(record: Fields, text: str) -> list[Time]:
    """A corpus may leave out their types, which are then empty."""
    marks, optional = list(record.each("times")), TIME_FIELDS[TIME_FIELDS.index("value") :]
    return [
        Time(*span, mark.get("type", str, ""), **{n: mark.get(n, str, None) for n in optional})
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


def _add_readings(record: Fields, document: Document) -> None:
    """What `step tag --relations` writes of each event, and the subordinations."""
    events, times = document.events, document.times or []
    for mark, event in zip(record.each("events"), events, strict=True):
        event.lemma = mark.get("lemma", str, None)
        for role in filter(mark.values.get, PARTICIPANTS):
            setattr(event, role, Phrase(*next(_spans([mark.within(role)], document.text))))
        if mark.values.get("when"):
            when = mark.within("when")
            earliest, latest = (when.get(name, str, None) for name in ("earliest", "latest"))
            event.when = When(earliest, latest, time=_pointed_at(when, "time", times))
    document.subordinations = [
        Relation(
            source=_pointed_at(link, "source", events),
            target=_pointed_at(link, "target", events),
            label=link.get("label", str),
        )
        for link in record.each("subordinations")
    ]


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
        if "subordinations" in fields:
            taken.append("subordinations")
            _add_readings(record, document)
        if isinstance(date := fields.get("date"), str) and not document.date:
            # A corpus may date a document by its month alone.
            document.date = date
    document.fields = {name: value for name, value in fields.items() if name not in taken} or None
