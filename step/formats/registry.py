"""The formats by name and by file ending."""

import re
from collections.abc import Callable, Iterator

from step.document import Document
from step.errors import StepError, check_choice
from step.formats import brat, conll, csv_reader, jsonl, text, timeml_reader
from step.formats.csv_writer import CsvWriter
from step.formats.html import HtmlWriter
from step.formats.source import Item, Source
from step.formats.timeml_writer import TimemlWriter
from step.formats.writer import Writer

READERS: dict[str, Callable[[Source], Iterator[Item]]] = {
    "text": text.read,
    "jsonl": jsonl.read,
    "csv": csv_reader.read,
    "conll": conll.read,
    "timeml": timeml_reader.read,
    "brat": brat.read,
}
WRITERS: dict[str, type[Writer]] = {
    "text": text.TextWriter,
    "jsonl": jsonl.JsonlWriter,
    "csv": CsvWriter,
    "conll": conll.ConllWriter,
    "timeml": TimemlWriter,
    "brat": brat.BratWriter,
    "html": HtmlWriter,
}
BY_SUFFIX = {writer.suffix: name for name, writer in WRITERS.items()} | {
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".conllu": "conll",
    ".bio": "conll",
    ".iob": "conll",
    ".xml": "timeml",
    ".htm": "html",
}

_JSON = re.compile(r'\{\s*"')
_TIMEML = re.compile(r"<(\?xml|TimeML)")


def input_format(source: Source) -> str:
    """As the options say, else by the file's ending, or for standard input by its opening."""
    options = source.options
    if options.format:
        check_choice("input format", options.format, READERS)
        return options.format
    if source.suffix == ".tsv":
        return "conll" if options.annotated else "csv"
    if (name := BY_SUFFIX.get(source.suffix)) in READERS and name != "text":
        return str(name)
    if options.annotated and source.path:
        return "brat" if source.path.with_suffix(".ann").is_file() else "conll"
    if source.path is None:
        opening = source.opening()
        if _JSON.match(opening):
            return "jsonl"
        if _TIMEML.match(opening):
            return "timeml"
        if options.text_field:
            return "csv"
    return "text"


def holds_many(source: Source) -> bool:
    """Whether a source is a run of records rather than one document."""
    return input_format(source) in ("jsonl", "csv", "conll")


def read(source: Source) -> Iterator[Item]:
    """A source's items. Raises if the source as a whole cannot be read."""
    return READERS[input_format(source)](source)


def documents(source: Source) -> Iterator[Document]:
    """A source's documents. Raises at the first bad record too."""
    for item in read(source):
        if isinstance(item, StepError):
            raise item
        if isinstance(item, Document):
            yield item
