"""`step timeline`"""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import click

from step.cli.messages import say
from step.cli.tagging_options import Tagging, tagging_options
from step.errors import StepError, UsageError
from step.formats.csv.writer import CsvWriter
from step.jobs.destinations import ending_of
from step.jobs.streams import encoded, until_closed, writing
from step.timelines import listings, wording
from step.timelines.building import assemble
from step.timelines.entry import Timeline
from step.timelines.happenings import happenings
from step.timelines.selection import Selection


def _page(timeline: Timeline) -> Iterator[str]:
    from step.timelines.page import page

    return page(timeline)


_WRITERS = {
    "text": listings.text,
    "jsonl": listings.json_lines,
    "csv": listings.table,
    "html": _page,
}
_ENDINGS = {
    "": "text",
    ".txt": "text",
    ".jsonl": "jsonl",
    ".csv": "csv",
    ".html": "html",
    ".htm": "html",
}


def _format(name: str | None, path: Path | None) -> str:
    ending = ending_of(path)
    if not name and ending not in _ENDINGS:
        raise UsageError(f"the ending {ending} names no format of a timeline; give --format")
    return name or _ENDINGS[ending]


@click.command()
@click.option("-o", "--output", metavar="PATH", help="A file; by default standard output.")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(_WRITERS)),
    help="Of the output. By default as -o ends, else text.",
)
@click.option("--about", metavar="WORDS", help="Only entries whose sentences have all these.")
@click.option("--from", "start", metavar="DATE", help="Only from this day, YYYY-MM or YYYY on.")
@click.option("--to", "end", metavar="DATE", help="Only up to this day, month or year.")
@click.option("--status", metavar="A,B", help="Only ACTUAL, NEGATED, EXPECTED or UNCERTAIN ones.")
@tagging_options
def command(
    output: str | None,
    format_name: str | None,
    about: str | None,
    start: str | None,
    end: str | None,
    status: str | None,
    **given: Any,
) -> int:
    """Turn documents into one chronology: when, who did what, and whether it happened.

    Inputs are as for `step tag`. Each document is dated by its own date, else by --date.
    """
    tagging = Tagging.take(given | {"relations": True})
    selection = Selection.of(about, start, end, status, tagging.date_order)
    path = None if output in (None, "-") else Path(str(output))
    if path and (path.is_dir() or str(output).endswith(("/", os.sep))):
        raise UsageError(f"a timeline is one file, and {output} is a folder; name a file")
    name, sources = _format(format_name, path), tagging.sources()
    tagging.files(sources).protect(path)
    job = tagging.job()
    with until_closed(), writing(path) as write:
        timeline = assemble(job.map(happenings, job.read(sources)), selection)
        if path and path.is_file() and (job.cut_short or (job.failed and not timeline)):
            raise StepError(f"some input could not be read, so {path} is left as it was")
        write(encoded(CsvWriter.file_mark if path and name == "csv" else ""))
        pieces = _WRITERS[name](timeline)
        while some := list(islice(pieces, 2000)):
            write(encoded("".join(some)))
        say(wording.summary(timeline))
    return int(bool(job.failed))
