"""`step tag`"""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from step.cli.tagging_options import Tagging, tagging_options
from step.errors import UsageError, warn
from step.formats import registry
from step.formats.source import Source
from step.formats.writer import Writer
from step.jobs.destinations import Destination, is_folder, output_format
from step.jobs.files import Files
from step.jobs.folder import FolderOutput
from step.jobs.journal import Journal, digest
from step.jobs.output import Output
from step.jobs.streams import until_closed
from step.storage import shipped


def _destination(
    tagging: Tagging, output: str | None, name: str | None, resume: bool
) -> Destination:
    path = None if output in (None, "-") else Path(str(output))
    to_folder = path is not None and is_folder(str(output), tagging.paths, name)
    if resume and not to_folder:
        raise UsageError("--resume needs a folder to resume in; give -o FOLDER/")
    format = output_format(name, None if to_folder else path)
    return Destination(path, format, is_folder=to_folder, resume=resume)


def _warn_of_the_unused(tagging: Tagging, destination: Destination) -> None:
    format = destination.format
    if tagging.date_options and not (tagging.finds_relations or format.needs_date):
        warn(f"{tagging.date_options[0]} has no effect without --relations")
    if tagging.finds_relations and not format.shows_relations:
        warn(f"{format.name} has no place for times and relations; use jsonl, timeml or brat")
    if destination.path is None and format.configuration and not format.companion:
        warn(f"the configuration that {format.name} needs is written only with -o")


def _holds_many(sources: Sequence[Source], destination: Destination) -> bool:
    """Whether one output may hold several documents."""
    formats = map(registry.input_format, sources)
    is_shared = len(sources) > 1 and not destination.is_folder
    return is_shared or any(each.holds_many or each.may_hold_several for each in formats)


def _settings(tagging: Tagging, writer: Writer) -> str:
    """The options, the models and the release: all but the input that makes a difference."""
    from importlib.metadata import version

    options = replace(tagging, inputs=(), model="", relation_model=None, jobs=1, date=None)
    weights = sorted(shipped.weights("net").parent.iterdir()) if tagging.finds_relations else []
    values = options, tagging.reading.date, writer, version("step-events")
    return digest(*values, files=[*tagging.models, *weights])


@click.command()
@click.option("-o", "--output", metavar="PATH", help="A file, or a folder/ to mirror the inputs.")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(registry.WRITABLE)),
    help="Of the output. By default as -o ends, else text.",
)
@click.option("--resume", is_flag=True, help="Skip inputs that are done in the -o folder.")
@click.option("--relations", is_flag=True, help="Also find times and temporal relations.")
@tagging_options
def command(output: str | None, format_name: str | None, resume: bool, **given: Any) -> int:
    """Find the events in files, folders or standard input.

    Inputs may be plain text, web pages, Markdown, e-mail, Word, PDF, Excel, CSV, TSV, JSON Lines,
    TimeML, CoNLL or brat, and gzipped.
    """
    tagging = Tagging.take(given)
    destination = _destination(tagging, output, format_name, resume)
    format = destination.format
    sources = tagging.sources(
        skip=destination.path if destination.is_folder else None,
        dated=tagging.reading.dated or format.needs_date,
        keeps_byte_order_mark=format.companion is not None,
    )
    job = tagging.job(shows_progress=not destination.is_terminal)
    _warn_of_the_unused(tagging, destination)
    writer = format.writer(
        labels=job.tagger.card.labels,
        colour=destination.is_terminal and not os.environ.get("NO_COLOR"),
        many=_holds_many(sources, destination),
        relations=tagging.finds_relations,
    )
    files = Files(writer, destination, tagging.files(sources), Journal(destination.is_folder))
    with until_closed():
        if destination.is_folder:
            FolderOutput(job, files, _settings(tagging, writer)).write(sources)
        else:
            Output(job, files).write(sources)
    return int(bool(job.failed))
