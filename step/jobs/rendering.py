"""Turn tagged documents into the bytes of their output. This runs in the workers."""

import io
from collections.abc import Iterable
from itertools import chain, islice
from typing import NamedTuple

from step.document import Document
from step.formats.parts import Part
from step.formats.writer import Terms, Writer
from step.jobs.destinations import Destination
from step.jobs.streams import encoded
from step.jobs.task import Task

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


def _runs(tagged: list[list[Document]], destination: Destination) -> list[_Run]:
    """The documents that follow each other in one file."""
    if destination.format.one_document:
        return [(place, [each]) for place, own in enumerate(tagged) for each in own]
    return list(enumerate(tagged if destination.is_folder else [[*chain.from_iterable(tagged)]]))


def render(
    writer: Writer, destination: Destination, task: Task
) -> tuple[list[tuple[int, Piece]], Terms]:
    """The pieces, each with the place of the part that it begins in, and the terms they use."""
    format, tagged = destination.format, task.tagged()
    if format.has_columns:
        tagged = [_aligned(writer, *each) for each in zip(task.parts, tagged, strict=True)]
    batch = list(chain.from_iterable(tagged))
    bodies = iter(writer.render_batch(batch))

    def piece(run: list[Document]) -> Piece:
        body = _joined(islice(bodies, len(run)), writer.separator)
        text = encoded(run[0].text) if format.companion else None
        return Piece(header=encoded(writer.header(run[0])), body=body, text=text)

    terms = chain.from_iterable(map(writer.terms, batch)) if format.configuration else ()
    return [(n, piece(run)) for n, run in _runs(tagged, destination) if run], set(terms)
