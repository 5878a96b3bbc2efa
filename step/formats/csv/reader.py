"""Read CSV and TSV, as programs and spreadsheets save them: a row a document."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import islice

from step.document import MAX_DOCUMENT_SIZE
from step.errors import StepError
from step.formats import records
from step.formats.source import Item, Source

_DELIMITERS = ",\t;|"
_TITLE_ROWS = 20


class _Lines:
    """Lines that the csv module draws on, and that can be given back if a row proves broken."""

    def __init__(self, source: Source) -> None:
        self._fresh = (line for line in source.lines() if isinstance(line, str))
        self.waiting = deque(islice(self._fresh, _TITLE_ROWS))
        self.row: list[str] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        self.row.append(self.waiting.popleft() if self.waiting else next(self._fresh))
        return self.row[-1]


def _names(cells: list[str], source: Source) -> list[str]:
    """Distinct column names. Those that options ask for match in any case."""
    options = source.options
    asked = (options.text_field or "text", options.id_field or "id", options.date_field or "")
    exact = [cell.strip() for cell in cells]
    loose = {name.strip().casefold(): name for name in asked if name and name not in exact}
    names: dict[str, None] = {}
    for place, cell in enumerate(exact, 1):
        name = loose.get(cell.casefold(), cell) or f"column_{place}"
        while name in names:
            name += f"_{place}"
        names[name] = None
    return list(names)


def _find_header(lines: list[str], source: Source) -> tuple[int, str, list[str]]:
    """The first line that names the text field: its number, delimiter and column names."""
    wanted = source.options.text_field or "text"
    delimiters = "\t" + _DELIMITERS if source.suffix == ".tsv" else _DELIMITERS
    for number, line in enumerate(lines, 1):
        readings = [(mark, next(csv.reader([line], delimiter=mark))) for mark in delimiters]
        for delimiter, cells in sorted(readings, key=lambda reading: -len(reading[1])):
            names = _names(cells, source)
            if wanted in names:
                if sum(cell.strip() == wanted for cell in cells) > 1:
                    raise source.problem(f"two columns are named {wanted!r}; rename one", number)
                while not cells[len(names) - 1].strip():
                    names.pop()
                return number, delimiter, names
    start = "".join(lines).strip().splitlines()[0]
    raise source.problem(f"no column {wanted!r} in {start!r:.120}; name one with --text-field")


def _rows(lines: _Lines, delimiter: str, number: int) -> Iterator[tuple[int, list[str] | None]]:
    """Each row with the number of its first line. None stands for one with broken quotes."""
    reader = csv.reader(lines, delimiter=delimiter, strict=True)
    while True:
        lines.row = []
        try:
            cells: list[str] | None = next(reader)
        except StopIteration:
            return
        except csv.Error:
            lines.waiting.extendleft(reversed(lines.row[1:]))
            del lines.row[1:]
            # Many programs write TSV with no quoting at all, so there a quote is just a quote.
            cells = lines.row[0].rstrip("\r\n").split("\t") if delimiter == "\t" else None
        yield number + 1, cells
        number += len(lines.row)


def _record(cells: list[str] | None, names: list[str], text_field: str) -> dict[str, str]:
    if cells is None:
        raise StepError('this row\'s quotes do not pair up; write a quote in a cell as ""')
    records.check_decoded("".join(cells))
    if any(map(str.strip, cells[len(names) :])) or len(cells) <= names.index(text_field):
        raise StepError(
            f"this row has {len(cells)} cells under {len(names)} columns; "
            "put quotes around text that holds the delimiter"
        )
    return dict(zip(names, cells + [""] * (len(names) - len(cells)), strict=False))


def read(source: Source) -> Iterator[Item]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT_SIZE))
    lines = _Lines(source)
    if all(map(str.isspace, lines.waiting)):
        return
    header, delimiter, names = _find_header(list(lines.waiting), source)
    for _ in range(header):
        lines.waiting.popleft()
    for number, cells in _rows(lines, delimiter, header):
        if cells is None or any(map(str.strip, cells)):
            try:
                record = _record(cells, names, source.options.text_field or "text")
                yield records.to_document(record, source, number)
            except StepError as error:
                yield source.problem(str(error), number)
