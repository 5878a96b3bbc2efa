"""Write what a job tags to its destination, each file whole or not at all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from step.document import Document
from step.errors import UsageError
from step.formats.source import Pause, Source
from step.formats.writer import Writer
from step.jobs.destinations import Destination, InputFiles
from step.jobs.job import Job
from step.jobs.streams import writing

_Targets = dict[Source, Path | None]


class _Piece(NamedTuple):
    """The rendered text of a run of documents that go to one place."""

    target: Path | None
    first: Document
    size: int
    text: str


class _Unfinished(Exception):
    """An output is dropped because its input broke off."""


@dataclass
class Output:
    job: Job
    writer: Writer
    destination: Destination
    inputs: InputFiles

    def _placed(self, targets: _Targets) -> Iterator[tuple[Document | Pause, Path | None]]:
        """Each document that is still to do, made to fit its output, and where that is."""
        destination = self.destination
        counts: Counter[Path] = Counter()
        first = current = read = whole = None
        for item, source in self.job.read(list(targets)):
            if source is not read:
                read, whole, is_split = source, targets[source], destination.splits(source)
            target = whole
            if isinstance(item, Pause):
                yield item, target
                continue
            if is_split and whole:
                counts[whole] += 1
                target = whole / f"{counts[whole]:06}{destination.format.ending}"
                if destination.is_done(source, target):
                    continue
            if first is None or target is not current:
                first, current = item, target
            yield self.writer.align(item, first), target

    def _pieces(self, targets: _Targets) -> Iterator[_Piece]:
        for batch, texts in self.job.map(self.writer.render_batch, self._placed(targets)):
            done = 0
            for _, run in groupby(batch.keys, id):
                count = len(list(run))
                text = "".join(texts[done : done + count])
                yield _Piece(batch.keys[done], batch.documents[done], count, text)
                done += count

    def _write_companion(self, target: Path, path: Path, document: Document) -> None:
        """The text that an output's offsets point into, which may already be there."""
        with suppress(OSError):
            if path.read_bytes() == document.text.encode("utf-8", "replace"):
                return
        self.inputs.protect(path)
        if path.exists() and not target.exists() and not self.destination.is_folder:
            name = self.destination.format.name
            raise UsageError(
                f"{name}'s text would replace {path}, another file; choose another name"
            )
        with writing(path) as write:
            write(document.text)

    def _write(self, target: Path | None, pieces: Iterator[_Piece], targets: _Targets) -> None:
        writer, format, count = self.writer, self.destination.format, 0
        self.inputs.protect(target)
        with suppress(_Unfinished), writing(target, trusted=format.escapes_controls) as write:
            for piece in pieces:
                opening = "" if count else writer.header(piece.first)
                count += piece.size
                if format.one_document and count > 1:
                    raise self.destination.one_document_only()
                if target and format.companion:
                    self._write_companion(target, target.with_suffix(format.companion), piece.first)
                write(opening + piece.text)
            if self.destination.is_folder and target in map(targets.get, self.job.broken):
                raise _Unfinished
            write(writer.footer())

    def write(self, sources: Sequence[Source]) -> None:
        destination = self.destination
        targets = dict(zip(sources, destination.targets(sources), strict=True))
        for target in set(targets.values()):
            self.inputs.protect(target)
        targets = {s: target for s, target in targets.items() if not destination.is_done(s, target)}
        wrote = False
        for target, pieces in groupby(self._pieces(targets), attrgetter("target")):
            self._write(target, pieces, targets)
            wrote = True
        is_one_file = not (destination.is_folder or destination.format.one_document)
        if is_one_file and not (wrote or self.job.failures):
            nothing = self.writer.align(Document(""), Document(""))
            self._write(destination.path, iter([_Piece(None, nothing, 0, "")]), targets)
