"""brat standoff: NAME.ann holds spans that point into NAME.txt."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from step.document import ATTRIBUTES, Document, Event
from step.errors import StepError, warn
from step.formats.format import Format
from step.formats.source import Source
from step.formats.writer import Writer

_SPAN = re.compile(r"(T\w+)\s+(.+?) (\d{1,10} \d{1,10}(?:;\d{1,10} \d{1,10})*)(?:\t(.*)|\s*)")
_ATTRIBUTE = re.compile(rf"[AM]\w+\s+({'|'.join(ATTRIBUTES)}) (T\w+) (.+)")
_SCORE = re.compile(r"A\w+\s+score (T\w+) (\d(?:\.\d+)?(?:e-\d+)?)")
_LINE_END = re.compile(r"\r\n?|\n")
_ONE_LINE = re.compile(r"[^\r\n]+")


def _events(lines: list[str], text: str, source: Source) -> list[Event]:
    events: dict[str, Event] = {}
    discontinuous = 0
    for number, line in enumerate(lines, 1):
        if not line.startswith("T"):
            continue
        if not (found := _SPAN.fullmatch(line)):
            raise source.problem("this is not `T1<tab>LABEL START END<tab>text`; mend it", number)
        pieces = sorted(tuple(map(int, piece.split())) for piece in found[3].split(";"))
        covered = " ".join(text[start:end] for start, end in pieces)
        is_inside = all(start <= end <= len(text) for start, end in pieces)
        if not is_inside or (found[4] and covered.split() != found[4].split()):
            raise source.problem(
                f"the offsets cover {covered!r:.40}, not {found[4]!r:.40}; "
                "use the .txt file that was annotated",
                number,
            )
        start, end = pieces[0]
        for (_, stop), (resume, later_end) in pairwise(pieces):
            if text[stop:resume].strip():
                discontinuous += 1
                break
            end = later_end
        events[found[1]] = Event(start, end, text[start:end], found[2])
    for line in map(str.strip, lines):
        if (found := _ATTRIBUTE.fullmatch(line)) and found[2] in events:
            setattr(events[found[2]], found[1], found[3])
        elif (found := _SCORE.fullmatch(line)) and found[1] in events:
            events[found[1]].score = float(found[2])
    if discontinuous:
        warn(f"{source.name}: {discontinuous} discontinuous span(s) cut to their first fragment")
    return list(events.values())


def read(source: Source) -> Iterator[Document]:
    if source.path is None:
        raise source.problem("brat is a pair of files; give the path of the .ann")
    name = re.sub(r"\.(ann|txt)$", "", source.id, flags=re.IGNORECASE)
    standoff = replace(source, path=source.path.with_suffix(".ann"))
    text = replace(source, path=source.path.with_suffix(".txt")).text()
    lines = _LINE_END.split(standoff.text()) if source.options.annotated else []
    try:
        events = _events(lines, text, standoff)
    except StepError:
        # Git and editors on Windows change a text's line ends, but not the offsets into it.
        text = text.replace("\r\n", "\n")
        events = _events(lines, text, standoff)
    yield Document(text, events, id=name + ".txt")


class BratWriter(Writer):
    def render(self, document: Document) -> str:
        lines, count = [], 0
        for number, event in enumerate(document.events, 1):
            # A span may not hold a line end, so a wrapped one is written in fragments.
            pieces = list(_ONE_LINE.finditer(document.text, event.start, event.end))
            offsets = ";".join([f"{piece.start()} {piece.end()}" for piece in pieces])
            words = " ".join([piece[0] for piece in pieces])
            lines.append(f"T{number}\t{' '.join(event.label.split())} {offsets}\t{words}\n")
            for name in (*ATTRIBUTES, "score"):
                if (value := getattr(event, name)) is not None:
                    count += 1
                    lines.append(f"A{count}\t{name} T{number} {value}\n")
        return "".join(lines)


FORMAT = Format(
    name="brat",
    endings=(".ann",),
    read=read,
    writer=BratWriter,
    is_corpus=True,
    one_document=True,
    companion=".txt",
)
