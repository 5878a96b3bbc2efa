"""Plain text in; the same text out, with its events marked for a person to read."""

from collections.abc import Iterator

from step.document import CLASSES, MAX_DOCUMENT_SIZE, Document, Event, Time
from step.formats import readings
from step.formats.dating import date_of
from step.formats.source import Source
from step.formats.writer import Writer, inline
from step.text.terminal import for_terminal

_COLOURS = dict(zip(CLASSES, (32, 34, 33, 35, 36, 31, 94), strict=True))


def read(source: Source) -> Iterator[Document]:
    text = source.text(MAX_DOCUMENT_SIZE, source.options.keeps_byte_order_mark)
    yield Document(text, id=source.id, date=date_of(source))


def _findings(document: Document) -> Iterator[str]:
    """What follows a text that was read with relations: a line for each event and each link."""
    if document.relations is not None and document.date:
        yield f"the time of writing is {document.date}"
    for event in document.events:
        if notes := readings.notes(event):
            yield f"{event.text} ({'; '.join(notes)})"
    for link in [*(document.relations or []), *(document.subordinations or [])]:
        target = link.target.text if link.target else "the time of writing"
        yield f"{link.source.text} {link.label} {target}"


class TextWriter(Writer):
    def _wrap(self, mark: Event | Time) -> str:
        if isinstance(mark, Time):
            notes, colour = [mark.type, mark.value, mark.mod], 90
        else:
            notes = [mark.label, mark.modality, "NEG" if mark.polarity == "NEG" else None]
            colour = _COLOURS.get(mark.label, 32)
        words, note = for_terminal(mark.text), for_terminal(" ".join(filter(None, notes)))
        if self.colour:
            return f"\x1b[1;{colour}m[{words}\x1b[22m {note}]\x1b[0m"
        return f"[{words} {note}]"

    def render(self, document: Document) -> Iterator[str]:
        marks: list[Event | Time] = [*document.events, *(document.times or [])]
        if self.many:
            yield f"==> {for_terminal(str(document.id))} <==\n"
        piece = ""
        for piece in filter(None, inline(document.text, marks, for_terminal, self._wrap)):
            yield piece
        if piece and not piece.endswith("\n"):
            yield "\n"
        for line in _findings(document) if document.relations is not None else ():
            yield f"  {for_terminal(' '.join(line.split()))}\n"
        if self.many:
            yield "\n"
