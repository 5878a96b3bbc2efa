"""A timeline and its entries, as plain values."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from step.dates.values import day_number


@dataclass(slots=True)
class Mention:
    """One place that tells of a happening: the event's offsets and text in the document `id`.

    `sentence` is the document's text from `sentence_start`, and `time` is the start and end of the
    words that date the event. `complement` is what completes the event, unless an object does.
    """

    id: Any
    start: int
    end: int
    text: str
    sentence: str
    sentence_start: int
    time: tuple[int, int]
    complement: str = ""

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("id", "start", "end", "text", "sentence")}


@dataclass(slots=True, eq=False)
class Entry:
    """One happening. It lies between two ISO days, both included; an open end is None."""

    earliest: str | None
    latest: str | None
    lemma: str
    status: str
    subject: str | None
    object: str | None
    speaker: str | None
    mentions: list[Mention] = field(default_factory=list)

    def days(self) -> tuple[int, int]:
        """The numbers of its first and last day. An open end is taken to be the other one."""
        first, last = self.earliest or self.latest, self.latest or self.earliest
        return day_number(first or ""), day_number(last or "")

    def to_dict(self) -> dict[str, Any]:
        """The entry as plain data: what a line of `step timeline --format jsonl` holds."""
        record = {name: getattr(self, name) for name in ENTRY_FIELDS}
        return record | {"mentions": [mention.to_dict() for mention in self.mentions]}


ENTRY_FIELDS = ("earliest", "latest", "lemma", "status", "subject", "object", "speaker")


@dataclass(slots=True)
class Counts:
    """What was read, and how much of it could not be placed in time."""

    documents: int = 0
    undated_documents: int = 0
    events: int = 0
    undated_events: int = 0

    def add(self, other: "Counts") -> None:
        self.documents += other.documents
        self.undated_documents += other.undated_documents
        self.events += other.events
        self.undated_events += other.undated_events


def _in_order(entry: Entry) -> tuple[int, int, int]:
    """Of those that begin together: up to that day, from that day, then the longest first."""
    first, last = entry.days()
    return first, (entry.earliest is not None) + (None not in (entry.earliest, entry.latest)), -last


class Timeline(list[Entry]):
    """A list of entries, earliest first, with the `counts` of what it was made from."""

    def __init__(self, entries: Iterable[Entry] = (), counts: Counts | None = None) -> None:
        super().__init__(sorted(entries, key=_in_order))
        self.counts = counts or Counts()
