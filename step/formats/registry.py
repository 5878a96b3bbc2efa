"""The formats by name and by file ending."""

import re
from collections.abc import Iterator
from pathlib import Path

from step.document import Document
from step.errors import StepError, check_choice
from step.formats import brat, conll, csv, html, jsonl, text, timeml
from step.formats.format import Format
from step.formats.source import Item, Source

FORMATS = [module.FORMAT for module in (text, jsonl, csv, conll, timeml, brat, html)]
READABLE = {each.name: each for each in FORMATS if each.read}
WRITABLE = {each.name: each for each in FORMATS if each.writer}
READ_ENDINGS = {e: each for each in READABLE.values() for e in each.endings + each.read_endings}
WRITTEN_ENDINGS = {ending: each for each in WRITABLE.values() for ending in each.endings}
_CORPUS_ENDINGS = READ_ENDINGS | {e: each for each in FORMATS for e in each.corpus_endings}


def with_companions(path: Path) -> list[Path]:
    """A path, with the other file of any pair that it may belong to."""
    pairs = [(each.ending, each.companion) for each in FORMATS if each.companion]
    return [path.with_suffix(e) for pair in pairs if path.suffix in pair for e in pair] or [path]


def input_format(source: Source) -> Format:
    """As the options say, else by the file's ending, or for standard input by its opening."""
    options = source.options
    if options.format:
        check_choice("input format", options.format, READABLE)
        return READABLE[options.format]
    named = (_CORPUS_ENDINGS if options.annotated else READ_ENDINGS).get(source.suffix, text.FORMAT)
    if named is not text.FORMAT:
        return named
    if source.path is None:
        opening = source.opening()
        opened = (each for each in FORMATS if each.opening and re.match(each.opening, opening))
        return next(opened, csv.FORMAT if options.text_field else named)
    if not options.annotated:
        return named
    pairs = (each for each in FORMATS if each.companion)
    return next((f for f in pairs if source.path.with_suffix(f.ending).is_file()), conll.FORMAT)


def read(source: Source) -> Iterator[Item]:
    """A source's items. Raises if the source as a whole cannot be read."""
    reader = input_format(source).read
    assert reader is not None
    return reader(source)


def documents(source: Source) -> Iterator[Document]:
    """A source's documents. Raises at the first bad record too."""
    for item in read(source):
        if isinstance(item, StepError):
            raise item
        if isinstance(item, Document):
            yield item
