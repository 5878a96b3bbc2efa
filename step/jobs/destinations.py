"""Decide where each input's results go, and make sure that no input is among those places."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from stat import S_ISREG

from step.errors import UsageError
from step.formats import registry
from step.formats.format import Format
from step.formats.source import Source


def _identity(path: str | Path | int) -> tuple[int, int] | None:
    """The same for every name and link of one regular file."""
    with suppress(OSError, ValueError):
        status = os.stat(path)
        if S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None


class InputFiles:
    """The files that a command reads. None is standard input, and a pair's files go together."""

    def __init__(self, paths: Iterable[str | Path | None]) -> None:
        named: list[str | Path | int] = []
        for path in paths:
            named += registry.with_companions(Path(path)) if path else [0]
        self._files = set(map(_identity, named)) - {None}

    def protect(self, output: Path | None) -> None:
        """None stands for standard output."""
        if _identity(output or 1) in self._files:
            raise UsageError(f"{output or 'the output'} is also an input; choose another place")


def is_folder(output: str, inputs: Sequence[str], format_name: str | None) -> bool:
    """A new name with no ending is a folder if there may be several files to write."""
    if os.path.exists(output) or output.endswith(("/", os.sep)):
        return not os.path.exists(output) or os.path.isdir(output)
    is_many = len(inputs) > 1 or any(map(os.path.isdir, inputs))
    return not Path(output).suffix and (is_many or output_format(format_name, None).one_document)


def output_format(format_name: str | None, file: Path | None) -> Format:
    """As asked for, else by the file's ending, else text."""
    suffix = Path(file.name.lower().removesuffix(".gz")).suffix if file else ""
    if format_name or not suffix:
        return registry.WRITABLE[format_name or "text"]
    if suffix not in registry.WRITTEN_ENDINGS:
        endings = ", ".join(each.ending for each in registry.WRITABLE.values())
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

    def targets(self, sources: Sequence[Source]) -> list[Path | None]:
        """A file for each source. Where each of its documents needs a file, a folder for those."""
        if self.path is None or not self.is_folder:
            if self.format.one_document and len(sources) > 1:
                raise self.one_document_only()
            return [self.path] * len(sources)
        return [
            self.path / (stem if self.splits(source) else stem + self.format.ending)
            for source, stem in zip(sources, _mirrored(sources, self.format.ending), strict=True)
        ]

    def splits(self, source: Source) -> bool:
        return (
            self.is_folder and self.format.one_document and registry.input_format(source).holds_many
        )

    def is_done(self, source: Source, target: Path | None) -> bool:
        """Files appear whole or not at all, so one that is newer than its input is finished."""
        if not self.resume or source.path is None or target is None:
            return False
        try:
            return target.is_file() and target.stat().st_mtime_ns >= source.path.stat().st_mtime_ns
        except OSError:
            return False

    def one_document_only(self) -> UsageError:
        ending = self.format.ending
        return UsageError(f"a {ending} file holds one document; for several, give -o FOLDER/")
