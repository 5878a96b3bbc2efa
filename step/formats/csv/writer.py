"""Write CSV: a row an event, with its sentence and its record's other fields."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any

from step.document import EVENT_FIELDS, Document, Time, attributes_of, beside
from step.errors import warn
from step.formats.jsonl.writer import to_json
from step.formats.readings import READING_COLUMNS, reading
from step.formats.source import BYTE_ORDER_MARK
from step.formats.writer import Writer
from step.text.outline import sentence_spans
from step.text.terminal import one_line

MAX_FIELD, MAX_FIELDS = 1000, 10_000
"""Characters of one field of the input, and of all, that each of its rows may repeat."""

_COLUMNS = ("id", *EVENT_FIELDS, "sentence")
_LINK_COLUMNS = ("relation_to_writing", "time", "time_value")
_RELATION_COLUMNS = (*_LINK_COLUMNS, *READING_COLUMNS, "date")
_OVERFLOW = "other_fields"
_OURS = frozenset([*_COLUMNS, *_LINK_COLUMNS, _OVERFLOW])
_OURS_WITH_RELATIONS = _OURS | {*_RELATION_COLUMNS}
_FORMULA = re.compile(r"(?![-+]\d+(\.\d+)?\Z)(\s*[-=+@\uff1d]|[\t\r])")


def cell(value: Any) -> str:
    """A quoted cell. Text that a spreadsheet would run as a formula gets an apostrophe first."""
    if value is None:
        return ""
    if not isinstance(value, str):
        value = to_json(value, ensure_ascii=False)
    if value.isalnum() or not value:
        return str(value)
    guard = "'" if _FORMULA.match(value) else ""
    return '"' + guard + value.replace('"', '""') + '"'


def _sentence_cells(document: Document, spans: list[tuple[int, int]]) -> Iterator[str]:
    """For each event, the cell that holds its sentence."""
    rest, end, sentence = iter(spans), 0, ""
    for event in document.events:
        if event.start >= end:
            start, end = next((span for span in rest if span[1] > event.start), (0, 0))
            sentence = cell(one_line(document.text[start:end]))
        yield sentence


def _relation_cells(document: Document) -> list[str]:
    """For each event, its `_RELATION_COLUMNS`. Its time is the one that dates it, if any does."""
    to_writing = {id(r.source): r.label for r in document.relations or [] if r.target is None}
    links = reversed(document.relations or [])
    times = {id(link.source): link.target for link in links if isinstance(link.target, Time)}
    rows = []
    for event in document.events:
        time = event.when.time if event.when else times.get(id(event))
        linked = to_writing.get(id(event)), time and time.text, time and time.value
        rows.append("," + ",".join(map(cell, [*linked, *reading(event).values(), document.date])))
    return rows


class _Cells(dict[Any, str]):
    """Remembers the cells of values that recur."""

    def __missing__(self, values: tuple[Any, ...]) -> str:
        self[values] = ",".join(map(cell, values))
        return self[values]


def _short_id(name: Any) -> Any:
    if len(str(name)) <= MAX_FIELD:
        return name
    warn(f"CSV repeats an id on every row, so one is cut at {MAX_FIELD} characters")
    return str(name)[:MAX_FIELD]


def _short(fields: dict[str, Any]) -> dict[str, Any]:
    """The fields that are short enough to stand on every row, the shortest having first claim."""
    sizes = {name: len(name) + len(str(value)) for name, value in fields.items()}
    if sum(sizes.values()) <= MAX_FIELD:
        return fields
    kept, room = dict(fields), MAX_FIELDS
    for name in sorted(sizes, key=sizes.__getitem__):
        room -= sizes[name]
        if room < 0 or sizes[name] - len(name) > MAX_FIELD:
            del kept[name]
            warn(f"where {name!r:.40} is too long to repeat on every row it is left out; use jsonl")
    return kept


class CsvWriter(Writer):
    # Without it, Excel takes the file for its own country's encoding.
    file_mark = BYTE_ORDER_MARK

    def align(self, document: Document, fields: Sequence[str]) -> Document:
        """Fields that the first record lacks have no column, so they share the last, as JSON."""
        own = _short(document.fields or {})
        aligned = {name: own.get(name) for name in fields}
        overflow = {name: value for name, value in own.items() if name not in aligned}
        if self.relations and "date" in aligned:
            aligned = {"input_date": aligned.pop("date")} | beside(aligned, ["input_date"])
        ours = _OURS_WITH_RELATIONS if self.relations else _OURS
        return replace(document, fields=beside(aligned, ours) | {_OVERFLOW: overflow or None})

    def header(self, first: Document) -> str:
        ours = [*_COLUMNS, *(_RELATION_COLUMNS if self.relations else ())]
        theirs = [name if name == _OVERFLOW else cell(name) for name in first.fields or ()]
        return ",".join(ours + theirs) + "\r\n"

    def _rows(
        self, document: Document, spans: list[tuple[int, int]], cells: _Cells
    ) -> Iterator[str]:
        name = cell(_short_id(document.id))
        rest = "".join(["," + cell(value) for value in (document.fields or {}).values()])
        related = _relation_cells(document) if self.relations else repeat("")
        sentences = _sentence_cells(document, spans)
        for e, sentence, own in zip(document.events, sentences, related, strict=False):
            yield (
                f"{name},{e.start},{e.end},{cells[e.text, e.label]},"
                f"{'' if e.score is None else e.score},"
                f"{cells[attributes_of(e)]},"
                f"{sentence}{own}{rest}\r\n"
            )

    def render_batch(self, batch: list[Document]) -> Iterable[Iterable[str]]:
        return map(self._rows, batch, sentence_spans(batch), repeat(_Cells()))
