"""Read, tag and write a stream of documents, in bounded memory and in order."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from step.document import Document
from step.errors import StepError, UsageError
from step.formats import registry
from step.formats.brat import BratWriter
from step.formats.source import Pause, Source
from step.formats.writer import Writer
from step.jobs.destinations import Destination, Inputs, one_document_only
from step.jobs.streams import writing
from step.progress import Progress, silent
from step.tagger import Tagger
from step.text.tokenizer import Batcher

_BATCHES_PER_WORKER = 16


class _Batch(NamedTuple):
    """`waits` means that the next batch may be slow to come."""

    documents: list[Document]
    targets: list[Path | None]
    waits: bool = False


class _Piece(NamedTuple):
    """The rendered text of a run of documents that go to one place."""

    target: Path | None
    first: Document
    size: int
    text: str


class _Unfinished(Exception):
    """An output is dropped because its input broke off."""


def _render(
    tagger: Tagger, options: dict[str, Any], writer: Writer, documents: list[Document]
) -> list[str]:
    return writer.render_batch(list(tagger.tag_many(documents, **options))) if documents else []


@dataclass
class Job:
    """`options` are those of `tag_many`. `report` hears of each input that fails."""

    tagger: Tagger
    options: dict[str, Any]
    writer: Writer
    destination: Destination
    inputs: Inputs
    report: Callable[[StepError], None]
    jobs: int = 1
    progress: Progress = silent
    failures: int = field(default=0, init=False)
    _broken: set[Path | None] = field(default_factory=set, init=False)

    def _fail(self, error: StepError) -> None:
        self.failures += 1
        self.report(error)

    def _documents(
        self, source: Source, target: Path | None
    ) -> Iterator[tuple[Document | Pause, Path | None]]:
        is_split, count = self.destination.splits(source, type(self.writer)), 0
        try:
            for item in registry.read(source):
                if isinstance(item, StepError):
                    self._fail(item)
                elif not is_split or not target or isinstance(item, Pause):
                    yield item, target
                else:
                    count += 1
                    own = target / f"{count:06}{self.writer.suffix}"
                    if not self.destination.is_done(source, own):
                        yield item, own
        except StepError as error:
            self._fail(error)
            if self.destination.is_folder and not is_split:
                self._broken.add(target)

    def _batches(self, work: Sequence[tuple[Source, Path | None]]) -> Iterator[_Batch]:
        batcher, batch, first, current = Batcher(), _Batch([], []), None, None
        # Progress counts files, or the documents of a single file.
        over_files, over_items = (
            (self.progress, silent) if len(work) > 1 else (silent, self.progress)
        )
        items = chain.from_iterable(self._documents(*each) for each in over_files(work, "tagging"))
        for item, target in over_items(items, "tagging"):
            if isinstance(item, Pause):
                yield batch._replace(waits=True)
                batcher, batch = Batcher(), _Batch([], [])
                continue
            if batcher.must_close_before(item):
                yield batch
                batch = _Batch([], [])
            if first is None or target is not current:
                first, current = item, target
            batch.documents.append(self.writer.align(item, first))
            batch.targets.append(target)
        yield batch

    def _rendered(self, batches: Iterator[_Batch]) -> Iterator[tuple[_Batch, list[str]]]:
        arguments = self.tagger, self.options, self.writer
        if self.jobs == 1:
            yield from ((batch, _render(*arguments, batch.documents)) for batch in batches)
            return
        import joblib

        # joblib would read ahead without bound, so it is fed a wave of batches at a time.
        size = _BATCHES_PER_WORKER * joblib.effective_n_jobs(self.jobs)
        with joblib.Parallel(self.jobs, batch_size=1, pre_dispatch="all") as parallel:
            while wave := list(_wave(batches, size)):
                calls = (joblib.delayed(_render)(*arguments, batch.documents) for batch in wave)
                yield from zip(wave, parallel(calls), strict=True)

    def _pieces(self, work: Sequence[tuple[Source, Path | None]]) -> Iterator[_Piece]:
        for batch, texts in self._rendered(self._batches(work)):
            done = 0
            for _, run in groupby(batch.targets, id):
                count = len(list(run))
                text = "".join(texts[done : done + count])
                yield _Piece(batch.targets[done], batch.documents[done], count, text)
                done += count

    def _write_brat_text(self, target: Path, document: Document) -> None:
        """brat's offsets point into a text file beside them, which may already be there."""
        path = target.with_suffix(".txt")
        with suppress(OSError):
            if path.read_bytes() == document.text.encode("utf-8", "replace"):
                return
        self.inputs.protect(path)
        if path.exists() and not target.exists() and not self.destination.is_folder:
            raise UsageError(f"brat's text would replace {path}, another file; choose another name")
        with writing(path) as write:
            write(document.text)

    def _write(self, target: Path | None, pieces: Iterator[_Piece]) -> None:
        writer, count = self.writer, 0
        self.inputs.protect(target)
        with suppress(_Unfinished), writing(target, trusted=writer.escapes_controls) as write:
            for piece in pieces:
                opening = "" if count else writer.header(piece.first)
                count += piece.size
                if writer.one_document and count > 1:
                    raise one_document_only(type(writer))
                if target and isinstance(writer, BratWriter):
                    self._write_brat_text(target, piece.first)
                write(opening + piece.text)
            if target in self._broken:
                raise _Unfinished
            write(writer.footer())

    def run(self, sources: Sequence[Source]) -> None:
        targets = self.destination.targets(sources, type(self.writer))
        for target in set(targets):
            self.inputs.protect(target)
        pairs = zip(sources, targets, strict=True)
        work = [pair for pair in pairs if not self.destination.is_done(*pair)]
        wrote = False
        for target, pieces in groupby(self._pieces(work), attrgetter("target")):
            self._write(target, pieces)
            wrote = True
        if not (wrote or self.failures or self.destination.is_folder or self.writer.one_document):
            nothing = self.writer.align(Document(""), Document(""))
            self._write(self.destination.path, iter([_Piece(None, nothing, 0, "")]))


def _wave(batches: Iterator[_Batch], size: int) -> Iterator[_Batch]:
    for count, batch in enumerate(batches, 1):
        yield batch
        if batch.waits or count == size:
            return
