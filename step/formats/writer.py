"""What every output format provides."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from step.document import Document, Mark


@dataclass(frozen=True)
class Writer:
    """Holds no state, so batches can be rendered anywhere and joined in order.

    `labels` are the classes that may occur; `many` is whether one output holds several documents.
    """

    labels: Sequence[str] = ()
    colour: bool = False
    many: bool = False
    relations: bool = False

    def align(self, document: Document, first: Document) -> Document:
        """Make a document's fields fit the output that `first` began. Comes before rendering."""
        return document

    def header(self, first: Document) -> str:
        return ""

    def footer(self) -> str:
        return ""

    def render(self, document: Document) -> str:
        raise NotImplementedError

    def render_batch(self, batch: list[Document]) -> list[str]:
        return list(map(self.render, batch))


def inline(
    text: str, marks: Iterable[Mark], escape: Callable[[str], str], wrap: Callable[[Mark], str]
) -> Iterator[str]:
    """The pieces of a text, escaped, with each mark wrapped. Of two that overlap, one is left."""
    done = 0
    for mark in sorted(marks, key=lambda mark: mark.start):
        if mark.start >= done:
            yield escape(text[done : mark.start])
            yield wrap(mark)
            done = mark.end
    yield escape(text[done:])
