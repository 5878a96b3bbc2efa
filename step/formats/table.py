"""What CSV and spreadsheets share: a header, perhaps under a title, and then a record a row."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from step.errors import StepError
from step.formats.records import DATE_FIELDS, Placed, Run
from step.formats.source import BLOCK_SIZE, Pause, Source

TITLE_ROWS = 30

Row = tuple[int | str, list[Any] | None]
"""A row's place, and its cells; None if its quotes are broken."""

_NOT_A_NAME = re.compile(r"[-+\d.,/: ]+|(?s:.*\s\S*[.!?])|(?:\S+\s+){6}(?s:.*)")
_ROW_COST = 32


def text_column(source: Source) -> str:
    return source.options.text_field or "text"


def column_names(cells: Sequence[str], source: Source) -> list[str]:
    """Distinct column names. Those that options ask for match in any case."""
    options = source.options
    asked = (text_column(source), options.id_field or "id", options.date_field or "")
    exact = [cell.strip() for cell in cells]
    while exact and not exact[-1]:
        exact.pop()
    loose = {name.strip().casefold(): name for name in asked if name and name not in exact}
    names: dict[str, None] = {}
    for place, cell in enumerate(exact, 1):
        name = loose.get(cell.casefold(), cell) or f"column_{place}"
        while name in names:
            name += f"_{place}"
        names[name] = None
    return list(names)


def width(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def is_header(cells: Sequence[str], widest_above: int, source: Source) -> bool:
    """A row that names the text column, unless it is data that happens to hold that word.

    Under a row as wide as itself, it must hold names only: no number and no sentence.
    """
    if text_column(source) not in column_names(cells, source):
        return False
    return width(cells) > widest_above or not any(
        _NOT_A_NAME.fullmatch(cell.strip()) for cell in cells
    )


def no_column(name: str, cells: Sequence[str], option: str = "--text-field") -> str:
    present = ", ".join(f"{cell.strip()!r:.40}" for cell in cells[:20] if cell.strip())
    return f"no column {name!r} among {present}; name the right one with {option}"


def checked_names(cells: Sequence[str], place: int | str, source: Source) -> list[str]:
    """A header's column names, if it has all that the options ask for."""
    names, options, wanted = column_names(cells, source), source.options, text_column(source)
    if sum(cell.strip() == wanted for cell in cells) > 1:
        raise source.problem(f"two columns are named {wanted!r}; rename one", place)
    if options.id_field and options.id_field not in names:
        raise source.problem(no_column(options.id_field, cells, "--id-field"))
    if options.date_field and {options.date_field, *DATE_FIELDS}.isdisjoint(names):
        raise source.problem(no_column(options.date_field, cells, "--date-field"))
    return names


def _records(rows: list[Row], names: list[str], text_at: int) -> Iterator[Placed]:
    count = len(names)
    for place, cells in rows:
        if cells is None:
            yield place, StepError('this row\'s quotes do not pair up; write one in a cell as ""')
        elif not any(map(str.strip, cells)):
            continue
        elif len(cells) <= text_at or any(map(str.strip, cells[count:])):
            problem = f"this row has {len(cells)} cells under {count} columns"
            yield place, StepError(f"{problem}; put quotes around text that holds the delimiter")
        else:
            yield place, dict(zip(names, cells + [""] * (count - len(cells)), strict=False))


def runs(rows: Iterable[Row | Pause], names: list[str], source: Source) -> Iterator[Run | Pause]:
    """The rows under a header, a block at a time."""
    text_at, size = names.index(text_column(source)), 0
    block: list[Row] = []
    for row in rows:
        if not isinstance(row, Pause):
            block.append(row)
            size += _ROW_COST + sum(map(len, row[1] or ()))
            if size < BLOCK_SIZE:
                continue
        yield Run(size, partial(_records, block, names, text_at))
        block, size = [], 0
        if isinstance(row, Pause):
            yield row
    yield Run(size, partial(_records, block, names, text_at))
