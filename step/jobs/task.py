"""Some parts of the input that are read and tagged together, in whichever process gets them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from step.document import Document
from step.errors import StepError
from step.formats import registry
from step.formats.parts import Part


class Outcome(NamedTuple):
    """How the reading of one part went. `broke_off` means that its source can give no more."""

    documents: int
    errors: list[StepError]
    broke_off: bool


def _read(part: Part) -> tuple[list[Document], Outcome]:
    documents, errors, broke_off = [], [], False
    try:
        for item in registry.items(part):
            if isinstance(item, Document):
                documents.append(item)
            else:
                errors.append(item)
    except StepError as error:
        errors, broke_off = [*errors, error], True
    return documents, Outcome(documents=len(documents), errors=errors, broke_off=broke_off)


@dataclass
class Task:
    """`outcomes` has one for each part, once `tagged` has read them."""

    parts: list[Part]
    tag_many: Callable[[Iterable[Document]], Iterator[Document]]
    outcomes: tuple[Outcome, ...] = field(default=(), init=False)

    def tagged(self) -> list[list[Document]]:
        """Each part's documents."""
        read, self.outcomes = zip(*map(_read, self.parts), strict=True)
        documents = self.tag_many(chain.from_iterable(read))
        return [list(islice(documents, len(own))) for own in read]
