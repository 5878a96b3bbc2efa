"""Write brat standoff, and the annotation.conf that declares what it uses."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from step.document import ATTRIBUTES, Document, Event, Time, attributes_of
from step.errors import warn
from step.formats.writer import Terms, Writer

TIME = "TIMEX3"
TO_WRITING = "relation_to_writing"
LINKS = ("BEFORE", "OVERLAP", "AFTER", "BEFORE-OR-OVERLAP", "OVERLAP-OR-AFTER", "VAGUE")
NOTES = "AnnotatorNotes"

# An annotator can choose only among declared values, so those not met in a run are listed too.
_VALUES = {
    "tense": "PAST PRESENT FUTURE INFINITIVE PRESPART PASTPART NONE",
    "aspect": "PROGRESSIVE PERFECTIVE PERFECTIVE_PROGRESSIVE NONE",
    "polarity": "POS NEG",
    "modality": "can could may might must should would ought have_to",
    TO_WRITING: " ".join(LINKS),
    "type": "DATE TIME DURATION SET",
}
_ONE_LINE = re.compile(r"[^\r\n\x0b\x0c\x1c-\x1e\x85\u2028\u2029]+")


@lru_cache(maxsize=1024)
def _term(name: str) -> str:
    """brat takes no space or punctuation in a type or a value."""
    return re.sub(r"[^\w-]", "_", name) or "_"


def _marks(document: Document) -> Iterator[tuple[Event | Time, str, dict[str, str | None], str]]:
    """Each event and time with its type, its attributes, and a note of what has no fixed values."""
    to_writing = {id(r.source): r.label for r in document.relations or [] if r.target is None}
    for event in document.events:
        attributes = dict(zip(ATTRIBUTES, attributes_of(event), strict=True))
        notes = [] if event.score is None else [f"score={event.score}"]
        if label := to_writing.get(id(event)):
            attributes[TO_WRITING] = label
            notes += [f"written={document.date}"] * bool(document.date)
        yield event, _term(event.label), attributes, " ".join(notes)
    for time in document.times or []:
        yield time, TIME, {"type": time.type}, f"value={time.value}" if time.value else ""


class BratWriter(Writer):
    def render(self, document: Document) -> str:
        lines, attribute_numbers, names = [], count(1), {}
        for number, (mark, kind, attributes, note) in enumerate(_marks(document), 1):
            names[id(mark)] = name = f"T{number}"
            if isinstance(mark, Event) and kind != mark.label:
                warn(f"the label {mark.label!r} is written as {kind!r}, which brat accepts")
            # A span may not hold a line end, so a wrapped one is written in fragments.
            pieces = list(_ONE_LINE.finditer(document.text, mark.start, mark.end))
            offsets = ";".join([f"{piece.start()} {piece.end()}" for piece in pieces])
            lines.append(f"{name}\t{kind} {offsets}\t{' '.join([piece[0] for piece in pieces])}\n")
            lines += [
                f"A{next(attribute_numbers)}\t{attribute} {name} {_term(value)}\n"
                for attribute, value in attributes.items()
                if value is not None
            ]
            if note:
                lines.append(f"#{number}\t{NOTES} {name}\t{note}\n")
        links = [link for link in document.relations or [] if link.target is not None]
        lines += [
            f"R{number}\t{_term(r.label)} Arg1:{names[id(r.source)]} Arg2:{names[id(r.target)]}\n"
            for number, r in enumerate(links, 1)
        ]
        return "".join(lines)

    def terms(self, document: Document) -> Terms:
        terms = {("link", r.label) for r in document.relations or [] if r.target is not None}
        for _, kind, attributes, _ in _marks(document):
            terms.add(("label", kind))
            terms.update(item for item in attributes.items() if item[1])  # type: ignore[misc]
        return {(name, _term(value)) for name, value in terms}

    def configuration(self, terms: Terms) -> str:
        def declared(name: str, usual: list[str]) -> list[str]:
            return list(dict.fromkeys([*usual, *sorted(v for own, v in terms if own == name)]))

        labels = [each for each in declared("label", [*map(_term, self.labels)]) if each != TIME]
        events = "|".join(labels)
        links = [f"{link}\tArg1:{events}, Arg2:<ENTITY>" for link in declared("link", [*LINKS])]
        attributes = [
            f"{name}\tArg:{TIME if name == 'type' else events}, "
            f"Value:{'|'.join(declared(name, values.split()))}"
            for name, values in _VALUES.items()
        ]
        sections = ["[entities]", *labels, TIME, "", "[relations]", *links, "", "[events]", ""]
        return "\n".join([*sections, "[attributes]", *attributes, ""])
