"""How long work reports its progress. The library never prints; a caller may."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Progress(Protocol):
    """Wraps the steps of a piece of work. `tqdm.tqdm` is one."""

    def __call__(
        self, steps: Iterable[T], title: str, total: int | None = None, /
    ) -> Iterable[T]: ...


def silent(steps: Iterable[T], title: str, total: int | None = None, /) -> Iterable[T]:
    return steps
