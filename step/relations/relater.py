"""A model of temporal relations, and its work on tagged documents."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

from step.analysis.analyzer import Analysis, Analyzer
from step.document import Document, Relation, Time
from step.errors import StepError
from step.relations.classifier import Classifier
from step.relations.facts import EventFacts, FactGatherer, Facts, TimeFacts
from step.relations.pairs import pairs
from step.relations.times import resolve
from step.storage import archive
from step.storage.card import Card
from step.syntax.parser import shipped_parser
from step.syntax.reading import mentions_in, read_events
from step.text import bio
from step.text.dates import parse_date
from step.text.folding import fold
from step.text.tokens import Tokens


def guess(guesser: Classifier | None, documents: Iterable[Facts]) -> None:
    """Give every event a first guess at its relation to the time of writing."""
    events = [event for facts in documents for event in facts.events]
    guesses = guesser.classify([(event, None) for event in events]) if guesser else []
    for event, label in zip(events, guesses, strict=False):
        event.guess = label


def full_date(document: Document) -> str | None:
    """A corpus may date a document by its month or its minute. Only a day anchors "yesterday"."""
    try:
        return parse_date(document.date) if document.date else None
    except StepError:
        return None


def read_time(document: Document, start: int, end: int) -> Time:
    text = document.text[start:end]
    words = " ".join(fold(text).text.lower().split())
    return Time(start, end, text, *resolve(words, full_date(document)))


def attach_times(documents: Sequence[Document], analysis: Analysis) -> None:
    """Add the time chunks that hold no event, since TimeML cannot nest the two."""
    tokens = analysis.tokens
    first, last, _ = bio.decode(analysis.times.codes)
    _, event_firsts, event_stops = bio.locate(tokens, [each.events for each in documents])
    is_free = event_stops.searchsorted(first, "right") == event_firsts.searchsorted(last, "right")
    # A chunk of function words alone is a stray piece of some longer expression.
    is_free &= (first < last) | ~analysis.pos.among("DT", "IN", "CC", "POS", ",", "TO")[first]
    first, last = first[is_free], last[is_free]
    places = (tokens.document_of[first], tokens.starts[first], tokens.ends[last])
    for owner, start, end in zip(*(each.tolist() for each in places), strict=True):
        times = documents[owner].times
        assert times is not None
        times.append(read_time(documents[owner], start, end))


class Relating:
    """One batch on its way through a `Relater`: `read` each passage, then `finish`."""

    def __init__(self, relater: "Relater", documents: Sequence[Document]) -> None:
        self._relater, self._reader = relater, FactGatherer(documents)
        for document in documents:
            document.times, document.subordinations = [], []

    def read(self, tokens: Tokens) -> None:
        analysis = Analysis(self._relater.analyzer, tokens)
        attach_times(self._reader.documents, analysis)
        self._reader.read(analysis)
        parse, documents = shipped_parser().parse(tokens), self._reader.documents
        read_events(documents, parse, mentions_in(documents, parse.tree), ())

    def finish(self) -> None:
        found = self._reader.finish()
        guess(self._relater.guesser, found)
        relations: list[list[Relation]] = [[] for _ in found]
        for task, classifier in self._relater.classifiers.items():
            owned = [(n, pair) for n, facts in enumerate(found) for pair in pairs(facts, task)]
            labels = classifier.classify([pair for _, pair in owned])
            for (owner, (source, target)), label in zip(owned, labels, strict=True):
                relations[owner].append(Relation(source.event, _mark(target), label))
        for document, own in zip(self._reader.documents, relations, strict=True):
            document.relations = own


def _mark(facts: EventFacts | TimeFacts | None) -> Any:
    return facts and (facts.event if isinstance(facts, EventFacts) else facts.time)


@dataclass(eq=False)
class Relater(archive.Stored):
    """A classifier for each task that it was trained on, and the analyzer that they need."""

    card: Card
    analyzer: Analyzer
    guesser: Classifier | None
    classifiers: dict[str, Classifier]

    def begin(self, documents: Sequence[Document]) -> Relating:
        return Relating(self, documents)

    def state(self) -> archive.State:
        return {
            "card": vars(self.card),
            "analyzer": self.analyzer.state(),
            "guesser": self.guesser and self.guesser.state(),
            "classifiers": [classifier.state() for classifier in self.classifiers.values()],
        }

    @classmethod
    def from_state(cls, state: archive.State) -> Self:
        if "classifiers" not in state:
            raise StepError(
                "this model finds events, not relations; train one with --task relations"
            )
        classifiers = map(Classifier.from_state, state["classifiers"])
        return cls(
            card=Card(**state["card"]),
            analyzer=Analyzer.from_state(state["analyzer"]),
            guesser=state["guesser"] and Classifier.from_state(state["guesser"]),
            classifiers={classifier.task: classifier for classifier in classifiers},
        )


def load_relater(model: str | Path = "relations") -> Relater:
    """Open a model of temporal relations.

    Args:
        model: "relations", which comes with the package, or the path of a model file.

    Returns:
        What `Tagger.tag` takes as `relations`.

    >>> list(load_relater().classifiers)
    ['event-time', 'event-dct', 'event-event']
    """
    return Relater.open(model)


@cache
def shipped_relater() -> Relater:
    return load_relater()
