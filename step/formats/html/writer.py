"""A self-contained page: events coloured by class, a legend that filters, attributes on hover.

It has no script. The legend's check boxes filter through CSS, which notebooks allow too.
"""

import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from step.document import (
    ATTRIBUTES,
    CLASSES,
    EVENT_DCT,
    EVENT_TIME,
    NEGATED,
    Document,
    Event,
    Time,
    attributes_of,
)
from step.formats import readings
from step.formats.html.pages import template
from step.formats.writer import Writer, in_runs, inline

_HUES = dict(zip(CLASSES, (135, 210, 48, 285, 178, 8, 325), strict=True))
_PERIODS = {
    "BEFORE": "Before",
    "BEFORE-OR-OVERLAP": "Before",
    "OVERLAP": "During",
    "OVERLAP-OR-AFTER": "After",
    "AFTER": "After",
}
_PREPOSITIONS = {
    "BEFORE": "before ",
    "BEFORE-OR-OVERLAP": "by ",
    "OVERLAP-OR-AFTER": "from ",
    "AFTER": "after ",
}
_UNPLACED = "Not placed against"
# Documents are streamed into the page, which is cut in two where they belong.
_GAP = "\0documents\0"


class _Label(NamedTuple):
    text: str
    name: str
    hue: int


class _Shown(NamedTuple):
    """An event or a time, with what hovering over it tells."""

    text: str
    title: str
    classes: str = ""
    is_time: bool = False


class _Item(NamedTuple):
    event: Event
    shown: _Shown
    notes: list[str]


def _css_class(label: str) -> str:
    return "c" + label.encode("utf-8", "replace").hex()


def _legend(labels: Iterable[str]) -> list[_Label]:
    names = {label: _css_class(label) for label in labels}
    return [
        _Label(text=label, name=name, hue=_HUES.get(label, zlib.crc32(name.encode()) % 360))
        for label, name in names.items()
    ]


@lru_cache(maxsize=4096)
def _look(label: str, status: str | None, *attributes: str | None) -> tuple[str, str]:
    """An event's CSS classes, and the start of its title."""
    known = {name: value for name, value in zip(ATTRIBUTES, attributes, strict=True) if value}
    is_negated = status == NEGATED if status else known.get("polarity") == "NEG"
    classes = [_css_class(label), status, "neg" * is_negated, "modal" * ("modality" in known)]
    title = [label, *(f"{name}: {value}" for name, value in known.items())]
    return " ".join(filter(None, classes)), "\n".join(title)


def _shown(mark: Event | Time) -> _Shown:
    if isinstance(mark, Time):
        title = " ".join(filter(None, [mark.type, mark.value, mark.mod]))
        return _Shown(text=mark.text, title=title, is_time=True)
    classes, title = _look(mark.label, mark.status, *attributes_of(mark))
    score = [] if mark.score is None else [f"score: {mark.score:.2f}"]
    title = "\n".join([title, *readings.notes(mark), *score])
    return _Shown(text=mark.text, title=title, classes=classes)


def _columns(document: Document) -> dict[str, list[_Item]]:
    """The events before, during and after the time of writing, each with its dates and speaker."""
    periods: list[str | None] = [event.status and _UNPLACED for event in document.events]
    notes: list[list[str]] = [[] for _ in document.events]
    for task, source, target, label in document.links():
        if task == EVENT_DCT:
            periods[source] = _PERIODS.get(label, _UNPLACED)
        elif task == EVENT_TIME and not document.events[source].when:
            time = (document.times or [])[target or 0]
            value = f" ({time.value})" if time.value else ""
            notes[source].append(f"{_PREPOSITIONS.get(label, '')}{time.text}{value}")
    columns: dict[str, list[_Item]] = {"Before": [], "During": [], "After": []}
    for event, period, own in zip(document.events, periods, notes, strict=True):
        if period:
            own += [readings.days(event.when)] if event.when else []
            own += [readings.attribution(event.speaker.text)] if event.speaker else []
            columns.setdefault(period, []).append(_Item(event, _shown(event), own))
    now = document.date or "the time of writing"
    return {f"{period} {now}": items for period, items in columns.items() if any(columns.values())}


def _macros() -> Any:
    return template("documents.html").module


def _around_documents(title: str, labels: Iterable[str]) -> tuple[str, str]:
    page = template("events.html").render(title=title, labels=_legend(labels), documents=_GAP)
    before, _, after = page.rpartition(_GAP)
    return before, after


class HtmlWriter(Writer):
    def header(self, first: Document) -> str:
        title = "Events" if self.many or first.id is None else str(first.id)
        return _around_documents(title, [*self.labels, *(e.label for e in first.events)])[0]

    def render(self, document: Document) -> Iterator[str]:
        marks: list[Event | Time] = [*document.events, *(document.times or [])]
        is_related, macros = document.relations is not None, _macros()
        about = document.id, document.date if is_related else None
        yield macros.opening(", ".join(str(each) for each in about if each is not None))
        yield from map(macros.marked, in_runs(inline(document.text, marks, str, _shown)))
        yield macros.closing(_columns(document) if is_related else {})

    def footer(self) -> str:
        return _around_documents("", [])[1] + "\n"


def fragment(document: Document) -> str:
    """The same view, to be set inside another page."""
    labels = sorted({event.label for event in document.events})
    return str(_macros().fragment(_legend(labels), HtmlWriter().render(document)))
