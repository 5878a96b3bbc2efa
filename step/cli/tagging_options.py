"""The options that say what a command reads, how it is dated, and how it is tagged."""

import gc
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import click

from step.cli import options
from step.cli.messages import progress, say
from step.dates.stated import DATE_ORDERS, parse_date
from step.document import MAX_DOCUMENT_SIZE, MAX_SIZE_WITH_RELATIONS
from step.errors import StepError, UsageError
from step.formats.inputs import STDIN, gather
from step.formats.options import ReadOptions
from step.formats.source import Source
from step.jobs.destinations import InputFiles
from step.jobs.job import Job
from step.learn.progress import silent
from step.storage import shipped
from step.tagger import load

tagging_options = options.together(
    click.argument("inputs", metavar="[INPUT]...", nargs=-1),
    options.input_format,
    options.encoding,
    click.option("--text-field", metavar="NAME", help="The text's column or dotted path [text]."),
    click.option("--id-field", metavar="NAME", help="The id's column or dotted path [id]."),
    click.option("--date-field", metavar="NAME", help="The date's column or dotted path [date]."),
    click.option("--date", metavar="DATE", help="When undated inputs were written: YYYY-MM-DD."),
    click.option(
        "--date-order",
        type=click.Choice(DATE_ORDERS),
        help="Day or month first in 03/04/2020, where nothing else tells.",
    ),
    click.option(
        "--model", default="net", metavar="NAME|PATH", help="net (default), svm or a file."
    ),
    click.option("--relation-model", metavar="PATH", help="Your own model of temporal relations."),
    click.option("--keep-events", is_flag=True, help="Use the events that the input marks."),
    options.min_score,
    options.jobs(default=1),
)


@dataclass(frozen=True)
class Tagging(options.Group):
    """`relations` has no option here: a command offers its own, or always sets it."""

    inputs: tuple[str, ...] = ()
    format: str | None = None
    encoding: str | None = None
    text_field: str | None = None
    id_field: str | None = None
    date_field: str | None = None
    date: str | None = None
    date_order: str | None = None
    model: str = "net"
    relation_model: str | None = None
    keep_events: bool = False
    min_score: float | None = None
    jobs: int = 1
    relations: bool = False

    def __post_init__(self) -> None:
        if self.keep_events and self.min_score is not None:
            raise UsageError("--keep-events keeps every marked event; leave --min-score out")

    @property
    def paths(self) -> tuple[str, ...]:
        return self.inputs or (STDIN,)

    @property
    def finds_relations(self) -> bool:
        return self.relations or self.relation_model is not None

    @property
    def date_options(self) -> list[str]:
        """Those that were given."""
        given = {
            "--date": self.date,
            "--date-field": self.date_field,
            "--date-order": self.date_order,
        }
        return [name for name, value in given.items() if value is not None]

    @cached_property
    def reading(self) -> ReadOptions:
        try:
            date = None if self.date is None else parse_date(self.date, self.date_order)
        except StepError as error:
            raise UsageError(f"--date {error}") from None
        return ReadOptions(
            format=self.format,
            encoding=self.encoding,
            text_field=self.text_field,
            id_field=self.id_field,
            date_field=self.date_field,
            date_order=self.date_order,
            date=date,
            dated=self.finds_relations or bool(self.date_options),
            annotated=self.keep_events,
            warns_of_marks=True,
            max_size=MAX_SIZE_WITH_RELATIONS if self.finds_relations else MAX_DOCUMENT_SIZE,
        )

    @property
    def models(self) -> list[Path]:
        return [shipped.locate(each) for each in (self.model, self.relation_model) if each]

    def sources(self, skip: Path | None = None, **changes: Any) -> list[Source]:
        """The inputs, less those in the folder `skip`. `changes` are to their `ReadOptions`."""
        sources = gather(self.paths, replace(self.reading, **changes), skip)
        if not sources:
            raise StepError(f"there are no files in {self.paths[0]}; check the path")
        if STDIN in self.paths and sys.stdin.isatty():
            say("reading standard input; type some text, then Ctrl-D")
        return sources

    def files(self, sources: Sequence[Source]) -> InputFiles:
        """All that the run reads, and that no output may replace."""
        return InputFiles([*self.models, *(source.path for source in sources)])

    def job(self, shows_progress: bool = True) -> Job:
        """The readers give each document its date, so that one with a bad date stays undated."""
        relations: Any = self.relations
        if self.relation_model is not None:
            from step.relations.relater import load_relater

            relations = load_relater(self.relation_model)
        chosen = {name: getattr(self, name) for name in ("min_score", "date_order", "keep_events")}
        job = Job(
            load(self.model),
            chosen | {"relations": relations},
            report=lambda error: say(str(error)),
            jobs=self.jobs,
            progress=progress if shows_progress else silent,
        )
        # The model lives as long as the process, so the collector need not look at it again.
        gc.freeze()
        return job
