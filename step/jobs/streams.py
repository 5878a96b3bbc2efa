"""Open a file or standard output for text in UTF-8."""

import errno
import gzip
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from step.errors import StepError
from step.storage.atomic import replacing
from step.text.terminal import for_terminal

Write = Callable[[bytes], object]


def encoded(text: str) -> bytes:
    """Half a surrogate pair becomes one question mark, so offsets hold."""
    return text.encode("utf-8", "replace")


def to_stdout(data: bytes, trusted: bool = False) -> None:
    """Unless the text is `trusted` to have been escaped, a terminal gets no control codes."""
    if not trusted and sys.stdout.isatty():
        data = encoded(for_terminal(data.decode()))
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except OSError as error:
        # Windows calls a write to a closed pipe an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL):
            raise BrokenPipeError(errno.EPIPE, error.strerror) from None
        raise StepError(f"cannot write the output: {error.strerror}; free some space") from None


@contextmanager
def until_closed() -> Iterator[None]:
    """End the block quietly when the output's reader has had enough, as `head` does."""
    try:
        yield
    except BrokenPipeError:
        # Python flushes standard output once more as it ends.
        with suppress(OSError, ValueError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def writing(path: str | Path | None, trusted: bool = False, mark: str = "") -> Iterator[Write]:
    """A file appears only when the block ends well. One named .gz is compressed."""
    if path is None:
        yield lambda data: to_stdout(data, trusted)
        return
    with replacing(path, mark) as file:
        if str(path).lower().endswith(".gz"):
            with gzip.GzipFile("", "wb", 3, file, mtime=0) as packed:
                yield packed.write
        else:
            yield file.write
