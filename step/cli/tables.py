"""Print results as tables, JSON or CSV."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
from tabulate import tabulate

from step.cli import options
from step.errors import UsageError
from step.formats.csv_writer import cell
from step.jobs.streams import to_stdout, writing
from step.terminal import for_terminal

Rows = Sequence[dict[str, Any]]


def _shown(value: Any) -> Any:
    return for_terminal(value) if isinstance(value, str) else value


def table(rows: Rows) -> str:
    """Columns that are empty throughout are left out."""
    names = list(dict.fromkeys(n for row in rows for n, value in row.items() if value is not None))
    cells = [[_shown(row.get(name)) for name in names] for row in rows]
    return tabulate(cells, list(map(for_terminal, names)), floatfmt=".3f") + "\n"


def show(*blocks: str) -> None:
    to_stdout("\n".join(blocks))


def as_json(value: Any) -> str:
    return json.dumps(value, indent=2) + "\n"


def as_csv(rows: Rows) -> str:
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
class Presenter:
    """Checks at once, before a long study, that its result can be shown as was asked."""

    as_json: bool
    as_csv: bool
    plot: str | None
    output: str | None = None

    def __post_init__(self) -> None:
        if self.as_json and self.as_csv:
            raise UsageError("give --json or --csv, not both")
        if self.output and Path(self.output).suffix not in (".json", ".csv"):
            raise UsageError(f"cannot tell the format of {self.output}; end it in .json or .csv")
        if self.plot:
            from step.studies.plots import new_figure

            new_figure(self.plot)

    def present(self, result: Any, heading: str) -> None:
        texts = {".json": as_json(result.to_dict()), ".csv": as_csv(result.rows())}
        if self.as_json or self.as_csv:
            show(texts[".json" if self.as_json else ".csv"])
        else:
            show(heading + "\n", table(result.rows()))
        if self.output:
            with writing(Path(self.output)) as write:
                write(texts[Path(self.output).suffix])
        if self.plot:
            from step.studies.plots import plot

            plot(result, self.plot)
