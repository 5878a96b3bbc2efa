"""Bring what a job tags to its destination."""

import warnings
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import TypeVar

from step.document import Document
from step.errors import StepError, warn
from step.formats import registry
from step.formats.parts import Part
from step.formats.source import Pause, Source
from step.formats.writer import Terms
from step.jobs.files import Files
from step.jobs.job import Finish, Job
from step.jobs.rendering import Piece, render
from step.jobs.streams import encoded

T = TypeVar("T")


def _first_fields(part: Part) -> tuple[str, ...] | None:
    """Those of the part's first document. Whoever reads the part to tag it reports its faults."""
    with suppress(StepError), warnings.catch_warnings(action="ignore"):
        for item in registry.items(part):
            if isinstance(item, Document):
                return tuple(item.fields or ())
    return None


def _with_fields(parts: Iterable[Part | Pause], is_folder: bool) -> Iterator[Part | Pause]:
    """Tell each part the columns of the output that it goes to, unless it is all of that."""
    source, fields = None, None
    for part in parts:
        if isinstance(part, Part) and not (is_folder and part.is_whole):
            if fields is None or (is_folder and part.source is not source):
                source, fields = part.source, _first_fields(part)
            part = part._replace(fields=fields)
        yield part


@dataclass
class Output:
    """Everything to one file, or to standard output."""

    job: Job
    files: Files
    _terms: Terms = field(default_factory=set, init=False)

    def _results(
        self, finish: Finish[tuple[list[tuple[int, T]], Terms]], parts: Iterable[Part | Pause]
    ) -> Generator[tuple[Source, T], None, None]:
        """What `finish` makes of the parts, each with the source that it begins in."""
        destination = self.files.destination
        if destination.format.has_columns:
            parts = _with_fields(parts, destination.is_folder)
        with closing(self.job.map_parts(finish, parts)) as tasks:
            for task, (results, terms) in tasks:
                self._terms |= terms
                yield from ((task[place].source, result) for place, result in results)

    def _write(self, sources: Sequence[Source]) -> bool:
        """Says whether the destination now holds anything."""
        job, writer, destination = self.job, self.files.writer, self.files.destination
        path, one_document = destination.path, destination.format.one_document
        if one_document and len(sources) > 1:
            raise destination.one_document_only()
        self.files.inputs.protect(path)
        finish = partial(render, writer, destination)
        with closing(self._results(finish, job.read(sources))) as placed:
            pieces = map(itemgetter(1), placed)
            first = next(pieces, None)
            if first is None and (job.failed or one_document):
                return False
            if one_document and next(pieces, None):
                raise destination.one_document_only()
            first = first or Piece(encoded(writer.header(writer.align(Document(""), ()))), b"")
            is_old = path is not None and path.is_file()
            if self.files.write(
                path, chain([first], pieces), lambda: is_old and any(job.cut_short)
            ):
                return True
        warn(f"{path} is left as it was, as an input broke off; give a new name to keep the rest")
        return False

    def write(self, sources: Sequence[Source]) -> None:
        with closing(self.files.journal):
            wrote = self._write(sources)
        if wrote and (path := self.files.destination.configuration):
            self.files.write_configuration(path, self._terms)
