"""Print results as tables, JSON or CSV."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
from tabulate import tabulate

from step.cli import options
from step.errors import UsageError
from step.formats.csv.writer import CsvWriter, cell
from step.formats.jsonl.writer import to_json
from step.jobs.streams import encoded, to_stdout, writing
from step.text.terminal import for_terminal

Rows = Sequence[dict[str, Any]]


def _shown(value: Any) -> Any:
    return for_terminal(value) if isinstance(value, str) else value


def table(rows: Rows) -> str:
    """Columns that are empty throughout are left out."""
    names = list(dict.fromkeys(n for row in rows for n, value in row.items() if value is not None))
    cells = [[_shown(row.get(name)) for name in names] for row in rows]
    return tabulate(cells, list(map(for_terminal, names)), floatfmt=".3f") + "\n"


def _json(value: Any) -> str:
    return to_json(value, indent=2) + "\n"


def _csv(rows: Rows) -> str:
    names = list(dict.fromkeys(name for row in rows for name in row))
    lines: list[list[Any]] = [names, *([row.get(name) for name in names] for row in rows)]
    return "".join(",".join(map(cell, line)) + "\r\n" for line in lines)


output_options = options.together(
    options.json,
    click.option("--csv", "as_csv", is_flag=True, help="Print CSV, not a table."),
    click.option("--plot", metavar="FILE", help="Draw the result: .png, .svg or .pdf."),
)
report = click.option("-o", "--output", metavar="FILE", help="Also write it: .json or .csv.")


@dataclass(frozen=True)
class Presenter(options.Group):
    """Checks at once, before a long study, that its result can be shown as was asked."""

    as_json: bool = False
    as_csv: bool = False
    plot: str | None = None
    output: str | None = None

    def __post_init__(self) -> None:
        if self.as_json and self.as_csv:
            raise UsageError("give --json or --csv, not both")
        if self.output and Path(self.output).suffix not in (".json", ".csv"):
            raise UsageError(f"cannot tell the format of {self.output}; end it in .json or .csv")
        if self.plot:
            from step.studies.plots import new_figure

            new_figure(self.plot)

    def show(self, data: Any, blocks: Sequence[str], rows: Rows = ()) -> None:
        """One result as plain data for JSON, as blocks of text for people, and as rows for CSV."""
        texts = {".json": _json(data), ".csv": _csv(rows), "": "\n".join(blocks)}
        to_stdout(encoded(texts[".json" if self.as_json else ".csv" if self.as_csv else ""]))
        if self.output:
            ending = Path(self.output).suffix
            with writing(Path(self.output)) as write:
                write(encoded(CsvWriter.file_mark * (ending == ".csv") + texts[ending]))

    def show_study(self, result: Any, heading: str) -> None:
        self.show(result.to_dict(), [heading + "\n", table(result.rows())], result.rows())
        if self.plot:
            from step.studies.plots import plot

            plot(result, self.plot)
