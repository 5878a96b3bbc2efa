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

_Run = tuple[int, list[Document]]


class Piece(NamedTuple):
    """A run of one output's documents, or just one where each needs a file.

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


def _runs(tagged: list[list[Document]], format: Format, is_shared: bool) -> list[_Run]:
    """The documents that follow each other in one file."""
    if format.one_document:
        return [(place, [each]) for place, own in enumerate(tagged) for each in own]
    return [(0, list(chain.from_iterable(tagged)))] if is_shared else list(enumerate(tagged))


def render(
    writer: Writer, format: Format, is_shared: bool, parts: list[Part], tagged: list[list[Document]]
) -> tuple[list[tuple[int, Piece]], Terms]:
    """The pieces, each with the place of the part that it begins in, and the terms that they use.

    `is_shared` means that all the parts go to one output.
    """
    if format.has_columns:
        tagged = [_aligned(writer, part, own) for part, own in zip(parts, tagged, strict=True)]
    batch = list(chain.from_iterable(tagged))
    bodies = iter(writer.render_batch(batch))

    def piece(run: list[Document]) -> Piece:
        body = _joined(islice(bodies, len(run)), writer.separator)
        text = encoded(run[0].text) if format.companion else None
        return Piece(header=encoded(writer.header(run[0])), body=body, text=text)

    terms = chain.from_iterable(map(writer.terms, batch)) if format.configuration else ()
    return [(n, piece(run)) for n, run in _runs(tagged, format, is_shared) if run], set(terms)
