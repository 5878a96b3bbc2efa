"""Write brat standoff: events, times and participants as spans, and the links between them."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from step.document import ATTRIBUTES, PARTICIPANTS, Document, Event, Phrase, Time, attributes_of
from step.errors import warn
from step.formats.brat.configuration import (
    NOTES,
    PHRASE,
    TIME,
    TO_WRITING,
    configuration,
    declared,
    term,
)
from step.formats.writer import Terms, Writer

_ONE_LINE = re.compile(r"[^\r\n\x0b\x0c\x1c-\x1e\x85\u2028\u2029]+")

_Mark = Event | Time | Phrase


class _Span(NamedTuple):
    """`attributes` have values that brat must be told of; `notes` are free."""

    mark: _Mark
    kind: str
    attributes: dict[str, str]
    notes: dict[str, str | None]


def _attributes(**values: str | None) -> dict[str, str]:
    return {name: term(value) for name, value in values.items() if value is not None}


def _event_spans(document: Document) -> Iterator[_Span]:
    to_writing = {id(r.source): r.label for r in document.relations or [] if r.target is None}
    first = len(document.events) + 1
    names = {id(time): f"T{n}" for n, time in enumerate(document.times or [], first)}
    for event in document.events:
        attributes = _attributes(
            **dict(zip(ATTRIBUTES, attributes_of(event), strict=True)),
            **{"status": event.status, TO_WRITING: to_writing.get(id(event))},
        )
        if event.score is not None:
            attributes["score"] = str(event.score)
        notes = {"lemma": event.lemma}
        if when := event.when:
            notes |= {"earliest": when.earliest, "latest": when.latest}
            notes["time"] = names.get(id(when.time))
        if document.relations is not None and event is document.events[0]:
            notes["written"] = document.date
        yield _Span(event, term(event.label), attributes, notes)


def _participants(document: Document) -> Iterator[tuple[Event, str, Phrase]]:
    for event in document.events:
        yield from ((event, role, own) for role in PARTICIPANTS if (own := getattr(event, role)))


def _key(mark: _Mark) -> object:
    """A phrase that several events share is one span."""
    return (mark.start, mark.end) if isinstance(mark, Phrase) else id(mark)


def _spans(document: Document) -> Iterator[_Span]:
    yield from _event_spans(document)
    for time in document.times or []:
        notes = {"value": time.value, "earliest": time.earliest, "latest": time.latest}
        yield _Span(time, TIME, _attributes(type=time.type, mod=time.mod), notes)
    for phrase in {_key(own): own for _, _, own in _participants(document)}.values():
        yield _Span(phrase, PHRASE, {}, {})


def _links(document: Document) -> Iterator[tuple[Event, str, _Mark]]:
    for link in [*(document.relations or []), *(document.subordinations or [])]:
        if link.target is not None:
            yield link.source, term(link.label), link.target
    yield from _participants(document)


class BratWriter(Writer):
    def render(self, document: Document) -> Iterator[str]:
        links, attribute_numbers = list(_links(document)), count(1)
        names = {_key(mark): "" for source, _, target in links for mark in (source, target)}
        for number, (mark, kind, attributes, notes) in enumerate(_spans(document), 1):
            name = f"T{number}"
            if _key(mark) in names:
                names[_key(mark)] = name
            if isinstance(mark, Event) and kind != mark.label:
                warn(f"the label {mark.label!r} is written as {kind!r}, which brat accepts")
            # A span may not hold a line end, so a wrapped one is written in fragments.
            pieces = list(_ONE_LINE.finditer(document.text, mark.start, mark.end))
            offsets = ";".join([f"{piece.start()} {piece.end()}" for piece in pieces])
            yield f"{name}\t{kind} {offsets}\t{' '.join([piece[0] for piece in pieces])}\n"
            for attribute, value in attributes.items():
                yield f"A{next(attribute_numbers)}\t{attribute} {name} {value}\n"
            if note := "; ".join([f"{key}={value}" for key, value in notes.items() if value]):
                yield f"#{number}\t{NOTES} {name}\t{' '.join(note.split())}\n"
        for number, (source, label, target) in enumerate(links, 1):
            yield f"R{number}\t{label} Arg1:{names[_key(source)]} Arg2:{names[_key(target)]}\n"

    def terms(self, document: Document) -> Terms:
        terms = {("link", label) for _, label, _ in _links(document)}
        for span in _spans(document):
            terms.update([("label", span.kind)], span.attributes.items())
        return terms

    def configuration(self, terms: Terms) -> str:
        return configuration(terms | {("label", term(label)) for label in self.labels})

    def declared(self, configuration: str) -> Terms:
        return declared(configuration)
