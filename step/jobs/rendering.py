"""Turn tagged documents into the bytes of their output. This runs in the workers."""

import io
from collections.abc import Iterable
from itertools import chain, islice
from typing import NamedTuple

from step.document import Document
from step.formats.format import Format
from step.formats.parts import Part
from step.formats.writer import Terms, Writer
from step.jobs.streams import encoded


class Piece(NamedTuple):
    """A run of one source's documents, or just one where each needs a file.

    Attributes:
        header: What the output begins with, if this piece comes first in it.
        text: What the offsets point into, where that goes into a file of its own.
    """

    header: bytes
    body: bytes
    text: bytes | None = None


def _aligned(writer: Writer, part: Part, documents: list[Document]) -> list[Document]:
    first = documents[0].fields if documents else None
    fields = tuple(first or ()) if part.fields is None else part.fields
    return [writer.align(document, fields) for document in documents]


def _joined(bodies: Iterable[Iterable[str]], separator: str) -> bytes:
    whole = io.BytesIO()
    pieces = chain.from_iterable(chain([separator], body) for body in bodies)
    whole.writelines(map(encoded, islice(pieces, 1, None)))
    return whole.getvalue()


def render(
    writer: Writer, format: Format, parts: list[Part], tagged: list[list[Document]]
) -> tuple[list[list[Piece]], Terms]:
    """The pieces of each part, and the terms that they use."""
    if format.has_columns:
        tagged = [_aligned(writer, part, own) for part, own in zip(parts, tagged, strict=True)]
    batch = list(chain.from_iterable(tagged))
    bodies = iter(writer.render_batch(batch))

    def piece(run: list[Document]) -> Piece:
        body = _joined(islice(bodies, len(run)), writer.separator)
        text = encoded(run[0].text) if format.companion else None
        return Piece(header=encoded(writer.header(run[0])), body=body, text=text)

    runs = ([[each] for each in own] if format.one_document else [own] for own in tagged)
    terms = chain.from_iterable(map(writer.terms, batch)) if format.configuration else ()
    return [[piece(run) for run in own if run] for own in runs], set(terms)
