"""Put what was found in a text on its spaCy Doc, in a form that the Doc can be saved with."""

from collections.abc import Sequence
from dataclasses import astuple
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span

from step.document import ATTRIBUTES, PARTICIPANTS, READINGS, Document, Event, Phrase, Time, When

TIMES = "times"

_OF_EVENTS = ("score", *ATTRIBUTES, *READINGS)
_OF_TIMES = ("value", "mod", "earliest", "latest")
_LINKS = ("relations", "subordinations")


def _label(mark: Event | Time | Phrase) -> str:
    return mark.label if isinstance(mark, Event) else mark.type if isinstance(mark, Time) else ""


def _span(doc: Doc, start: int, end: int, label: str) -> Span | None:
    return doc.char_span(start, end, label, alignment_mode="expand")


def _place(mark: Event | Time | Phrase | None) -> tuple[int, int, str] | None:
    """A Span cannot be saved inside its Doc, so this is, and the Span is made when asked for."""
    return None if mark is None else (mark.start, mark.end, _label(mark))


def _key(name: str, span: Span) -> Any:
    return "step", name, span.start_char, span.end_char


def _participant(name: str, span: Span) -> Span | None:
    place = span.doc.user_data.get(_key(name, span))
    return _span(span.doc, *place) if place else None


def _when(span: Span) -> When | None:
    saved = span.doc.user_data.get(_key("when", span))
    return When(saved[0], saved[1], Time(*saved[2])) if saved else None


def _links(name: str, span: Span) -> list[tuple[str, Span | None]]:
    saved = span.doc.user_data.get(_key(name, span), ())
    return [(label, _span(span.doc, *place) if place else None) for label, place in saved]


def register_extensions() -> None:
    """One that another library has set is left as it is."""
    plain: dict[str, dict[str, Any]] = {n: {"default": None} for n in (*_OF_EVENTS, *_OF_TIMES)}
    getters: dict[str, Any] = {"when": _when}
    getters |= {name: partial(_participant, name) for name in PARTICIPANTS}
    getters |= {name: partial(_links, name) for name in _LINKS}
    for name, how in (plain | {n: {"getter": getter} for n, getter in getters.items()}).items():
        if not Span.has_extension(name):
            Span.set_extension(name, **how)
    if not Doc.has_extension("date"):
        Doc.set_extension("date", default=None)


def _spans(doc: Doc, marks: Sequence[Event | Time], names: Sequence[str]) -> dict[int, Span]:
    """The span of each mark, by its `id`, with the fields that are named as its extensions."""
    spans = {}
    for mark in marks:
        if (span := _span(doc, mark.start, mark.end, _label(mark))) is not None:
            spans[id(mark)], own = span, span._
            for name in names:
                if (value := getattr(mark, name)) is not None:
                    own.set(name, value)
    return spans


def _add_readings(doc: Doc, tagged: Document, spans: dict[int, Span]) -> None:
    saved: dict[Any, Any] = {}
    for event in tagged.events:
        if (span := spans.get(id(event))) is not None:
            saved |= {_key(name, span): _place(getattr(event, name)) for name in PARTICIPANTS}
            saved |= {_key(name, span): [] for name in _LINKS}
            saved[_key("when", span)] = event.when and astuple(event.when)
    for name in _LINKS:
        for link in getattr(tagged, name) or []:
            if (span := spans.get(id(link.source))) is not None:
                saved[_key(name, span)].append((link.label, _place(link.target)))
    doc.user_data.update(saved)


def attach(doc: Doc, tagged: Document, key: str) -> Doc:
    """`tagged` has the Doc's text. Its events become `doc.spans[key]`."""
    spans = _spans(doc, tagged.events, _OF_EVENTS)
    doc.spans[key] = list(spans.values())
    if tagged.times is not None:
        doc.spans[TIMES] = list(_spans(doc, tagged.times, _OF_TIMES).values())
        doc._.date = tagged.date
        _add_readings(doc, tagged, spans)
    return doc
