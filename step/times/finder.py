"""Find the time expressions of a batch of documents, and give them their values."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from step.dates.chart import Mark
from step.dates.phrases import Expression, Phrase, read
from step.document import Document, Time
from step.syntax.tree import Tree
from step.text.folding import fold
from step.times.anchoring import Anchoring
from step.times.doubts import IS_TIME
from step.times.mentions import Mention, mention
from step.times.place import Place
from step.times.runs import runs

_MOST_READINGS = 5
"""A run that is still in doubt after this many keeps only the phrases that are not."""


class Found(NamedTuple):
    """A time on the tokens from `first` up to `stop`, in the batch's document of this number.

    `range_end` closes the range that it opens, as 1924 does in "from 1919 to 1924".
    """

    time: Time
    document: int
    first: int
    stop: int
    range_end: Time | None


def _refusals(phrase: Phrase, run: Place) -> list[Mark]:
    tree, base, _, low, high = run
    return [
        mark
        for name, first, stop, mark in phrase.doubts
        if not IS_TIME[name](Place(tree, base + first, base + stop, low, high))
    ]


def _phrases(run: Place) -> list[Phrase]:
    """Read a run, and again without each rule that the sentence refuses."""
    words, refused = tuple(run.words), frozenset[Mark]()
    for _ in range(_MOST_READINGS):
        kept, more = [], []
        for phrase in read(words, refused):
            if own := phrase.doubts and _refusals(phrase, run):
                more += own
            else:
                kept.append(phrase)
        if not more:
            break
        refused = refused.union(more)
    return kept


def _inside(text: str, start: int, end: int, place: int) -> int:
    """From a place in a token's folded spelling to the one in the text."""
    origins = fold(text[start:end]).origins
    return start + (place if origins is None else int(origins[min(place, len(origins) - 1)]))


def _time(text: str, at: Place, expression: Expression) -> Time:
    starts, ends, last = at.tree.tokens.starts, at.tree.tokens.ends, at.stop - 1
    start, end = starts.item(at.first), ends.item(last)
    if expression.start is not None:
        start = _inside(text, start, ends.item(at.first), expression.start)
    if expression.end is not None:
        end = _inside(text, starts.item(last), end, expression.end - 1) + 1
    return Time(start, end, text[start:end], expression.meaning.type)


class TimeFinder:
    """One batch on its way: `read` the tree of each passage in order, then `finish`.

    Args:
        documents: The batch. A document's `date` is an ISO day, or None if it is not known.
        date_order: "dmy" or "mdy", for dates such as 03/04/2020 that the text does not settle.
    """

    def __init__(self, documents: Sequence[Document], date_order: str | None = None) -> None:
        self._documents, self._date_order = documents, date_order
        self._mentions: list[list[Mention]] = [[] for _ in documents]
        self._sentences = 0

    def read(self, tree: Tree) -> list[Found]:
        """The times in a passage, in order. They have their values only after `finish`."""
        found: list[Found] = []
        for owner, sentence, first, stop, low, high in runs(tree.tokens):
            run = Place(tree, first, stop, low, high)
            for phrase in _phrases(run):
                found += self._add(phrase, run, owner, self._sentences + sentence)
        self._sentences += len(tree.tokens.sentences) - 1
        return found

    def _add(self, phrase: Phrase, run: Place, owner: int, sentence: int) -> Iterator[Found]:
        tree, base, _, low, high = run
        text, expressions = self._documents[owner].text, phrase.expressions
        places = [Place(tree, base + e.first, base + e.stop, low, high) for e in expressions]
        times = [_time(text, at, each) for at, each in zip(places, expressions, strict=True)]
        for number, (each, at, time) in enumerate(zip(expressions, places, times, strict=True)):
            self._mentions[owner].append(mention(time, each.meaning, each.joint, at, sentence))
            is_range = each.joint == "to" or (each.joint == "and" and at.before == "between")
            is_range &= each.meaning.type != "DURATION"
            yield Found(time, owner, at.first, at.stop, times[number + 1] if is_range else None)

    def finish(self) -> None:
        """Give every time its type and value, and each document its `times`."""
        for document, mentions in zip(self._documents, self._mentions, strict=True):
            if mentions:
                Anchoring(document, mentions, self._date_order).run()
            document.times = [each.time for each in mentions]
