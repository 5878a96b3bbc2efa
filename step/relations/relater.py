"""The TempEval classifiers as a model, and their work on tagged documents."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from step.analysis.analyzer import Analysis, Analyzer
from step.document import Document, Relation, Time
from step.errors import StepError
from step.relations.classifier import Classifier
from step.relations.facts import EventFacts, FactGatherer, Facts, TimeFacts
from step.relations.features import reads_tree
from step.relations.pairs import pairs
from step.storage import archive
from step.storage.card import Card
from step.syntax.parser import Parse, Parser, shipped_parser
from step.text.tokens import Tokens
from step.times.finder import Found


def guess(guesser: Classifier | None, documents: Iterable[Facts]) -> None:
    """Give every event a first guess at its relation to the time of writing."""
    events = [event for facts in documents for event in facts.events]
    guesses = guesser.classify([(event, None) for event in events]) if guesser else []
    for event, label in zip(events, guesses, strict=False):
        event.guess = label


class Classifying:
    """One batch on its way through a `Relater`: `read` each passage, then `finish`."""

    def __init__(self, relater: "Relater", documents: Sequence[Document]) -> None:
        self._relater, self._reader = relater, FactGatherer(documents)

    def read(self, tokens: Tokens, parse: Parse, found: list[Found]) -> None:
        """`parse` is the shipped parser's."""
        times: list[list[Time]] = [[] for _ in self._reader.documents]
        for each in found:
            times[each.document].append(each.time)
        parser = self._relater.parser
        own = parser.parse(tokens) if parser and parser is not shipped_parser() else parse
        self._reader.read(Analysis(self._relater.analyzer, tokens), own, times)

    def finish(self) -> list[list[Relation]]:
        """Each document's links."""
        found = self._reader.finish()
        guess(self._relater.guesser, found)
        relations: list[list[Relation]] = [[] for _ in found]
        for task, classifier in self._relater.classifiers.items():
            owned = [(n, pair) for n, facts in enumerate(found) for pair in pairs(facts, task)]
            labels = classifier.classify([pair for _, pair in owned])
            for (owner, (source, target)), label in zip(owned, labels, strict=True):
                relations[owner].append(Relation(source.event, _mark(target), label))
        return relations


def _mark(facts: EventFacts | TimeFacts | None) -> Any:
    return facts and (facts.event if isinstance(facts, EventFacts) else facts.time)


@dataclass(eq=False)
class Relater(archive.Stored):
    """A classifier for each task that it was trained on, with their analyzer and parser.

    A saved model holds its own parser, so that a later release's cannot change its answers. Only
    the file that ships beside the parser leaves it out.
    """

    card: Card
    analyzer: Analyzer
    guesser: Classifier | None
    classifiers: dict[str, Classifier]
    parser: Parser | None

    def begin(self, documents: Sequence[Document]) -> Classifying:
        return Classifying(self, documents)

    def state(self) -> archive.State:
        return {
            "card": vars(self.card),
            "analyzer": self.analyzer.state(),
            "guesser": self.guesser and self.guesser.state(),
            "classifiers": [classifier.state() for classifier in self.classifiers.values()],
            "parser": self.parser and self.parser.state(),
        }

    @classmethod
    def from_state(cls, state: archive.State) -> Self:
        if "classifiers" not in state:
            raise StepError(
                "this model finds events, not relations; train one with --task relations"
            )
        classifiers = list(map(Classifier.from_state, state["classifiers"]))
        guesser = state["guesser"] and Classifier.from_state(state["guesser"])
        parser = None
        if state.get("parser"):
            parser = Parser.from_state(state["parser"])
        elif any(each and reads_tree(each.features) for each in (guesser, *classifiers)):
            parser = shipped_parser()
        return cls(
            card=Card(**state["card"]),
            analyzer=Analyzer.from_state(state["analyzer"]),
            guesser=guesser,
            classifiers={classifier.task: classifier for classifier in classifiers},
            parser=parser,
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
