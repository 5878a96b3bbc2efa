"""Write CSV: a row an event, with its sentence and its record's other fields."""

import json
import re
from dataclasses import replace
from typing import Any

from step.document import EVENT_DCT, EVENT_FIELDS, EVENT_TIME, Document, attributes_of, beside
from step.formats.writer import Writer
from step.text.outline import sentence_spans

_COLUMNS = ("id", *EVENT_FIELDS, "sentence")
_TEMPORAL_COLUMNS = ("relation_to_writing", "time", "time_value")
_OVERFLOW = "other_fields"
_OURS = frozenset([*_COLUMNS, *_TEMPORAL_COLUMNS, _OVERFLOW])
_FORMULA = re.compile(r"(?![-+]\d+(\.\d+)?\Z)(\s*[-=+@\uff1d]|[\t\r])")


def cell(value: Any) -> str:
    """A quoted cell. Text that a spreadsheet would run as a formula gets an apostrophe first."""
    if value is None:
        return ""
    if not isinstance(value, str):
        value = json.dumps(value, ensure_ascii=False)
    if value.isalnum() or not value:
        return str(value)
    guard = "'" if _FORMULA.match(value) else ""
    return '"' + guard + value.replace('"', '""') + '"'


def _sentence_cells(document: Document, spans: list[tuple[int, int]]) -> list[str]:
    """For each event, the cell that holds its sentence."""
    cells: list[str] = []
    for start, end in spans:
        sentence = ""
        while len(cells) < len(document.events) and document.events[len(cells)].start < end:
            sentence = sentence or cell(" ".join(document.text[start:end].split()))
            cells.append(sentence)
    return cells


def _temporal_cells(document: Document) -> list[str]:
    """For each event: its relation to the time of writing, and its time expression."""
    values: list[list[Any]] = [[None] * 3 for _ in document.events]
    for task, source, target, label in document.links():
        if task == EVENT_DCT:
            values[source][0] = label
        elif task == EVENT_TIME and not values[source][1]:
            time = (document.times or [])[target or 0]
            values[source][1:] = time.text, time.value
    return ["," + ",".join(map(cell, own)) for own in values]


class _Cells(dict[Any, str]):
    """Remembers the cells of values that recur."""

    def __missing__(self, values: tuple[Any, ...]) -> str:
        self[values] = ",".join(map(cell, values))
        return self[values]


class CsvWriter(Writer):
    def align(self, document: Document, first: Document) -> Document:
        """Fields that the first record lacks have no column, so they share the last, as JSON."""
        fields, columns = document.fields or {}, first.fields or {}
        aligned = {name: fields.get(name) for name in columns}
        aligned = beside(aligned, _OURS)
        overflow = {name: value for name, value in fields.items() if name not in columns}
        return replace(document, fields=aligned | {_OVERFLOW: overflow or None})

    def header(self, first: Document) -> str:
        temporal = _TEMPORAL_COLUMNS if self.relations else ()
        names = [*_COLUMNS, *temporal, *(first.fields or ())]
        return ",".join(name if name in _OURS else cell(name) for name in names) + "\r\n"

    def render_batch(self, batch: list[Document]) -> list[str]:
        rendered, cells = [], _Cells()
        for document, spans in zip(batch, sentence_spans(batch), strict=True):
            sentences = _sentence_cells(document, spans)
            name = cell(document.id)
            rest = "".join(["," + cell(value) for value in (document.fields or {}).values()])
            temporal = _temporal_cells(document) if self.relations else [""] * len(sentences)
            rows = [
                f"{name},{e.start},{e.end},{cells[e.text, e.label]},"
                f"{'' if e.score is None else e.score},"
                f"{cells[attributes_of(e)]},"
                f"{sentence}{dated}{rest}\r\n"
                for e, sentence, dated in zip(document.events, sentences, temporal, strict=True)
            ]
            rendered.append("".join(rows))
        return rendered
