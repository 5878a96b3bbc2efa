"""The relation tasks as an experiment: strict accuracy on a corpus's own pairs."""

import copy
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from step.analysis.attributes import read_attributes
from step.document import ATTRIBUTES, Document
from step.errors import StepError, warn
from step.formats.corpus import articles
from step.relations.classifier import Classifier
from step.relations.features import FEATURES
from step.relations.relater import Relater, guess
from step.studies.evaluation import Report, warn_if_trained_on
from step.studies.experiment import Outcome
from step.studies.explanation import Node, decision_tree
from step.studies.folds import Split, k_folds
from step.studies.running import Runner
from step.studies.significance import interval
from step.tagger import Tagger
from step.text import bio
from step.text.tokenizer import tokenize
from step.training import Settings, svm
from step.training.examples import Examples
from step.training.relations import Links, RelationSettings


class Answer(NamedTuple):
    """One link's labels. `majority` is the commonest in training."""

    document: int
    gold: str
    predicted: str
    majority: str


def with_predicted_attributes(documents: Sequence[Document], tagger: Tagger) -> list[Document]:
    """The same spans and links, with the classes, attributes and time values of raw text."""
    warn_if_trained_on(tagger.card, documents)
    copies = copy.deepcopy(list(documents))
    tokens = tokenize(copies)
    events, at, _ = bio.locate(tokens, [document.events for document in copies])
    labelling, forms = tagger.model.predict(tokens, 0.0)
    attributes = read_attributes(tokens, at, forms[at])
    for event, label, own in zip(events, labelling.labels[at].tolist(), attributes, strict=True):
        event.label = tagger.card.labels[max(label - 1, 0) // 2]
        for name, value in zip(ATTRIBUTES, own, strict=True):
            setattr(event, name, value)
    blanks = [Document(each.text, date=each.date) for each in copies]
    for document, ours in zip(copies, tagger.tag_many(blanks, relations=True), strict=True):
        for time in document.times or []:
            met = (
                each for each in ours.times or [] if each.start < time.end and time.start < each.end
            )
            time.type, time.value = next(((each.type, each.value) for each in met), ("DATE", None))
    return copies


def _answers(classifier: Classifier, links: Links, numbers: Sequence[int]) -> list[Answer]:
    pairs, gold = links.labelled(classifier.task, numbers)
    owners = [n for n in numbers for _ in links.labelled(classifier.task, [n])[1]]
    rows = zip(owners, gold, classifier.classify(pairs), strict=True)
    return [Answer(*row, classifier.labels[0]) for row in rows]


@dataclass
class RelationExperiment:
    """With `predicted_attributes`, test events are described by a tagger of the training side."""

    documents: Sequence[Document]
    settings: RelationSettings
    predicted_attributes: bool = False

    def __reduce__(self) -> tuple[Any, ...]:
        return RelationExperiment, (self.documents, self.settings, self.predicted_attributes)

    @property
    def features(self) -> Sequence[str]:
        return self.settings.features

    @cached_property
    def _links(self) -> Links:
        return Links(self.documents)

    @cached_property
    def _last_fold(self) -> dict[Split, tuple[Links, Sequence[int]]]:
        return {}

    def _test_side(self, split: Split) -> tuple[Links, Sequence[int]]:
        """Also renews every event's guess, from this split's training side alone."""
        if split not in self._last_fold:
            guesser = self._links.learn_guesses(split.train)
            side: tuple[Links, Sequence[int]] = self._links, split.test
            if self.predicted_attributes:
                train, test = ([self.documents[n] for n in numbers] for numbers in split)
                tagger = svm.train(Examples(distinct(train), "class"), Settings.of())
                side = Links(with_predicted_attributes(test, tagger)), range(len(test))
                guess(guesser, side[0].facts)
            self._last_fold.clear()
            self._last_fold[split] = side
        return self._last_fold[split]

    def answers(self, split: Split, features: tuple[str, ...]) -> list[Answer]:
        links, numbers = self._test_side(split)
        classifier = self._links.fit(replace(self.settings, features=features), split.train)
        place = dict(zip(numbers, split.test, strict=True))
        return [
            a._replace(document=place[a.document]) for a in _answers(classifier, links, numbers)
        ]

    def run(self, split: Split, features: tuple[str, ...], start: None) -> Outcome:
        answers = self.answers(split, features)
        return Outcome(sum(each.gold == each.predicted for each in answers) / max(len(answers), 1))

    def tree(self, depth: int = 3) -> Node:
        """A small decision tree over the settings' features."""
        everything, task = range(len(self.documents)), self.settings.task
        self._links.learn_guesses(everything)
        pairs, labels = self._links.labelled(task, everything)
        if not pairs:
            raise StepError(f"these documents have no {task} links; give TLINKs")
        records = [
            {
                f"{name}[{slot}]" if slot else name: value
                for name in self.features
                for slot, value in enumerate(FEATURES[task][name](*pair))
                if value
            }
            for pair in pairs
        ]
        return decision_tree(records, labels, depth)


def distinct(documents: Sequence[Document]) -> list[Document]:
    """TempEval-1 holds each article twice, with different links."""
    return list(dict(zip(articles(documents).tolist(), documents, strict=True)).values())


def _accuracy(counts: np.ndarray) -> np.ndarray:
    return counts[..., 0] / np.maximum(counts[..., 1], 1)


def _report(task: str, answers: list[Answer], seed: int) -> Report:
    if not answers:
        raise StepError(f"these documents have no {task} links to score; give TLINKs")
    _, owners = np.unique([each.document for each in answers], return_inverse=True)
    right = np.array([each.gold == each.predicted for each in answers])
    counts = np.array([np.bincount(owners, right), np.bincount(owners)]).T
    table = Counter((each.gold, each.predicted) for each in answers)
    labels = sorted({label for pair in table for label in pair})
    return {
        "task": task,
        "links": len(answers),
        "accuracy": float(right.mean()),
        "interval": interval(counts, _accuracy, seed),
        "majority": float(np.mean([each.gold == each.majority for each in answers])),
        "confusion": {gold: {ours: table[gold, ours] for ours in labels} for gold in labels},
    }


def cross_validate_relations(
    experiment: RelationExperiment, folds: int = 10, seed: int = 0, runner: Runner | None = None
) -> Report:
    calls = [(split, experiment.features) for split in k_folds(experiment.documents, folds, seed)]
    results = (runner or Runner()).map(RelationExperiment.answers, experiment, calls, "folds")
    return _report(experiment.settings.task, [answer for own in results for answer in own], seed)


def evaluate_relations(
    relater: Relater, documents: Sequence[Document], task: str, tagger: Tagger | None = None
) -> Report:
    """Strict accuracy on the documents' links. A `tagger` supplies attributes in place of gold."""
    if task not in relater.classifiers:
        raise StepError(f"this model has no {task} classifier; train one with --task {task}")
    warn_if_trained_on(relater.card, documents)
    described = with_predicted_attributes(documents, tagger) if tagger else documents
    links, classifier = Links(described, relater), relater.classifiers[task]
    guess(relater.guesser, links.facts)
    answers = _answers(classifier, links, range(len(documents)))
    if strange := Counter(each.gold for each in answers if each.gold not in classifier.labels):
        names = ", ".join(f"{count} {label}" for label, count in strange.items())
        warn(f"links with a label that training lacked count as wrong: {names}")
    return _report(task, answers, 0)
