"""`step tag`"""

import gc
import os
import sys
from pathlib import Path
from typing import Any

import click

from step.cli import options
from step.cli.messages import progress, say
from step.errors import StepError, UsageError
from step.formats import registry
from step.formats.inputs import STDIN, gather
from step.formats.source import ReadOptions
from step.jobs.destinations import Destination, InputFiles, is_folder, output_format
from step.jobs.job import Job
from step.jobs.output import Output
from step.tagger import load
from step.text.dates import parse_date


def _tagging_options(
    min_score: float | None, relations: bool, relation_model: str | None, date: str | None
) -> dict[str, Any]:
    try:
        chosen = {"min_score": min_score, "relations": relations, "date": date and parse_date(date)}
    except StepError as error:
        raise UsageError(f"--date {error}") from None
    if relation_model:
        from step.relations.relater import load_relater

        chosen["relations"] = load_relater(relation_model)  # type: ignore[assignment]
    return chosen


@click.command()
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("--model", default="net", metavar="NAME|PATH", help="net (default), svm or a file.")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(registry.WRITABLE)),
    help="Of the output. By default as -o ends, else text.",
)
@click.option("-o", "--output", metavar="PATH", help="A file, or a folder/ to mirror the inputs.")
@click.option("--resume", is_flag=True, help="Skip inputs that are done in the -o folder.")
@options.input_format
@options.encoding
@click.option("--text-field", metavar="NAME", help="The field or column with the text [text].")
@click.option("--id-field", metavar="NAME", help="The field or column with the id [id].")
@options.min_score
@options.jobs(default=1)
@click.option("--relations", is_flag=True, help="Also find times and temporal relations.")
@click.option("--relation-model", metavar="PATH", help="Your own model for --relations.")
@click.option("--date", metavar="DATE", help="When undated inputs were written: YYYY-MM-DD.")
@click.option("--date-field", metavar="NAME", help="The field or column with each one's date.")
def command(
    inputs: tuple[str, ...],
    model: str,
    format_name: str | None,
    output: str | None,
    resume: bool,
    min_score: float | None,
    jobs: int,
    relations: bool,
    relation_model: str | None,
    date: str | None,
    **reading: Any,
) -> int:
    """Find the events in files, folders or standard input.

    Inputs may be plain text, JSON Lines, CSV, TSV, TimeML, CoNLL or CoNLL-U, and gzipped.
    """
    inputs, path = inputs or (STDIN,), None if output in (None, "-") else Path(str(output))
    to_folder = path is not None and is_folder(str(output), inputs, format_name)
    if resume and not to_folder:
        raise UsageError("--resume needs a folder to resume in; give -o FOLDER/")
    format = output_format(format_name, None if to_folder else path)
    destination = Destination(path, format, is_folder=to_folder, resume=resume)
    tagging, tagger = _tagging_options(min_score, relations, relation_model, date), load(model)
    if STDIN in inputs and sys.stdin.isatty():
        say("reading standard input; type some text, then Ctrl-D")
    sources = gather(inputs, ReadOptions(**reading), path if to_folder else None)
    if not sources:
        raise StepError(f"there are no files in {inputs[0]}; check the path")
    many = len(sources) > 1 and not to_folder
    many = many or any(registry.input_format(source).holds_many for source in sources)
    colour = destination.is_terminal and not os.environ.get("NO_COLOR")
    assert format.writer is not None
    writer = format.writer(
        labels=tagger.card.labels, colour=colour, many=many, relations=bool(tagging["relations"])
    )
    read = InputFiles([model, *(source.path for source in sources)])
    job = Job(tagger, tagging, report=lambda error: say(str(error)), jobs=jobs)
    if not destination.is_terminal:
        job.progress = progress
    # Batches make many objects that all die together, so frequent collections find nothing.
    gc.freeze()
    gc.set_threshold(200_000)
    try:
        Output(job, writer, destination, read).write(sources)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return int(job.failures > 0)
