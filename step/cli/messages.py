"""Messages and progress bars. Both go to standard error."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import TypeVar

from step.text.terminal import for_terminal

T = TypeVar("T")


def say(message: str) -> None:
    # After a hang-up there may be no terminal to tell.
    with suppress(OSError):
        print("step:", for_terminal(" ".join(message.splitlines())), file=sys.stderr, flush=True)


def progress(steps: Iterable[T], title: str, total: int | None = None, /) -> Iterable[T]:
    """A bar on a terminal, for work that takes over a second."""
    if not sys.stderr.isatty():
        return steps
    from tqdm import tqdm

    return tqdm(steps, title, total, leave=False, delay=1)
