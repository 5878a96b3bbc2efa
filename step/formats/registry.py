"""The formats by name and by file ending, and the one way in which a source is read."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from step.document import Document
from step.errors import StepError, check_choice, warn
from step.formats.catalogue import CONLL, CSV, FORMATS, TEXT
from step.formats.format import Format
from step.formats.parts import Item, Part
from step.formats.source import BLOCK_SIZE, Pause, Source

READABLE = {each.name: each for each in FORMATS if each.reader}
WRITABLE = {each.name: each for each in FORMATS if each.writer_class}
READ_ENDINGS = {e: f for f in reversed(READABLE.values()) for e in f.endings + f.read_endings}
WRITTEN_ENDINGS = {ending: f for f in reversed(WRITABLE.values()) for ending in f.endings}
_CORPUS_ENDINGS = READ_ENDINGS | {e: each for each in FORMATS for e in each.corpus_endings}
_PAIRS = [each for each in FORMATS if each.companion]
_MARKUP = re.compile(r"</(?:p|div|span|a|b|i|em|strong|li|td|script)>|&(?:#x?\d+|[lr]squo);")


def with_companions(path: str | Path) -> list[str]:
    """A path, with the other file of any pair that it may belong to."""
    stem, ending = os.path.splitext(path)
    pairs = [(each.ending, str(each.companion)) for each in _PAIRS]
    return [stem + each for pair in pairs if ending in pair for each in pair] or [stem + ending]


def files_of(source: Source) -> list[str]:
    """Those that are read for a source."""
    return with_companions(source.name) if input_format(source).companion else [source.name]


def _standoff(source: Source) -> Format | None:
    """The format of a file beside a text that points into it."""
    stem = source.path and os.path.splitext(source.path)[0]
    return next((each for each in _PAIRS if stem and os.path.isfile(stem + each.ending)), None)


def input_format(source: Source) -> Format:
    """As the options say, else by the file's ending, else by how it opens."""
    options = source.options
    if options.format:
        check_choice("input format", options.format, READABLE)
        return READABLE[options.format]
    named = (_CORPUS_ENDINGS if options.corpus else READ_ENDINGS).get(source.suffix)
    if named and named is not TEXT:
        return named
    if options.annotated and (pair := _standoff(source)):
        return pair
    if options.corpus and source.path:
        return CONLL
    # A file of notes may begin as JSON or XML does, but not as a PDF, a page or a message.
    possible = (f for f in FORMATS if f.opening and not (f.is_corpus and source.path))
    opened = (each for each in possible if re.match(str(each.opening), source.opening))
    unmarked = CSV if options.text_field and not source.path else TEXT
    return named or next(opened, unmarked)


def _read_whole(source: Source, name: str) -> Iterator[Item]:
    format, options = READABLE[name], source.options
    if options.warns_of_marks and not options.annotated and (format.companion or _standoff(source)):
        source.warn_of_marks()
    if format.holds_many:
        yield from (
            i for part in format.read(source) if isinstance(part, Part) for i in part.read()
        )
    else:
        yield from format.read(source)


def _size(source: Source) -> int:
    """What is compressed may be several times its size."""
    return (source.size or 0) * (1 + 3 * source.is_compressed)


def is_one_part(source: Source) -> bool:
    """A long run of records is cut into many, and so is one that comes through a pipe."""
    return (source.is_file and _size(source) <= BLOCK_SIZE) or not input_format(source).holds_many


def parts(source: Source) -> Iterator[Part | Pause]:
    """A source, with as much of its reading as can be left for later. Raises if it breaks off."""
    format = input_format(source)
    if source.options.annotated and not format.is_corpus:
        warn(f"{format.name} input marks no events, so there are none to keep; drop --keep-events")
    if format.holds_many and not is_one_part(source):
        yield from format.read(source)
        return
    size = _size(source)
    if not source.is_file:
        source = source.in_memory()
        size = len(source.held or b"")
    yield Part(source, size, partial(_read_whole, source, format.name), is_whole=True)


def _checked(document: Document, source: Source) -> Item:
    options, text = source.options, document.text
    if len(text) > options.max_size:
        return source.too_large(options.max_size)
    may_be_markup = ("</" in text or "&" in text) and not (options.format or options.annotated)
    if may_be_markup and _MARKUP.search(text):
        warn("HTML inside a text is tagged as it stands; strip it, or name a page NAME.html")
    return document


def items(part: Part) -> Iterator[Item]:
    """A part's documents and bad records. Raises if its source as a whole cannot be read."""
    try:
        for item in part.read():
            yield _checked(item, part.source) if isinstance(item, Document) else item
    except UnicodeError:
        raise part.source.problem("this is not text; if it is, give its --encoding") from None


def read(source: Source) -> Iterator[Item]:
    """A source's items. If it cannot be read, or breaks off, the last says why."""
    try:
        yield from (
            item for part in parts(source) if isinstance(part, Part) for item in items(part)
        )
    except StepError as error:
        yield error


def documents(
    sources: Iterable[Source], on_error: Callable[[StepError], object] | None = None
) -> Iterator[Document]:
    """The sources' documents. With no `on_error`, the first bad source or record is raised."""
    for item in chain.from_iterable(map(read, sources)):
        if isinstance(item, Document):
            yield item
        elif on_error:
            on_error(item)
        else:
            raise item
