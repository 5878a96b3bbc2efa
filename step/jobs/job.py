"""Read and tag a stream of documents, in bounded memory and in order.

The main process only cuts the input into parts. Reading them, tagging, and whatever is then made of
the documents happen together, here or in a worker. Tasks are the same for any number of workers.
"""

import os
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, count, islice
from typing import Any, TypeVar

from step.document import Document
from step.errors import StepError, warn
from step.formats import registry
from step.formats.parts import Part
from step.formats.source import BLOCK_SIZE, Pause, Source
from step.jobs.task import Outcome, Task
from step.learn.progress import Progress, silent
from step.tagger import Tagger

T = TypeVar("T")
Finish = Callable[[Task], T]
"""Makes something of a task, whose `tagged` it calls once."""

_PART_COST = 1024
_TASKS_PER_WORKER = 8
_BRIEF_PAUSE = 0.005


def _raise(error: StepError) -> Iterator[Document]:
    raise error


def _work(
    tagger: Tagger, options: dict[str, Any], finish: Finish[T], parts: list[Part]
) -> tuple[T, tuple[Outcome, ...], list[str]]:
    """What `finish` makes of a task, how its reading went, and the warnings on the way."""
    with warnings.catch_warnings(record=True) as heard:
        result = finish(task := Task(parts, partial(tagger.tag_many, **options)))
    return result, task.outcomes, [str(each.message) for each in heard]


def _together(finish: Callable[[list[Document]], T], task: Task) -> T:
    return finish(list(chain.from_iterable(task.tagged())))


def _tasks(parts: Iterable[Part | Pause]) -> Iterator[list[Part] | Pause]:
    """Small parts are gathered, until there is a block's worth or the input pauses."""
    task: list[Part] = []
    size = 0
    for part in parts:
        if isinstance(part, Part):
            task.append(part)
            size += part.size + _PART_COST
        if task and (size >= 0.9 * BLOCK_SIZE or isinstance(part, Pause)):
            yield task
            task, size = [], 0
        if isinstance(part, Pause):
            yield part
    if task:
        yield task


def _process_count(jobs: int) -> int:
    """-1 stands for every core, -2 for all but one, and so on."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return jobs if jobs > 0 else max((cores or 1) + 1 + jobs, 1)


@dataclass
class Job:
    """`options` are those of `tag_many`. `report` hears of each input that fails.

    Attributes:
        failed: The sources with anything that could not be read.
        cut_short: Those of them that gave some documents and then broke off.
    """

    tagger: Tagger
    options: dict[str, Any]
    report: Callable[[StepError], None]
    jobs: int = 1
    progress: Progress = silent
    failed: set[Source] = field(default_factory=set, init=False)
    cut_short: set[Source] = field(default_factory=set, init=False)
    _last_to_give: Source | None = field(default=None, init=False)
    _ticks: Iterator[int] = field(default=iter(()), init=False)

    def read(
        self, sources: Sequence[Source], wanted: Callable[[Source], bool] | None = None
    ) -> Iterator[Part | Pause]:
        """The sources' parts. Progress counts files, or the documents of a single file."""
        files, documents = (silent, self.progress) if len(sources) == 1 else (self.progress, silent)
        self._ticks = iter(documents(count(), "tagging"))
        for source in filter(wanted, files(sources, "tagging")):
            try:
                yield from registry.parts(source)
            except StepError as error:
                # As a part of its own, it is reported in its turn.
                yield Part(source, 0, partial(_raise, error))

    def _answers(
        self, work: Callable[[list[Part]], T], tasks: Iterator[list[Part] | Pause]
    ) -> Generator[tuple[list[Part], T], None, None]:
        if (processes := _process_count(self.jobs)) == 1:
            yield from ((task, work(task)) for task in tasks if isinstance(task, list))
            return
        from step.jobs.workers import workers

        waiting: deque[tuple[list[Part], Any]] = deque()
        with workers(processes, work) as submit:
            for task in chain(tasks, [None]):
                if isinstance(task, list):
                    waiting.append((task, submit(task)))
                while waiting and (
                    task is None
                    or waiting[0][1].done()
                    or len(waiting) > _TASKS_PER_WORKER * processes
                    or (isinstance(task, Pause) and task.lasts(_BRIEF_PAUSE))
                ):
                    yield waiting[0][0], waiting.popleft()[1].result()

    def _note(self, source: Source, outcome: Outcome) -> None:
        if outcome.documents:
            self._last_to_give = source
            deque(islice(self._ticks, outcome.documents), 0)
        if outcome.broke_off and source is self._last_to_give:
            self.cut_short.add(source)
        for error in outcome.errors:
            self.failed.add(source)
            self.report(error)

    def map_parts(
        self, finish: Finish[T], parts: Iterable[Part | Pause]
    ) -> Generator[tuple[list[Part], T], None, None]:
        """Each task, and what `finish` made of it. That runs in the workers, so must pickle."""
        work = partial(_work, self.tagger, self.options, finish)
        with closing(self._answers(work, _tasks(parts))) as answers:
            for task, (result, outcomes, messages) in answers:
                for part, outcome in zip(task, outcomes, strict=True):
                    self._note(part.source, outcome)
                for message in messages:
                    warn(message)
                yield task, result

    def map(
        self, finish: Callable[[list[Document]], T], parts: Iterable[Part | Pause]
    ) -> Iterator[T]:
        """What `finish` makes of each batch of tagged documents, in order, as `map_parts` does."""
        return (result for _, result in self.map_parts(partial(_together, finish), parts))

    def documents(self, sources: Sequence[Source]) -> Iterator[Document]:
        """The sources' documents, tagged."""
        return chain.from_iterable(self.map(list, self.read(sources)))
