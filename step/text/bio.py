"""B/I/O labels, and the way between them and spans."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np

from step.text.tokens import Tokens


class Span(Protocol):
    start: int
    end: int


AnySpan = TypeVar("AnySpan", bound=Span)


class Mentions(NamedTuple):
    """The first and last token of each mention, and the number of its class."""

    first: np.ndarray
    last: np.ndarray
    classes: np.ndarray


class Scheme:
    """The labels over some classes. O is 0; class c has B at 2c + 1 and I at 2c + 2."""

    def __init__(self, classes: Iterable[str]) -> None:
        self.classes = list(classes)
        self.names = ["O", *(f"{part}-{name}" for name in self.classes for part in "BI")]

    def __len__(self) -> int:
        return len(self.names)

    def encode(self, tokens: Tokens, marks: Sequence[Sequence[Any]]) -> np.ndarray:
        """(tokens,) labels from each document's ordered marks, which take all that they touch.

        Of two marks in one token the first wins, and a mark stops at the end of its sentence.
        With one class, every mark is of that class; with more, each needs a `label`.
        """
        owners, firsts, stops = locate(tokens, marks)
        stops = np.minimum(stops, tokens.sentences[tokens.sentence_of[firsts] + 1])
        begin = {name: 2 * number + 1 for number, name in enumerate(self.classes)}
        labels = [0] * len(tokens)
        for mark, first, stop in zip(owners, firsts.tolist(), stops.tolist(), strict=True):
            if first < stop and not labels[first]:
                label = begin[mark.label] if len(begin) > 1 else 1
                labels[first:stop] = [label] + [label + 1] * (stop - first - 1)
        return np.array(labels, np.intp)


def locate(
    tokens: Tokens, marks: Sequence[Sequence[AnySpan]]
) -> tuple[list[AnySpan], np.ndarray, np.ndarray]:
    """The marks among these tokens, the first token of each, and the one after its last."""
    if len(marks) == 1 and len(tokens):
        # The tokens may be one passage of a long document.
        low = bisect_right(marks[0], int(tokens.starts[0]), key=attrgetter("end"))
        marks = [
            marks[0][low : bisect_left(marks[0], int(tokens.ends[-1]), key=attrgetter("start"))]
        ]
    flat = list(chain.from_iterable(marks))
    shift = np.repeat(np.arange(len(marks)), list(map(len, marks))) << 32
    starts = shift + np.array([mark.start for mark in flat], np.int64)
    ends = shift + np.array([mark.end for mark in flat], np.int64)
    token_shift = tokens.document_of << 32
    firsts = (token_shift + tokens.ends).searchsorted(starts, "right")
    return flat, firsts, (token_shift + tokens.starts).searchsorted(ends)


def may_follow(previous: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Whether each label may come after the previous one: an I only continues its own class."""
    return (labels & 1 == 1) | (labels == 0) | (previous == labels) | (previous == labels - 1)


def repair(labels: np.ndarray, before: np.ndarray) -> np.ndarray:
    """Turn each I that continues nothing into a B. `before` is each token's window at -1."""
    return labels - ~may_follow(np.append(labels, 0)[before], labels)


def decode(labels: np.ndarray) -> Mentions:
    """The mentions in a valid sequence of labels."""
    labelled = labels.nonzero()[0]
    begins = labels[labelled] & 1 == 1
    first = labelled[begins]
    last = np.concatenate([labelled[:-1][begins[1:]], labelled[-1:]])
    return Mentions(first, last, labels[first] >> 1)
