"""Give each input files of its own in a folder.

Whichever process tags the whole of an input also writes it, or the main process would hold up the
workers on a folder of small files. The main process alone keeps the journal.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain, groupby
from operator import contains, itemgetter
from typing import Any, NamedTuple

from step.errors import warn
from step.formats import registry
from step.formats.source import Source
from step.formats.writer import Terms
from step.jobs.files import Files
from step.jobs.journal import digest
from step.jobs.output import Output
from step.jobs.rendering import Piece, render
from step.jobs.task import Task
from step.storage.atomic import remove_unfinished


class _Written(NamedTuple):
    """`origin` is a name for all that a source's files were made from."""

    origin: str
    files: int


@dataclass
class _Mirror:
    """The work that any process can do."""

    files: Files
    settings: str
    targets: dict[Source, str]

    def origin(self, source: Source) -> str:
        """To be asked before the source is read, so that one that changes meanwhile is redone."""
        read = registry.files_of(source) if source.is_file else []
        return digest(self.settings, source.id, files=read)

    def writes_at_once(self, source: Source) -> bool:
        """Never with a companion, as only the journal says whether that may be replaced."""
        has_companion = self.files.destination.format.companion
        return source.is_file and not has_companion and registry.is_one_part(source)

    def write(self, source: Source, pieces: Iterator[Piece], is_cut: Callable[[], bool]) -> int:
        """Says how many files the source's documents need."""
        files, target, count = self.files, self.targets[source], 0
        if not files.destination.format.one_document:
            files.write(target, pieces, is_cut)
            return 1
        for count, piece in enumerate(pieces, 1):
            if (path := files.destination.file(source, target, count)) != target:
                files.inputs.protect(path)
            files.write(path, [piece], lambda: False)
        return count

    def finish(self, task: Task) -> tuple[list[tuple[int, Piece | _Written]], Terms]:
        """As `render`, but with what is written at once in the place of its pieces."""
        sources = [part.source for part in task.parts]
        origins = [self.writes_at_once(source) and self.origin(source) for source in sources]
        rendered, terms = render(self.files.writer, self.files.destination, task)
        results: list[tuple[int, Piece | _Written]] = []
        for place, own in groupby(rendered, itemgetter(0)):
            if origin := origins[place]:
                is_cut = partial(bool, task.outcomes[place].broke_off)
                count = self.write(sources[place], map(itemgetter(1), own), is_cut)
                results.append((place, _Written(origin, count)))
            else:
                results += own
        return results, terms


@dataclass
class FolderOutput(Output):
    """`settings` names all but the input that the output depends on, for `--resume` to compare."""

    settings: str

    def _is_done(self, mirror: _Mirror, source: Source) -> bool:
        destination, target = self.files.destination, mirror.targets[source]
        noted, count = self.files.journal.entry(target) or (None, 0)
        if not (noted and source.is_file and noted == mirror.origin(source)):
            return False
        paths = [destination.file(source, target, n) for n in range(1, count + 1)]
        if ending := destination.format.companion:
            paths += [os.path.splitext(path)[0] + ending for path in paths]
        return all(map(os.path.isfile, paths))

    def _withdraw(self, target: str) -> None:
        """Files that are about to be replaced no longer count as done. Their number is kept."""
        if earlier := self.files.journal.entry(target):
            self.files.journal.note(target, [None, earlier[1]])

    def _end(self, source: Source, target: str, written: _Written) -> None:
        """A source's files count as done only if nothing in it failed."""
        journal, destination = self.files.journal, self.files.destination
        _, earlier = journal.entry(target) or (None, 0)
        if source not in self.job.failed:
            journal.note(target, list(written))
        if earlier > written.files:
            stale = destination.file(source, target, written.files + 1)
            if os.path.exists(stale):
                warn(f"{stale} and the files after it are from an earlier run; delete them")

    def _write_each(self, mirror: _Mirror, sources: Sequence[Source]) -> None:
        origins: dict[Source, str] = {}

        def is_wanted(source: Source) -> bool:
            if self.files.destination.resume and self._is_done(mirror, source):
                return False
            self._withdraw(mirror.targets[source])
            if not mirror.writes_at_once(source):
                origins[source] = mirror.origin(source)
            return True

        with closing(self._results(mirror.finish, self.job.read(sources, is_wanted))) as placed:
            for source, own in groupby(placed, itemgetter(0)):
                results: Iterator[Any] = map(itemgetter(1), own)
                if isinstance(first := next(results), Piece):
                    is_cut = partial(contains, self.job.cut_short, source)
                    count = mirror.write(source, chain([first], results), is_cut)
                    first = _Written(origins[source], count)
                self._end(source, mirror.targets[source], first)

    def _write(self, sources: Sequence[Source]) -> bool:
        destination = self.files.destination
        mirror = _Mirror(self.files, self.settings, destination.targets(sources))
        if os.path.isdir(folder := str(destination.path)):
            for target in mirror.targets.values():
                self.files.inputs.protect(target)
        try:
            self._write_each(mirror, sources)
        except BaseException:
            # The workers were killed, perhaps in the middle of a file.
            firsts = (destination.file(*each, 1) for each in mirror.targets.items())
            remove_unfinished(set(map(os.path.dirname, firsts)), self.files.mark)
            raise
        return os.path.isdir(folder)
