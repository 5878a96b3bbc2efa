"""Write a file so that it appears under its name whole, or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from step.errors import StepError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream that takes the place of `path` if the block ends well. Missing folders are made."""
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe must be written to, not replaced; a folder fails here.
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve() if path.is_symlink() else path
        if not target.parent.is_dir():
            target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f".step-{os.urandom(6).hex()}.partial")
        try:
            with partial.open("xb") as stream:
                if target.exists():
                    shutil.copymode(target, partial)
                yield stream
            partial.replace(target)
        except BaseException:
            partial.unlink(missing_ok=True)
            raise
    except BrokenPipeError:
        raise
    except OSError as error:
        raise StepError(
            f"cannot write {path}: {error.strerror}; free some space or choose another place"
        ) from None
