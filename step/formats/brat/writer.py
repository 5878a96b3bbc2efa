"""Write brat standoff: events, times and participants as spans, and the links between them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, count
from operator import attrgetter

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

_EVENT_ATTRIBUTES, _TIME_ATTRIBUTES = (*ATTRIBUTES, "status", TO_WRITING), ("type", "mod")
_participants_of = attrgetter(*PARTICIPANTS)

_Mark = Event | Time | Phrase
_Values = tuple[str | None, ...]
_Attributes = tuple[tuple[str, str], ...]
_Span = tuple[_Mark, str, _Attributes, str]
"""A mark, its kind, the attributes whose values brat must be told of, and a free note."""


@lru_cache(maxsize=4096)
def _attributes(names: tuple[str, ...], values: _Values) -> _Attributes:
    given = zip(names, values, strict=True)
    return tuple((name, term(value)) for name, value in given if value is not None)


def _event_values(document: Document) -> Iterator[_Values]:
    """Each event's `_EVENT_ATTRIBUTES`."""
    to_writing = {id(r.source): r.label for r in document.relations or [] if r.target is None}
    return ((*attributes_of(e), e.status, to_writing.get(id(e))) for e in document.events)


def _note(**values: str | None) -> str:
    return " ".join("; ".join([f"{key}={value}" for key, value in values.items() if value]).split())


def _event_spans(document: Document) -> Iterator[_Span]:
    first = len(document.events) + 1
    names = {id(time): f"T{n}" for n, time in enumerate(document.times or [], first)}
    written = None if document.relations is None else document.date
    for event, values in zip(document.events, _event_values(document), strict=True):
        attributes, note = _attributes(_EVENT_ATTRIBUTES, values), ""
        if event.score is not None:
            attributes += (("score", str(event.score)),)
        if (when := event.when) or event.lemma or written:
            days = {"earliest": when.earliest, "latest": when.latest} if when else {}
            time = names.get(id(when.time)) if when else None
            note = _note(lemma=event.lemma, **days, time=time, written=written)
        written = None
        yield event, term(event.label), attributes, note


def _participants(document: Document) -> Iterator[tuple[Event, str, Phrase]]:
    for event in document.events:
        if any(own := _participants_of(event)):
            yield from ((event, r, each) for r, each in zip(PARTICIPANTS, own, strict=True) if each)


def _key(mark: _Mark) -> object:
    """A phrase that several events share is one span."""
    return (mark.start, mark.end) if isinstance(mark, Phrase) else id(mark)


def _other_spans(document: Document) -> Iterator[_Span]:
    for time in document.times or []:
        note = _note(value=time.value, earliest=time.earliest, latest=time.latest)
        yield time, TIME, _attributes(_TIME_ATTRIBUTES, (time.type, time.mod)), note
    for phrase in {_key(own): own for _, _, own in _participants(document)}.values():
        yield phrase, PHRASE, (), ""


def _place(text: str, mark: _Mark) -> str:
    """Its offsets and words. A span may not hold a line end, so a wrapped one has fragments."""
    if (words := text[mark.start : mark.end]).isalnum():
        return f"{mark.start} {mark.end}\t{words}"
    pieces = list(_ONE_LINE.finditer(text, mark.start, mark.end))
    offsets = ";".join([f"{piece.start()} {piece.end()}" for piece in pieces])
    return f"{offsets}\t{' '.join([piece[0] for piece in pieces])}"


def _links(document: Document) -> Iterator[tuple[Event, str, _Mark]]:
    for link in [*(document.relations or []), *(document.subordinations or [])]:
        if link.target is not None:
            yield link.source, term(link.label), link.target
    yield from _participants(document)


class BratWriter(Writer):
    def render(self, document: Document) -> Iterator[str]:
        links, attribute_numbers = list(_links(document)), count(1)
        names = {_key(mark): "" for source, _, target in links for mark in (source, target)}
        spans = chain(_event_spans(document), _other_spans(document))
        for number, (mark, kind, attributes, note) in enumerate(spans, 1):
            name = f"T{number}"
            if names and _key(mark) in names:
                names[_key(mark)] = name
            if isinstance(mark, Event) and kind != mark.label:
                warn(f"the label {mark.label!r} is written as {kind!r}, which brat accepts")
            lines = f"{name}\t{kind} {_place(document.text, mark)}\n"
            for attribute, value in attributes:
                lines += f"A{next(attribute_numbers)}\t{attribute} {name} {value}\n"
            yield f"{lines}#{number}\t{NOTES} {name}\t{note}\n" if note else lines
        for number, (source, label, target) in enumerate(links, 1):
            yield f"R{number}\t{label} Arg1:{names[_key(source)]} Arg2:{names[_key(target)]}\n"

    def terms(self, document: Document) -> Terms:
        terms = {("link", label) for _, label, _ in _links(document)}
        terms |= {("label", term(label)) for label in {event.label for event in document.events}}
        terms |= {("score", str(n)) for n in {event.score for event in document.events} - {None}}
        for values in set(_event_values(document)):
            terms.update(_attributes(_EVENT_ATTRIBUTES, values))
        for _, kind, attributes, _ in _other_spans(document):
            terms.update([("label", kind)], attributes)
        return terms

    def configuration(self, terms: Terms) -> str:
        return configuration(terms | {("label", term(label)) for label in self.labels})

    def declared(self, configuration: str) -> Terms:
        return declared(configuration)
