"""Write what a job tags to its destination, each file whole or not at all."""

import os
import warnings
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path

from step.document import Document
from step.errors import StepError, UsageError, warn
from step.formats import registry
from step.formats.parts import Part
from step.formats.source import Pause, Source
from step.formats.writer import Terms, Writer
from step.jobs.destinations import Destination, InputFiles
from step.jobs.job import Job
from step.jobs.journal import Journal, digest
from step.jobs.rendering import Piece, render
from step.jobs.streams import encoded, writing


class _Unfinished(Exception):
    """An output is dropped because its input broke off."""


def _first_fields(part: Part) -> tuple[str, ...] | None:
    """Those of the part's first document. Whoever reads the part to tag it reports its faults."""
    with suppress(StepError), warnings.catch_warnings(action="ignore"):
        for item in registry.items(part):
            if isinstance(item, Document):
                return tuple(item.fields or ())
    return None


@dataclass
class Output:
    """`settings` names all but the input that the output depends on, for `--resume` to compare."""

    job: Job
    writer: Writer
    destination: Destination
    inputs: InputFiles
    settings: str = ""
    _terms: Terms = field(default_factory=set, init=False)

    @cached_property
    def _journal(self) -> Journal:
        return Journal(creates=self.destination.is_folder)

    def _with_fields(self, parts: Iterable[Part | Pause]) -> Iterator[Part | Pause]:
        """Tell each part the columns of the output that it goes to, unless it is all of that."""
        is_folder, source, fields = self.destination.is_folder, None, None
        for part in parts:
            if isinstance(part, Part) and not (is_folder and part.is_whole):
                if fields is None or (is_folder and part.source is not source):
                    source, fields = part.source, _first_fields(part)
                part = part._replace(fields=fields)
            yield part

    def _pieces(self, parts: Iterable[Part | Pause]) -> Generator[tuple[Source, Piece], None, None]:
        format = self.destination.format
        parts = self._with_fields(parts) if format.has_columns else parts
        finish = partial(render, self.writer, format, not self.destination.is_folder)
        with closing(self.job.map_parts(finish, parts)) as tasks:
            for task, (pieces, terms) in tasks:
                self._terms |= terms
                yield from ((task[place].source, piece) for place, piece in pieces)

    def _write_companion(self, path: Path, text: bytes) -> None:
        """The text that an output's offsets point into. Only one that we wrote is replaced."""
        if path.exists():
            if (old := path.read_bytes()) == text:
                return
            self.inputs.protect(path)
            if self._journal.entry(path) != digest(old):
                name = self.destination.format.name
                raise UsageError(f"{name}'s text would replace {path}; move it, or write elsewhere")
        with writing(path) as write:
            write(text)
        self._journal.note(path, digest(text))

    def _write_file(
        self, path: Path | None, pieces: Iterable[Piece], needs: Sequence[Source]
    ) -> bool:
        """Says whether the file was written, as it is not if one of `needs` is cut short."""
        writer, format = self.writer, self.destination.format
        with suppress(_Unfinished), writing(path, trusted=format.escapes_controls) as write:
            for count, piece in enumerate(pieces):
                if path and format.companion and piece.text is not None:
                    self._write_companion(path.with_suffix(format.companion), piece.text)
                mark = writer.file_mark if path else ""
                write(encoded(writer.separator) if count else encoded(mark) + piece.header)
                write(piece.body)
            if not self.job.cut_short.isdisjoint(needs):
                raise _Unfinished
            write(encoded(writer.footer()))
            if path and not self.destination.is_folder:
                self._journal.note(path, None)
            return True
        return False

    def _write_one(self, sources: Sequence[Source]) -> bool:
        """Everything to one file or to standard output. Says whether anything was written."""
        path, writer = self.destination.path, self.writer
        with closing(self._pieces(self.job.read(sources))) as placed:
            pieces = map(itemgetter(1), placed)
            first = next(pieces, None)
            if first is None and (self.job.failed or self.destination.format.one_document):
                return False
            if self.destination.format.one_document and next(pieces, None):
                raise self.destination.one_document_only()
            first = first or Piece(encoded(writer.header(writer.align(Document(""), ()))), b"")
            is_old = path is not None and path.is_file()
            if self._write_file(path, chain([first], pieces), sources if is_old else ()):
                return True
        warn(f"{path} is left as it was, as an input broke off; give a new name to keep the rest")
        return False

    def _mirror(self, source: Source, target: Path, pieces: Iterator[Piece], origin: str) -> None:
        """One source's files in the folder. They count as done only if nothing in it failed."""
        _, earlier = self._journal.entry(target) or (None, 0)
        self._journal.note(target, None)
        each_alone, count = self.destination.format.one_document, 0
        files = ([piece] for piece in pieces) if each_alone else [pieces]
        needs = [] if each_alone else [source]
        for count, own in enumerate(files, 1):
            if (path := self.destination.file(source, target, count)) is not target:
                self.inputs.protect(path)
            self._write_file(path, own, needs)
        if source not in self.job.failed:
            self._journal.note(target, [origin, count])
        if earlier > count and (stale := self.destination.file(source, target, count + 1)).exists():
            warn(f"{stale} and the files after it are from an earlier run; delete them")

    def _origin(self, source: Source) -> str:
        """A name for all that a source's output is made from."""
        files = registry.files_of(source) if source.is_file else []
        return digest(self.settings, source.id, files=files)

    def _is_done(self, source: Source, target: Path, origin: str) -> bool:
        noted, count = self._journal.entry(target) or (None, 0)
        files = [self.destination.file(source, target, n) for n in range(1, count + 1)]
        if ending := self.destination.format.companion:
            files += [file.with_suffix(ending) for file in files]
        return noted == origin and source.is_file and all(map(os.path.isfile, files))

    def _write_folder(self, sources: Sequence[Source]) -> bool:
        """Each source to files of its own. Says whether the folder holds any."""
        targets, origins = self.destination.targets(sources), {}
        for target in targets.values():
            self.inputs.protect(target)

        def is_wanted(source: Source) -> bool:
            origins[source] = origin = self._origin(source)
            return not (self.destination.resume and self._is_done(source, targets[source], origin))

        with closing(self._pieces(self.job.read(sources, is_wanted))) as placed:
            for source, own in groupby(placed, itemgetter(0)):
                self._mirror(source, targets[source], map(itemgetter(1), own), origins[source])
        return os.path.isdir(str(self.destination.path))

    def _write_configuration(self, path: Path) -> None:
        """One that an earlier run wrote is extended. One that was edited by hand stays."""
        writer, terms = self.writer, self._terms
        if path.exists():
            old = path.read_bytes().decode(errors="replace")
            known = writer.declared(old)
            if replace(writer, labels=()).configuration(known) != old:
                if lacking := [term for _, term in sorted(terms) if term not in old]:
                    warn(f"{path} is kept, but lacks {lacking[0]}; add that, or delete the file")
                return
            terms |= known
        with writing(path) as write:
            write(encoded(writer.configuration(terms)))

    def write(self, sources: Sequence[Source]) -> None:
        destination = self.destination
        if not destination.is_folder:
            if destination.format.one_document and len(sources) > 1:
                raise destination.one_document_only()
            self.inputs.protect(destination.path)
        with closing(self._journal):
            wrote = (self._write_folder if destination.is_folder else self._write_one)(sources)
        if wrote and (path := destination.configuration):
            self._write_configuration(path)
