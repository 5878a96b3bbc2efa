"""Read and tag a stream of documents, in bounded memory and in order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from step.document import Document
from step.errors import StepError
from step.formats import registry
from step.formats.source import Pause, Source
from step.learn.progress import Progress, silent
from step.tagger import Tagger
from step.text.tokenizer import Batcher

T = TypeVar("T")
_BATCHES_PER_WORKER = 16


class Batch(NamedTuple):
    """Documents as read, each with its key. `waits` means that the next batch may be slow."""

    documents: list[Document]
    keys: list[Any]
    waits: bool = False


def _batches(items: Iterable[tuple[Document | Pause, Any]]) -> Iterator[Batch]:
    batcher, batch = Batcher(), Batch([], [])
    for item, key in items:
        if isinstance(item, Pause):
            yield batch._replace(waits=True)
            batcher, batch = Batcher(), Batch([], [])
            continue
        if batcher.must_close_before(item):
            yield batch
            batch = Batch([], [])
        batch.documents.append(item)
        batch.keys.append(key)
    yield batch


def _wave(batches: Iterator[Batch], size: int) -> Iterator[Batch]:
    for count, batch in enumerate(batches, 1):
        yield batch
        if batch.waits or count == size:
            return


def _tag(
    tagger: Tagger,
    options: dict[str, Any],
    finish: Callable[[list[Document]], T],
    documents: list[Document],
) -> T:
    return finish(list(tagger.tag_many(documents, **options)))


@dataclass
class Job:
    """`options` are those of `tag_many`. `report` hears of each input that fails."""

    tagger: Tagger
    options: dict[str, Any]
    report: Callable[[StepError], None]
    jobs: int = 1
    progress: Progress = silent
    failures: int = field(default=0, init=False)
    broken: set[Source] = field(default_factory=set, init=False)

    def _fail(self, error: StepError) -> None:
        self.failures += 1
        self.report(error)

    def _items(self, source: Source) -> Iterator[tuple[Document | Pause, Source]]:
        try:
            for item in registry.read(source):
                if isinstance(item, StepError):
                    self._fail(item)
                else:
                    yield item, source
        except StepError as error:
            self._fail(error)
            self.broken.add(source)

    def read(self, sources: Sequence[Source]) -> Iterable[tuple[Document | Pause, Source]]:
        """What can be read. A source that breaks off is added to `broken`."""
        # Progress counts files, or the documents of a single file.
        files, items = (self.progress, silent) if len(sources) > 1 else (silent, self.progress)
        return items(chain.from_iterable(map(self._items, files(sources, "tagging"))), "tagging")

    def map(
        self, finish: Callable[[list[Document]], T], items: Iterable[tuple[Document | Pause, Any]]
    ) -> Iterator[tuple[Batch, T]]:
        """Each batch, and what `finish` makes of it when tagged. That runs in the workers."""
        batches, arguments = _batches(items), (self.tagger, self.options, finish)
        if self.jobs == 1:
            yield from ((batch, _tag(*arguments, batch.documents)) for batch in batches)
            return
        import joblib

        # joblib would read ahead without bound, so it is fed a wave of batches at a time.
        size = _BATCHES_PER_WORKER * joblib.effective_n_jobs(self.jobs)
        with joblib.Parallel(self.jobs, batch_size=1, pre_dispatch="all") as parallel:
            while wave := list(_wave(batches, size)):
                calls = (joblib.delayed(_tag)(*arguments, batch.documents) for batch in wave)
                yield from zip(wave, parallel(calls), strict=True)

    def documents(self, sources: Sequence[Source]) -> Iterator[Document]:
        """The sources' documents, tagged."""
        for _, tagged in self.map(list, self.read(sources)):
            yield from tagged
