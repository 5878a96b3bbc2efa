"""Give brat's spans what its other lines say of them: attributes, notes and links."""

import re
from typing import Any

from step.document import (
    ATTRIBUTES,
    PARTICIPANTS,
    STATUSES,
    Document,
    Event,
    Phrase,
    Relation,
    Time,
    When,
)
from step.formats.brat.configuration import LINKS, NOTES, PHRASE, SUBORDINATIONS, TIME, TO_WRITING

_NOTED = re.compile(r"\b(lemma|value|earliest|latest|time|written)=([^;]+)")
_SCORE = re.compile(r"\d(\.\d+)?(e-\d+)?")

_Marks = dict[str, Event | Time | Phrase]


def _mark(span: Event, is_participant: bool) -> Event | Time | Phrase:
    if span.label == TIME:
        return Time(span.start, span.end, span.text, type="DATE")
    is_phrase = span.label == PHRASE and is_participant
    return Phrase(span.start, span.end, span.text) if is_phrase else span


def _describe_time(time: Time, said: dict[str, str]) -> None:
    for name in ("type", "mod", "value", "earliest", "latest"):
        setattr(time, name, said.get(name, getattr(time, name)))


def _describe_event(event: Event, said: dict[str, str], marks: _Marks) -> None:
    for name in (*ATTRIBUTES, "lemma"):
        if value := said.get(name):
            setattr(event, name, value.replace("_", " ") if name == "modality" else value)
    if "" in (said.get("negation"), said.get("negated")):
        event.polarity = "NEG"
    if said.get("status") in STATUSES:
        event.status = said["status"]
    if _SCORE.fullmatch(said.get("score", "")):
        event.score = float(said["score"])
    if isinstance(time := marks.get(said.get("time", "")), Time):
        event.when = When(earliest=said.get("earliest"), latest=said.get("latest"), time=time)


def annotate(document: Document, rows: list[list[str]], spans: dict[str, Event]) -> None:
    """`rows` are the words of each line. `spans` has each span under all of its names."""
    has_roles = any(row[1] in PARTICIPANTS for row in rows)
    marks = {name: _mark(span, has_roles) for name, span in spans.items()}
    links, subordinations = [], []
    for name, kind, owner, *rest in rows:
        mark, value = marks.get(owner.removeprefix("Arg1:")), " ".join(rest)
        target: Any = marks.get(value.removeprefix("Arg2:")) if name[0] == "R" else None
        said = dict(_NOTED.findall(value)) if kind == NOTES else {kind.lower(): value}
        if isinstance(mark, Time):
            _describe_time(mark, said)
        elif not isinstance(mark, Event):
            continue
        elif isinstance(target, Phrase):
            if kind in PARTICIPANTS:
                setattr(mark, kind, target)
        elif kind == TO_WRITING or (target and kind in LINKS):
            links.append(Relation(mark, target, kind if target else value))
        elif target and kind in SUBORDINATIONS:
            subordinations.append(Relation(mark, target, kind))
        elif name[0] != "R":
            _describe_event(mark, said, marks)
            document.date = said.get("written", document.date)
    distinct = {id(mark): mark for mark in marks.values()}.values()
    document.events = [mark for mark in distinct if isinstance(mark, Event)]
    times = [mark for mark in distinct if isinstance(mark, Time)]
    if times or links or subordinations:
        document.times, document.relations = times, links
        document.subordinations = subordinations
