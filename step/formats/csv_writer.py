"""Write CSV: a row an event, with its sentence and its record's other fields."""

import json
import re
from dataclasses import replace
from typing import Any

from step.document import ATTRIBUTES, EVENT_DCT, EVENT_TIME, Document
from step.formats import records
from step.formats.writer import Writer
from step.text.tokenizer import TOKENIZER

_COLUMNS = ("id", "start", "end", "text", "label", "score", *ATTRIBUTES, "sentence")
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


def _sentences(batch: list[Document]) -> list[list[str]]:
    """For each event of each document, the cell that holds its sentence."""
    found: list[list[str]] = [[] for _ in batch]
    for tokens in TOKENIZER.passages(batch):
        starts = tokens.starts[tokens.sentences[:-1]].tolist()
        ends = tokens.ends[tokens.sentences[1:] - 1].tolist()
        owners = tokens.document_of[tokens.sentences[:-1]].tolist()
        for owner, start, end in zip(owners, starts, ends, strict=True):
            document, cells, sentence = batch[owner], found[owner], ""
            while len(cells) < len(document.events) and document.events[len(cells)].start < end:
                sentence = sentence or cell(" ".join(document.text[start:end].split()))
                cells.append(sentence)
    return found


def _temporal_cells(document: Document) -> dict[int, str]:
    """By the id of each event: its relation to the time of writing, and its time expression."""
    values: dict[int, list[Any]] = {id(event): [None] * 3 for event in document.events}
    for relation in document.relations or []:
        own, target = values[id(relation.source)], relation.target
        if relation.task == EVENT_DCT:
            own[0] = relation.label
        elif relation.task == EVENT_TIME and target and not own[1]:
            own[1:] = target.text, getattr(target, "value", None)
    return {key: "," + ",".join(map(cell, own)) for key, own in values.items()}


class _Cells(dict[Any, str]):
    """Remembers the cells of values that recur."""

    def __missing__(self, values: tuple[Any, ...]) -> str:
        self[values] = ",".join(map(cell, values))
        return self[values]


class CsvWriter(Writer):
    suffix = ".csv"

    def align(self, document: Document, first: Document) -> Document:
        """Fields that the first record lacks have no column, so they share the last, as JSON."""
        fields, columns = document.fields or {}, first.fields or {}
        aligned = {name: fields.get(name) for name in columns}
        aligned = records.beside(aligned, _OURS)
        overflow = {name: value for name, value in fields.items() if name not in columns}
        return replace(document, fields=aligned | {_OVERFLOW: overflow or None})

    def header(self, first: Document) -> str:
        temporal = _TEMPORAL_COLUMNS if self.relations else ()
        names = [*_COLUMNS, *temporal, *(first.fields or ())]
        return ",".join(name if name in _OURS else cell(name) for name in names) + "\r\n"

    def render_batch(self, batch: list[Document]) -> list[str]:
        rendered, cells = [], _Cells()
        for document, sentences in zip(batch, _sentences(batch), strict=True):
            name = cell(document.id)
            rest = "".join(["," + cell(value) for value in (document.fields or {}).values()])
            temporal = _temporal_cells(document) if self.relations else {}
            rows = [
                f"{name},{e.start},{e.end},{cells[e.text, e.label]},"
                f"{'' if e.score is None else e.score},"
                f"{cells[e.tense, e.aspect, e.polarity, e.modality]},"
                f"{sentence}{temporal.get(id(e), '')}{rest}\r\n"
                for e, sentence in zip(document.events, sentences, strict=True)
            ]
            rendered.append("".join(rows))
        return rendered
