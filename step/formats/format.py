"""What the rest of the package knows of a file format."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from step.formats.source import Item, Source
from step.formats.writer import Writer


@dataclass(frozen=True, kw_only=True)
class Format:
    """A format is read, written or both. Of its `endings`, the first is given to new files.

    Attributes:
        read_endings: Also mark an input of this format, but never an output.
        corpus_endings: Mark this format in a corpus, whatever else they mark in text to tag.
        opening: A pattern for how standard input in this format begins.
        is_corpus: It can hold labels to learn from.
        holds_many: An input is a run of records, each a document.
        one_document: An output holds one document only.
        escapes_controls: Its writer makes users' text safe for a terminal.
        companion: The ending of a second file that holds the text that the first points into.
    """

    name: str
    endings: tuple[str, ...]
    read: Callable[[Source], Iterator[Item]] | None = None
    writer: type[Writer] | None = None
    read_endings: tuple[str, ...] = ()
    corpus_endings: tuple[str, ...] = ()
    opening: str | None = None
    is_corpus: bool = False
    holds_many: bool = False
    one_document: bool = False
    escapes_controls: bool = False
    companion: str | None = None

    @property
    def ending(self) -> str:
        return self.endings[0]
