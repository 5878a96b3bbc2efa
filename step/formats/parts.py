"""The pieces that an input is cut into, so that any process can read one."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from step.document import Document
from step.errors import StepError
from step.formats.source import Source

Item = Document | StepError
"""What readers yield. An error stands for one bad record, and reading goes on after it."""


class Part(NamedTuple):
    """Some whole documents of a source, not yet read. `read` must pickle.

    Attributes:
        size: Roughly how many bytes they hold.
        is_whole: The source has no other part.
        fields: Where an output has columns, the fields of the record that began it.
    """

    source: Source
    size: int
    read: Callable[[], Iterable[Item]]
    is_whole: bool = False
    fields: tuple[str, ...] | None = None
