"""What every output format provides."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import ClassVar, TypeVar

from step.document import Document, Mark

RUN_LENGTH = 1000

T = TypeVar("T")
Terms = set[tuple[str, str]]
"""Labels and other values that another tool must be told of, each after its kind."""


@dataclass(frozen=True)
class Writer:
    """Holds no state, so batches can be rendered anywhere and joined in order.

    `labels` are the classes that may occur; `many` is whether one output holds several documents.
    """

    labels: Sequence[str] = ()
    colour: bool = False
    many: bool = False
    relations: bool = False

    separator: ClassVar[str] = ""
    """What stands between two documents."""
    file_mark: ClassVar[str] = ""
    """What a file begins with, and standard output does not."""

    def align(self, document: Document, fields: Sequence[str]) -> Document:
        """Make a document fit an output whose first record had `fields`. Precedes rendering."""
        return document

    def header(self, first: Document) -> str:
        return ""

    def footer(self) -> str:
        return ""

    def render(self, document: Document) -> Iterable[str]:
        """In pieces, so that a long document's output is never held but as bytes."""
        raise NotImplementedError

    def render_batch(self, batch: list[Document]) -> Iterable[Iterable[str]]:
        return map(self.render, batch)

    def terms(self, document: Document) -> Terms:
        return set()

    def configuration(self, terms: Terms) -> str:
        """The file that `Format.configuration` names."""
        raise NotImplementedError

    def declared(self, configuration: str) -> Terms:
        """The terms of a configuration that this kind of writer made."""
        raise NotImplementedError


def in_runs(values: Iterable[T]) -> Iterator[list[T]]:
    """Enough at a time to be quick to work on, and few enough to take little memory."""
    rest = iter(values)
    while run := list(islice(rest, RUN_LENGTH)):
        yield run


def inline(
    text: str, marks: Iterable[Mark], escape: Callable[[str], str], wrap: Callable[[Mark], T]
) -> Iterator[str | T]:
    """The pieces of a text, escaped, with each mark wrapped. Of two that overlap, one is left."""
    done = 0
    for mark in sorted(marks, key=lambda mark: mark.start):
        if mark.start >= done:
            yield escape(text[done : mark.start])
            yield wrap(mark)
            done = mark.end
    yield escape(text[done:])
