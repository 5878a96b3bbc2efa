"""Write JSON that every parser accepts."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import orjson

from step.document import Document
from step.formats.writer import RUN_LENGTH, Writer, in_runs


def to_json(value: Any, **options: Any) -> str:
    """As `json.dumps`, with null for NaN and the infinities, which JSON does not have."""
    text = json.dumps(value, **options)
    if "NaN" in text or "Infinity" in text:
        return json.dumps(json.loads(text, parse_constant=lambda _: None), **options)
    return text


def to_line(value: Any) -> str:
    try:
        return orjson.dumps(value).decode()
    except TypeError:
        # Half a surrogate pair, as in a cut-off tweet, or an integer past 64 bits.
        return to_json(value, separators=(",", ":"))


def _in_pieces(document: Document) -> Iterator[str]:
    """The line of a plainly tagged document, whose events as objects would take much memory."""
    record = replace(document, events=[]).to_dict()
    for place, (name, value) in enumerate(record.items()):
        yield f"{',' if place else '{'}{to_line(name)}:"
        if name != "events":
            yield to_line(value)
            continue
        for number, run in enumerate(in_runs(document.events)):
            yield "," if number else "["
            yield to_line(Document("", run).to_dict()["events"])[1:-1]
        yield "]"
    yield "}\n"


class JsonlWriter(Writer):
    def render(self, document: Document) -> Iterable[str]:
        if len(document.events) > RUN_LENGTH and document.relations is None:
            return _in_pieces(document)
        return to_line(document.to_dict()), "\n"
