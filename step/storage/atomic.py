"""Write a file so that it appears under its name whole, or not at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from step.errors import StepError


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


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream that takes the place of `path` if the block ends well. Missing folders are made."""
    try:
        mode = os.stat(path).st_mode if os.path.exists(path) else None
        if mode is not None and not stat.S_ISREG(mode):
            # A device or a pipe must be written to, not replaced; a folder fails here.
            with open(path, "wb") as stream:
                yield stream
            return
        target = os.path.realpath(path) if os.path.islink(path) else str(path)
        folder = os.path.dirname(target) or "."
        if not os.path.isdir(folder):
            os.makedirs(folder, exist_ok=True)
        partial = os.path.join(folder, f".step-{os.urandom(6).hex()}.partial")
        try:
            with open(partial, "xb") as stream:
                if mode is not None:
                    os.chmod(partial, stat.S_IMODE(mode))
                yield stream
            os.replace(partial, target)
        except BaseException:
            Path(partial).unlink(missing_ok=True)
            raise
    except BrokenPipeError:
        raise
    except OSError as error:
        raise StepError(
            f"cannot write {path}: {error.strerror}; free some space or choose another place"
        ) from None
