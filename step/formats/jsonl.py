"""JSON Lines: an object a document."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import orjson

from step.document import ATTRIBUTES, SPAN_LABEL, Document, Event, Relation, Time, beside
from step.errors import StepError
from step.formats import records
from step.formats.format import Format
from step.formats.source import Item, Pause, Source
from step.formats.writer import Writer

_OPENS_WHOLE = re.compile(r"\s*(\[|\{\s*$)")


def _typed(value: Any, *kinds: type | None) -> Any:
    if (None if value is None else type(value)) not in kinds:
        raise TypeError(value)
    return value


def _span(given: dict[str, Any], text: str) -> tuple[int, int, str]:
    start, end = _typed(given["start"], int), _typed(given["end"], int)
    words = given.get("text") or text[start:end]
    # The text may have been trimmed after a span took in its final white space.
    is_inside = 0 <= start <= end <= len(text) + len(words) - len(words.rstrip())
    if not is_inside or words.split() != text[start:end].split():
        raise StepError(
            f"the span {start}-{end} does not match the text; count offsets in code points"
        )
    return start, min(end, len(text)), text[start:end]


def _item(items: list[Any], index: Any) -> Any:
    if _typed(index, int) < 0:
        raise IndexError(index)
    return items[index]


def _annotate(document: Document) -> None:
    """Move the annotations from the record's fields to their places."""
    fields, text = document.fields or {}, document.text
    try:
        document.events = [
            Event(
                *_span(given, text),
                label=_typed(given.get("label", SPAN_LABEL), str),
                score=_typed(given.get("score"), float, int, None),
                **{name: _typed(given.get(name), str, None) for name in ATTRIBUTES},
            )
            for given in _typed(fields.pop("events"), list)
        ]
        if "relations" in fields and "times" in fields:
            document.date = _typed(fields.pop("date", document.date), str, None)
            document.times = [
                Time(
                    *_span(t, text),
                    type=_typed(t["type"], str),
                    value=_typed(t.get("value"), str, None),
                )
                for t in fields.pop("times")
            ]
            targets = {"event-time": document.times, "event-event": document.events}
            document.relations = [
                Relation(
                    _item(document.events, r["source"]),
                    None if r["target"] is None else _item(targets[r["task"]], r["target"]),  # type: ignore[arg-type]
                    _typed(r["label"], str),
                )
                for r in fields.pop("relations")
            ]
    except (LookupError, TypeError, AttributeError):
        raise StepError(
            'a labelled record needs "events": [{"start": 0, "end": 4, "label": "..."}]; '
            "mend this one"
        ) from None
    document.fields = fields or None


def _parsed(text: str) -> Any:
    records.check_decoded(text)
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", "too deep or too long")
        raise StepError(f"broken JSON ({reason}); write one whole object a line") from None


def _document(record: Any, source: Source, number: int) -> Document:
    if not isinstance(record, dict):
        raise StepError('this is not a JSON object; write one {"text": ...} a line')
    document = records.to_document(record, source, number)
    if source.options.annotated:
        _annotate(document)
    return document


def _whole(source: Source) -> Iterator[Item]:
    """A file that is one JSON array, or one object over many lines."""
    text = source.text()
    try:
        value = _parsed(text)
    except StepError as error:
        raise source.problem(str(error)) from None
    for number, record in enumerate(value if isinstance(value, list) else [value], 1):
        try:
            yield _document(record, source, number)
        except StepError as error:
            yield source.problem(f"record {number}: {error}")


def read(source: Source) -> Iterator[Item]:
    number = 0
    for line in source.lines():
        if isinstance(line, Pause):
            yield line
            continue
        number += 1
        if number == 1 and source.suffix == ".json" and _OPENS_WHOLE.match(line):
            yield from _whole(source)
            return
        if not line.isspace():
            try:
                yield _document(_parsed(line), source, number)
            except StepError as error:
                yield source.problem(str(error), number)


class JsonlWriter(Writer):
    def align(self, document: Document, first: Document) -> Document:
        """Renaming here, and not in a worker, lets the warning be heard."""
        ours = ("id", "text", "events", "times", "relations")[: 5 if self.relations else 3]
        fields = document.fields and beside(document.fields, ours)
        return document if fields is document.fields else replace(document, fields=fields)

    def render(self, document: Document) -> str:
        record = document.to_dict()
        try:
            return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE).decode()
        except TypeError:
            # Half a surrogate pair, as in a cut-off tweet, or an integer past 64 bits.
            return json.dumps(record, separators=(",", ":")) + "\n"


FORMAT = Format(
    name="jsonl",
    endings=(".jsonl", ".ndjson", ".json"),
    read=read,
    writer=JsonlWriter,
    opening=r'\{\s*"',
    is_corpus=True,
    holds_many=True,
)
