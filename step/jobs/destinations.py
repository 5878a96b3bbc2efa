"""Decide where each input's results go, and make sure that no input is among those places."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from stat import S_ISREG

from step.errors import UsageError
from step.formats import registry
from step.formats.format import Format
from step.formats.source import Source
from step.storage import shipped


def _identity(path: str | Path | int) -> tuple[int, int] | None:
    """The same for every name and link of one regular file."""
    with suppress(OSError, ValueError):
        status = os.stat(path)
        if S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None


class InputFiles:
    """The files that a command reads. None is standard input, and a pair's files go together.

    The shipped weights are always among them.
    """

    def __init__(self, paths: Iterable[str | Path | None]) -> None:
        self._paths = list(paths)
        # Asked now, as a worker has another standard input.
        self._stdin = _identity(0) if None in self._paths else None

    @cached_property
    def _files(self) -> set[tuple[int, int] | None]:
        named: list[str | Path] = [*shipped.weights("net").parent.iterdir()]
        for path in filter(None, self._paths):
            named += registry.with_companions(path)
        return {self._stdin, *map(_identity, named)}

    def protect(self, output: str | Path | None) -> None:
        """None stands for standard output."""
        if (file := _identity(output or 1)) and file in self._files:
            raise UsageError(f"{output or 'the output'} is also an input; choose another place")


def is_folder(output: str, inputs: Sequence[str], format_name: str | None) -> bool:
    """A new name with no ending is a folder if there may be several files to write."""
    if os.path.exists(output) or output.endswith(("/", os.sep)):
        return not os.path.exists(output) or os.path.isdir(output)
    is_many = len(inputs) > 1 or any(map(os.path.isdir, inputs))
    return not Path(output).suffix and (is_many or output_format(format_name, None).one_document)


def ending_of(file: Path | None) -> str:
    """In lower case, and before any .gz."""
    return Path(file.name.lower().removesuffix(".gz")).suffix if file else ""


def output_format(format_name: str | None, file: Path | None) -> Format:
    """As asked for, else by the file's ending, else text."""
    suffix = ending_of(file)
    if format_name or not suffix:
        return registry.WRITABLE[format_name or "text"]
    if suffix not in registry.WRITTEN_ENDINGS:
        endings = ", ".join(registry.WRITTEN_ENDINGS)
        raise UsageError(f"the ending {suffix} names no format; use {endings}, or give --format")
    return registry.WRITTEN_ENDINGS[suffix]


def _mirrored(sources: Sequence[Source], suffix: str) -> list[str]:
    """Each source's name without its ending, or with it where two outputs would then be alike."""
    stems = [
        source.id.removesuffix(".gz").removesuffix(source.suffix) or source.id for source in sources
    ]
    while True:
        taken = Counter(stem.casefold() for stem in stems)
        taken.update(
            parent.removesuffix(suffix) for parent in _folders(stems) if parent.endswith(suffix)
        )
        longer = [
            s.id if taken[n.casefold()] > 1 else n for s, n in zip(sources, stems, strict=True)
        ]
        if longer == stems:
            break
        stems = longer
    # What is left are names that differ in case alone, which some file systems take for one.
    seen: Counter[str] = Counter()
    for place, stem in enumerate(stems):
        seen[stem.casefold()] += 1
        if (count := seen[stem.casefold()]) > 1:
            stems[place] = f"{stem}~{count}"
    return stems


def _folders(stems: list[str]) -> set[str]:
    return {stem.rpartition("/")[0].casefold() for stem in stems}


@dataclass(frozen=True)
class Destination:
    """`path` is None for standard output. `resume` skips what a folder already holds."""

    path: Path | None
    format: Format
    is_folder: bool = False
    resume: bool = False

    @property
    def is_terminal(self) -> bool:
        return self.path is None and sys.stdout.isatty()

    @property
    def configuration(self) -> Path | None:
        """Where the file goes that another tool needs beside the output."""
        name, path = self.format.configuration, self.path
        if not name or not path or not (self.is_folder or path.is_file()):
            return None
        if self.is_folder:
            return path / name.format("")
        return path.with_name(name.format(Path(path.name.removesuffix(".gz")).stem + "."))

    def targets(self, sources: Sequence[Source]) -> dict[Source, str]:
        """In the folder, a file for each source; or a folder, where each record needs a file."""
        folder = os.path.join(str(self.path), "")
        return {
            source: folder + (stem if self._splits(source) else stem + self.format.ending)
            for source, stem in zip(sources, _mirrored(sources, self.format.ending), strict=True)
        }

    def _splits(self, source: Source) -> bool:
        return self.format.one_document and registry.input_format(source).holds_many

    def file(self, source: Source, target: str, number: int) -> str:
        """Of the files that a source's documents need, the one with this number, from 1."""
        ending = self.format.ending
        if self._splits(source):
            return os.path.join(target, f"{number:06}{ending}")
        return target if number == 1 else f"{target.removesuffix(ending)}.part{number}{ending}"

    def one_document_only(self) -> UsageError:
        ending = self.format.ending
        return UsageError(f"a {ending} file holds one document; for several, give -o FOLDER/")
