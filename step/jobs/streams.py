"""Open a file or standard output for text in UTF-8."""

import gzip
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from step.errors import StepError
from step.storage.atomic import replacing
from step.text.terminal import for_terminal

Write = Callable[[str], object]


def _encoded(text: str) -> bytes:
    """Half a surrogate pair becomes one question mark, so offsets hold."""
    return text.encode("utf-8", "replace")


def to_stdout(text: str, trusted: bool = False) -> None:
    """Unless the text is `trusted` to have been escaped, a terminal gets no control codes."""
    if not trusted and sys.stdout.isatty():
        text = for_terminal(text)
    try:
        sys.stdout.buffer.write(_encoded(text))
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise StepError(f"cannot write the output: {error.strerror}; free some space") from None


@contextmanager
def writing(path: Path | None, trusted: bool = False) -> Iterator[Write]:
    """A file appears only when the block ends well. One named .gz is compressed."""
    if path is None:
        yield lambda text: to_stdout(text, trusted)
        return
    with ExitStack() as opened:
        file = opened.enter_context(replacing(path))
        write: Callable[[bytes], int] = file.write
        if path.suffix.lower() == ".gz":
            write = opened.enter_context(gzip.GzipFile("", "wb", 3, file, mtime=0)).write
        yield lambda text: write(_encoded(text))
