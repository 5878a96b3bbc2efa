"""Write JSON that every parser accepts."""

import json
from typing import Any

import orjson

from step.document import Document
from step.formats.writer import Writer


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


class JsonlWriter(Writer):
    def render(self, document: Document) -> str:
        return to_line(document.to_dict()) + "\n"
