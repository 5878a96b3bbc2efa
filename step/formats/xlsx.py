"""Read an Excel file as a table: a row a document, from every sheet that has the text column."""

import datetime
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from step.errors import warn
from step.formats import office, records, table
from step.formats.parts import Part
from step.formats.source import Pause, Source


def _text(cell: Any) -> str:
    """A cell as CSV would hold it, with dates in ISO form."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell)


def _sheets(source: Source) -> dict[str, Any]:
    """Those that are neither hidden nor empty."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with office.opened(source, ".xlsx") as file:
        book = CalamineWorkbook.from_filelike(file)
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
    return {name: sheet for name, sheet in sheets.items() if sheet.start}


def _rows(sheet: Any, prefix: str) -> Iterator[tuple[str, list[str]]]:
    for number, row in enumerate(sheet.iter_rows(), 1):
        if row.count("") < len(row):
            yield f"{prefix}{number}", list(map(_text, row))


def _runs(sheets: dict[str, Any], source: Source) -> Iterator[records.Run | Pause]:
    passed_over: dict[str, list[str]] = {}
    for name, sheet in sheets.items():
        rows, widest = _rows(sheet, f"{name}:" if len(sheets) > 1 else ""), [""]
        for place, cells in islice(rows, table.TITLE_ROWS):
            if table.is_header(cells, table.width(widest), source):
                names = table.checked_names(cells, place, source)
                # No delimiter can be at fault here, so a cell with no heading is kept.
                unnamed = map("column_{}".format, range(len(names) + 1, len(cells) + 1))
                yield from table.runs(rows, [*names, *unnamed], source)
                break
            widest = max(widest, cells, key=table.width)
        else:
            passed_over[name] = widest
    wanted = table.text_column(source)
    if passed_over and len(passed_over) == len(sheets):
        raise source.problem(table.no_column(wanted, max(passed_over.values(), key=table.width)))
    if passed_over:
        warn(f"{source.name}: sheets with no column {wanted!r} are not read: {list(passed_over)}")


def cut(source: Source) -> Iterator[Part | Pause]:
    return records.cut(source, partial(_runs, _sheets(source), source))
