"""Write rendered pieces into a file, whole or not at all."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from step.errors import UsageError, warn
from step.formats.writer import Terms, Writer
from step.jobs.destinations import Destination, InputFiles
from step.jobs.journal import Journal, digest
from step.jobs.rendering import Piece
from step.jobs.streams import encoded, writing


class _Unfinished(Exception):
    """An output is dropped because its input broke off."""


@dataclass
class Files:
    """Writes one run's files. `mark` is in the names of those that are not yet whole."""

    writer: Writer
    destination: Destination
    inputs: InputFiles
    journal: Journal
    mark: str = field(default_factory=lambda: os.urandom(4).hex())

    def _write_companion(self, path: Path, text: bytes) -> None:
        """The text that an output's offsets point into. Only one that we wrote is replaced."""
        if path.exists():
            if (old := path.read_bytes()) == text:
                return
            self.inputs.protect(path)
            if self.journal.entry(path) != digest(old):
                name = self.destination.format.name
                raise UsageError(f"{name}'s text would replace {path}; move it, or write elsewhere")
        with writing(path) as write:
            write(text)
        self.journal.note(path, digest(text))

    def write(
        self, path: str | Path | None, pieces: Iterable[Piece], is_cut_short: Callable[[], bool]
    ) -> bool:
        """Says whether the file was written, as it is not if its input proves to be cut short."""
        writer, format = self.writer, self.destination.format
        with suppress(_Unfinished), writing(path, format.escapes_controls, self.mark) as write:
            for count, piece in enumerate(pieces):
                if path and format.companion and piece.text is not None:
                    self._write_companion(Path(path).with_suffix(format.companion), piece.text)
                opening = writer.file_mark if path else ""
                write(encoded(writer.separator) if count else encoded(opening) + piece.header)
                write(piece.body)
            if is_cut_short():
                raise _Unfinished
            write(encoded(writer.footer()))
            if path and not self.destination.is_folder:
                self.journal.note(path, None)
            return True
        return False

    def write_configuration(self, path: Path, terms: Terms) -> None:
        """One that an earlier run wrote is extended. One that was edited by hand stays."""
        writer = self.writer
        if path.exists():
            old = path.read_bytes().decode(errors="replace")
            known = writer.declared(old)
            if replace(writer, labels=()).configuration(known) != old:
                if lacking := [term for _, term in sorted(terms) if term not in old]:
                    warn(f"{path} is kept, but lacks {lacking[0]}; add that, or delete the file")
                return
            terms = terms | known
        with writing(path) as write:
            write(encoded(writer.configuration(terms)))
