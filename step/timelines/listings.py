"""A timeline as text, JSON Lines or CSV."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from step.document import ACTUAL
from step.formats.csv.writer import cell
from step.formats.jsonl.writer import to_line
from step.formats.readings import attribution
from step.text.terminal import for_terminal, one_line
from step.timelines import wording
from step.timelines.entry import ENTRY_FIELDS, Entry, Timeline

bounds = attrgetter("earliest", "latest")
_fields = attrgetter(*ENTRY_FIELDS)


def _headline(entry: Entry) -> str:
    line = "{} [{}] {}".format(*wording.headline(entry)).strip()
    if entry.status != ACTUAL:
        line = f"{wording.STATUS_WORDS[entry.status].upper()}: {line}"
    return f"{line}, {attribution(entry.speaker)}" if entry.speaker else line


def text(timeline: Timeline) -> Iterator[str]:
    for number, (days, entries) in enumerate(groupby(timeline, bounds)):
        lines = ["\n" * (number > 0) + wording.dates(*days)]
        for entry in entries:
            lines.append(f"  {_headline(entry)}")
            lines += (
                f"      {one_line(str(m.id))}: {one_line(m.sentence)}" for m in entry.mentions
            )
        yield for_terminal("\n".join(lines)) + "\n"


def json_lines(timeline: Timeline) -> Iterator[str]:
    return (to_line(entry.to_dict()) + "\n" for entry in timeline)


def table(timeline: Timeline) -> Iterator[str]:
    """A row an entry. Its documents, and its sentences, share a cell, a line each."""
    yield ",".join([*ENTRY_FIELDS, "mentions", "documents", "sentences"]) + "\r\n"
    for entry in timeline:
        ids = "\n".join(one_line(str(mention.id)) for mention in entry.mentions)
        sentences = "\n".join(one_line(mention.sentence) for mention in entry.mentions)
        yield ",".join(map(cell, (*_fields(entry), len(entry.mentions), ids, sentences))) + "\r\n"
