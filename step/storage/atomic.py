"""Write a file so that it appears under its name whole, or not at all."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from step.errors import StepError

_PARTIAL = ".step-{}{}.partial"


def private_folder(cache: Path, name: str) -> Path:
    """A folder in a cache that only its owner can enter, as it will hold what a corpus says."""
    try:
        cache.mkdir(0o700, parents=True, exist_ok=True)
        (folder := cache / name).mkdir(0o700, exist_ok=True)
        folder.chmod(0o700)
    except OSError as error:
        raise StepError(
            f"cannot keep results in {cache}: {error.strerror}; choose another cache"
        ) from None
    return folder


def _found_at(path: str) -> tuple[str, int | None]:
    """Where a path leads, and the mode of what is there, if anything is."""
    with suppress(OSError):
        if not stat.S_ISLNK(mode := os.lstat(path).st_mode):
            return path, mode
        link, path = path, os.path.realpath(path)
        return path, os.stat(link).st_mode
    return path, None


def _created(path: str) -> BinaryIO:
    with suppress(FileNotFoundError):
        return open(path, "xb")
    os.makedirs(os.path.dirname(path), exist_ok=True)
    return open(path, "xb")


@contextmanager
def replacing(path: str | Path, mark: str = "") -> Iterator[BinaryIO]:
    """A stream that takes the place of `path` if the block ends well. Missing folders are made.

    Until then it is a hidden file, which `remove_unfinished` can find by `mark`.
    """
    try:
        target, mode = _found_at(str(path))
        if mode is not None and not stat.S_ISREG(mode):
            # A device or a pipe must be written to, not replaced; a folder fails here.
            with open(path, "wb") as stream:
                yield stream
            return
        partial = os.path.join(os.path.dirname(target), _PARTIAL.format(mark, os.urandom(6).hex()))
        try:
            with _created(partial) as stream:
                if mode is not None:
                    os.chmod(partial, stat.S_IMODE(mode))
                yield stream
            os.replace(partial, target)
        except BaseException:
            with suppress(OSError):
                os.unlink(partial)
            raise
    except BrokenPipeError:
        raise
    except OSError as error:
        raise StepError(
            f"cannot write {path}: {error.strerror}; free some space or choose another place"
        ) from None


def remove_unfinished(folders: Iterable[str], mark: str) -> None:
    """What killed processes left of the files that they were `replacing`."""
    for folder in folders:
        with suppress(OSError):
            for partial in Path(folder).glob(_PARTIAL.format(mark, "*")):
                partial.unlink()
