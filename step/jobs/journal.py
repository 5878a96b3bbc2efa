"""What each output in a folder was made from, so that a later run can tell what is still good."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

NAME = ".step-journal"


def digest(*values: object, files: Iterable[str | Path] = ()) -> str:
    """A name for some values and the content of some files, of which any may be missing."""
    import hashlib

    whole = hashlib.sha256(repr(values).encode())
    for path in files:
        with suppress(OSError), open(path, "rb", buffering=0) as file:
            while data := file.read(1 << 16):
                whole.update(data)
    return whole.hexdigest()[:24]


def _entries(path: str) -> dict[str, Any] | None:
    entries: dict[str, Any] = {}
    try:
        with open(path, "rb") as lines:
            for line in lines:
                # A line that a crash cut short only means that its output is made again.
                with suppress(ValueError, TypeError):
                    entries.update([json.loads(line)])
    except OSError:
        return None
    return entries


class Journal:
    """A hidden file in each folder of outputs, with a line for each. The last for a name holds.

    Only if `creates` is one begun where there is none. Any run keeps one true that is there.
    """

    def __init__(self, creates: bool) -> None:
        self._creates = creates
        self._folders: dict[str, dict[str, Any] | None] = {}
        self._lines: BinaryIO | None = None

    def _find(self, path: str | Path) -> tuple[str, dict[str, Any] | None, str]:
        """The journal that tells of a path, its entries, and the path's name among them."""
        folder, joint, name = str(path).rpartition(os.sep)
        if (file := folder + joint + NAME) not in self._folders:
            self._folders[file] = _entries(file)
        return file, self._folders[file], name

    def entry(self, path: str | Path) -> Any:
        _, entries, name = self._find(path)
        return entries.get(name) if entries else None

    def note(self, path: str | Path, entry: Any) -> None:
        """None withdraws what was noted."""
        file, entries, name = self._find(path)
        if entry == (entries or {}).get(name) or (entries is None and not self._creates):
            return
        self._folders[file] = entries = entries or {}
        entries[name] = entry
        if self._lines is None or self._lines.name != file:
            self.close()
            self._lines = open(file, "ab", buffering=0)  # noqa: SIM115
        self._lines.write(json.dumps([name, entry]).encode() + b"\n")

    def close(self) -> None:
        """The last journal written to is kept open, as a folder's outputs come together."""
        if self._lines:
            self._lines.close()
        self._lines = None
