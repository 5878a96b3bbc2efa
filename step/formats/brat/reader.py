"""Read brat standoff. Its E lines say which spans are events; where it has none, all are."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise, product
from pathlib import Path

from step.document import MAX_DOCUMENT_SIZE, Document, Event
from step.errors import StepError, warn
from step.formats.brat.configuration import TIME
from step.formats.brat.marks import annotate
from step.formats.dating import date_of
from step.formats.source import BYTE_ORDER_MARK, Source

_OFFSETS = re.compile(r"\d{1,10} \d{1,10}(?:;\d{1,10} \d{1,10})*")
_LINE_END = re.compile(r"\r\n?|\n")


def _span(line: str) -> tuple[str, str, list[tuple[int, ...]], str]:
    """A T line's name, type, fragments and words."""
    name, rest = [*line.split(maxsplit=1), ""][:2]
    place, _, words = rest.partition("\t")
    parts = place.split()
    # Only the first and the last of a discontinuous span's offsets stand alone.
    first = len(parts) - 2 - place.count(";")
    if first < 1 or not _OFFSETS.fullmatch(offsets := " ".join(parts[first:])):
        raise StepError("this is not `T1<tab>LABEL START END<tab>text`; mend it")
    pieces = sorted(tuple(map(int, piece.split())) for piece in offsets.split(";"))
    return name, " ".join(parts[:first]), pieces, words


def _spans(lines: list[str], text: str, shift: int, source: Source) -> dict[str, Event]:
    """Each T line as an event, whose offsets are `shift` ahead of their place in the text."""
    spans, discontinuous = {}, 0
    for number, line in enumerate(lines, 1):
        if not line.startswith("T"):
            continue
        try:
            name, label, given, words = _span(line)
        except StepError as error:
            raise source.problem(str(error), number) from None
        pieces = [(max(start - shift, 0), end - shift) for start, end in given]
        covered = " ".join(text[start:end] for start, end in pieces)
        is_inside = all(start <= end <= len(text) for start, end in pieces)
        if not is_inside or (words and covered.split() != words.lstrip(BYTE_ORDER_MARK).split()):
            raise source.problem(
                f"the offsets cover {covered!r:.40}, not {words!r:.40}; "
                "use the .txt file that was annotated",
                number,
            )
        start, end = pieces[0]
        for (_, stop), (resume, later_end) in pairwise(pieces):
            if text[stop:resume].strip():
                discontinuous += 1
                break
            end = later_end
        spans[name] = Event(start, end, text[start:end], label)
    if discontinuous:
        warn(f"{source.name}: {discontinuous} discontinuous span(s) cut to their first fragment")
    return spans


def _fitted(
    lines: list[str], text: str, shifts: list[int], source: Source
) -> tuple[str, dict[str, Event]]:
    """Git and editors change a text's line ends and its mark, but not the offsets into it."""
    for each, shift in product(dict.fromkeys([text, text.replace("\r\n", "\n")]), shifts):
        with suppress(StepError):
            return each, _spans(lines, each, shift, source)
    return text, _spans(lines, text, shifts[0], source)


@lru_cache(maxsize=8)
def _has_event_lines(folder: Path, last_changed: int) -> bool:
    files = (path for path in folder.glob("*.ann") if path.is_file())
    return any(re.search(rb"(?m)^E\d", path.read_bytes()) for path in files)


def _entities_only(source: Source) -> bool:
    """A document with no E line, in a collection that has them, has no event."""
    folder = Path(source.name).resolve().parent
    if found := _has_event_lines(folder, folder.stat().st_mtime_ns):
        warn(f"in {folder.name}, E lines mark the events, so a file with none has no events")
    return found


def _events(rows: list[list[str]], spans: dict[str, Event], source: Source) -> dict[str, Event]:
    """The spans that are events or times. A trigger also goes by the names of its E lines."""
    triggers = {row[0]: row[1].rpartition(":")[2] for row in rows if row[0][0] == "E"}
    if unknown := [name for name, trigger in triggers.items() if trigger not in spans]:
        raise source.problem(f"{unknown[0]} names no T line as its trigger; mend it")
    if not triggers and not (spans and _entities_only(source)):
        return spans
    chosen = set(triggers.values())
    kept = {name: span for name, span in spans.items() if name in chosen or span.label == TIME}
    return kept | {name: spans[trigger] for name, trigger in triggers.items()}


def read(source: Source) -> Iterator[Document]:
    if source.path is None:
        raise source.problem("brat is a pair of files; give the path of the .ann")
    options, stem = source.options, os.path.splitext(source.path)[0]
    whole = Source(stem + ".txt", source.id, options).text(MAX_DOCUMENT_SIZE, keeps_mark=True)
    text = whole if options.keeps_byte_order_mark else whole.removeprefix(BYTE_ORDER_MARK)
    name = re.sub(r"\.(ann|txt)$", "", source.id, flags=re.IGNORECASE) + ".txt"
    document = Document(text, id=name, date=date_of(source))
    if options.annotated:
        standoff = Source(stem + ".ann", source.id, options)
        lines = _LINE_END.split(standoff.text())
        # brat counts a byte-order mark as a character.
        shift = len(whole) - len(text)
        shifts = [shift, shift - 1] if whole.startswith(BYTE_ORDER_MARK) else [shift]
        document.text, spans = _fitted(lines, text, shifts, standoff)
        rows = [row for row in map(str.split, lines) if len(row) > 1 and row[0][0] != "T"]
        annotate(document, [row for row in rows if len(row) > 2], _events(rows, spans, standoff))
    yield document
