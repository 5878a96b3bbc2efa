"""Read CSV and TSV, as programs and spreadsheets save them: a row a document."""

import csv
import io
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from step.formats import records, table
from step.formats.parts import Part
from step.formats.source import MAX_FILE_SIZE, Block, Pause, Source, decode

_DELIMITERS = ",\t;|"
_HEADER_SIZE = 1 << 16


class _Lines:
    """Lines that the csv module draws on, and that can be given back if a row proves broken.

    `row` has the lines taken for the row in hand, which ends when they hold `room` characters.
    """

    def __init__(self, source: Source) -> None:
        self._blocks = source.blocks()
        self.waiting: deque[str] = deque()
        self.row: list[str] = []
        self.room = 0

    def fill(self) -> Block | Pause | None:
        """Wait for more lines. None is the end of the input."""
        block = next(self._blocks, None)
        if isinstance(block, Block):
            self.waiting += io.StringIO(decode(block.data), newline="")
        return block

    def give_back(self, kept: int) -> None:
        self.waiting.extendleft(reversed(self.row[kept:]))
        del self.row[kept:]

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        while not self.waiting and self.fill():
            pass
        if not self.waiting or self.room <= 0:
            raise StopIteration
        self.row.append(line := self.waiting.popleft())
        self.room -= len(line)
        return line


def _readings(lines: _Lines, delimiters: str) -> list[tuple[list[str], str, int]]:
    """The next row by each delimiter, widest first: its cells, the delimiter, and its lines."""
    found = []
    for delimiter in delimiters:
        lines.row, lines.room = [], _HEADER_SIZE
        with suppress(StopIteration):
            found.append((next(csv.reader(lines, delimiter=delimiter)), delimiter, len(lines.row)))
        lines.give_back(0)
    return sorted(found, key=lambda reading: -len(reading[0]))


def _find_header(lines: _Lines, source: Source) -> tuple[int, str, list[str]] | None:
    """Take the lines up to the header's last: its number, the delimiter and the column names."""
    delimiters = "\t" + _DELIMITERS if source.suffix == ".tsv" else _DELIMITERS
    widest: dict[str, list[str]] = {delimiter: [] for delimiter in delimiters}
    number = titles = 0
    while titles < table.TITLE_ROWS and (readings := _readings(lines, delimiters)):
        for cells, delimiter, length in readings:
            if table.is_header(cells, table.width(widest[delimiter]), source):
                for _ in range(length):
                    lines.waiting.popleft()
                return number + length, delimiter, table.checked_names(cells, number + 1, source)
            widest[delimiter] = max(widest[delimiter], cells, key=table.width)
        lines.waiting.popleft()
        number, titles = number + 1, titles + bool(table.width(readings[0][0]))
    if titles:
        likeliest = max(widest.values(), key=table.width)
        raise source.problem(table.no_column(table.text_column(source), likeliest))
    return None


def _rows(lines: _Lines, delimiter: str, count: int, number: int) -> Iterator[table.Row | Pause]:
    """The rows of `count` columns that follow the line `number`.

    Many programs write TSV with no quoting at all. There a quote is just a quote, which shows when
    it never closes, or closes on another line that is a whole row as it stands.
    """
    reader = csv.reader(lines, delimiter=delimiter, strict=True)
    # A quote that opens before this line runs into what has already proved broken.
    broken_until = 0
    while lines.waiting or (block := lines.fill()):
        if not lines.waiting:
            if isinstance(block, Pause):
                yield block
            continue
        lines.row, lines.room = [], 1 if number + 1 < broken_until else MAX_FILE_SIZE
        try:
            cells: list[str] | None = next(reader)
        except csv.Error:
            cells = None
        row = lines.row
        if len(row) > 1 and delimiter == "\t" and 1 < count <= _fewest_cells(row[0], row[-1]):
            cells = None
        if cells is None:
            broken_until = max(broken_until, number + len(row))
            lines.give_back(1)
            cells = row[0].rstrip("\r\n").split("\t") if delimiter == "\t" else None
        yield number + 1, cells
        number += len(row)


def _fewest_cells(*lines: str) -> int:
    return 1 + min(line.count("\t") for line in lines)


def _runs(source: Source) -> Iterator[records.Run | Pause]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_SIZE))
    lines = _Lines(source)
    if header := _find_header(lines, source):
        number, delimiter, names = header
        yield from table.runs(_rows(lines, delimiter, len(names), number), names, source)


def cut(source: Source) -> Iterator[Part | Pause]:
    return records.cut(source, partial(_runs, source))
