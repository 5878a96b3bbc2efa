"""What the rest of the package knows of a file format."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from step.formats.source import Source
from step.formats.writer import Writer


@cache
def _load(place: str | None) -> Any:
    module, _, name = str(place).partition(":")
    return getattr(import_module(f"step.formats.{module}"), name)


@dataclass(frozen=True, kw_only=True)
class Format:
    """A format is read, written or both. Of its `endings`, the first is given to new files.

    Attributes:
        reader, writer_class: Each a "module:name" in this package, imported when first needed.
        read_endings: Also mark an input of this format, but never an output.
        corpus_endings: Mark this format in a corpus, whatever else they mark in text to tag.
        opening: A pattern for how an input in this format begins, where its name does not tell.
        is_corpus: It can hold labels to learn from.
        holds_many: An input is a run of records. Its reader yields `Part`s, and any other `Item`s.
        may_hold_several: Though read whole, an input may give more than one document.
        one_document: An output holds one document only.
        shows_relations: Its writer has a place for times and links.
        needs_date: Its writer gives each document's date, even after plain tagging.
        has_columns: An output's first record settles which fields it has.
        escapes_controls: Its writer makes users' text safe for a terminal.
        companion: The ending of a second file that holds the text that the first points into.
        configuration: The name of a file that another tool needs beside the output. A `{}` in it
            stands for the output's own name.
    """

    name: str
    endings: tuple[str, ...]
    reader: str | None = None
    writer_class: str | None = None
    read_endings: tuple[str, ...] = ()
    corpus_endings: tuple[str, ...] = ()
    opening: str | None = None
    is_corpus: bool = False
    holds_many: bool = False
    may_hold_several: bool = False
    one_document: bool = False
    shows_relations: bool = True
    needs_date: bool = False
    has_columns: bool = False
    escapes_controls: bool = False
    companion: str | None = None
    configuration: str | None = None

    @property
    def ending(self) -> str:
        return self.endings[0]

    @property
    def read(self) -> Callable[[Source], Iterator[Any]]:
        return _load(self.reader)

    @property
    def writer(self) -> type[Writer]:
        return _load(self.writer_class)
