"""What a study needs of a learner, and the event tagger in that shape."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np

from step import features as feature_sets
from step.analysis.attributes import forms
from step.document import Document
from step.errors import UsageError, check_choice
from step.learn.rows import Layout
from step.models.kinds import KINDS
from step.models.model import Prediction
from step.studies.folds import Split
from step.studies.scoring import Comparison, Score
from step.training import Settings, svm
from step.training.examples import Examples
from step.training.trainer import training_of

MEASURES = ("word", "mention")


class Outcome(NamedTuple):
    """`start` is anything that speeds a like fit on the same split, and is handed back to it."""

    score: float
    start: Any = None


class Experiment(Protocol):
    """Any learner with named features. It must pickle, as it is sent to workers."""

    @property
    def documents(self) -> Sequence[Document]: ...

    @property
    def features(self) -> Sequence[str]: ...

    def run(self, split: Split, features: tuple[str, ...], start: Any) -> Outcome:
        """Train with these features, perhaps none, and score on the split's test documents."""


class _Fold(NamedTuple):
    layout: Layout
    train: np.ndarray
    test: np.ndarray
    rows: np.ndarray


@dataclass
class EventExperiment:
    """Scores F by the paper's count of words, or with `measure="mention"` by exact mentions.

    Its features are the sets in the settings, or with `single` the features within them.
    """

    documents: Sequence[Document]
    settings: Settings = field(default_factory=Settings.of)
    single: bool = False
    measure: str = "word"

    def __post_init__(self) -> None:
        check_choice("measure", self.measure, MEASURES)
        if not KINDS[kind := self.settings.kind].quick:
            raise UsageError(f"a {kind} takes too long to train for a study; use --kind svm")

    def __reduce__(self) -> tuple[Any, ...]:
        return EventExperiment, (self.documents, self.settings, self.single, self.measure)

    @property
    def features(self) -> list[str]:
        if self.single and self.settings.features:
            return [feature.name for feature in feature_sets.select(self.settings.features)]
        return list(dict.fromkeys(self.settings.features))

    @cached_property
    def examples(self) -> Examples:
        return Examples(self.documents, self.settings.task)

    @cached_property
    def _last_fold(self) -> dict[Split, _Fold]:
        return {}

    def _fold(self, split: Split) -> _Fold:
        """Every feature's columns. The vocabulary and the subtrees come from training alone."""
        if split not in self._last_fold:
            train, test = map(self.examples.tokens_of, split)
            layout = svm.fit_layout(self.examples, self.settings, train)
            self._last_fold.clear()
            self._last_fold[split] = _Fold(layout, train, test, layout.rows(self.examples.analysis))
        return self._last_fold[split]

    def _compare(self, prediction: Prediction, split: Split) -> Comparison:
        gold = [self.examples.documents[number] for number in split.test]
        return Comparison(gold, self.examples.predicted(prediction, split.test))

    def f_score(self, comparison: Comparison) -> float:
        prefix = "word_" if self.measure == "word" else ""
        return Score.of(comparison.counts[prefix + self.settings.task]).f1

    def run(self, split: Split, features: tuple[str, ...], start: np.ndarray | None) -> Outcome:
        if not features:
            return Outcome(0.0)
        layout, train, test, rows = self._fold(split)
        kept = {feature.name for feature in feature_sets.select(features)}
        rows = rows[:, [name in kept for name, _ in layout.cells]]
        learner, start = svm.fit_rows(
            self.examples, self.settings, layout, rows[train], train, start
        )
        labelling = learner.label_rows(self.examples.tokens, test, rows[test])
        prediction = Prediction(labelling, forms(self.examples.analysis.pos))
        return Outcome(self.f_score(self._compare(prediction, split)), start)

    def compare(self, split: Split, settings: Settings | None = None) -> Comparison:
        """Train on one side of a split, and set the other's gold beside what is predicted."""
        train, test = map(self.examples.tokens_of, split)
        held_out = training_of(self.settings.kind).held_out
        return self._compare(held_out(self.examples, settings or self.settings, train, test), split)

    def score_settings(self, split: Split, window: int, degree: int, C: float) -> float:
        settings = replace(self.settings, window=window, degree=degree, C=C)
        return self.f_score(self.compare(split, settings))

    def predict(self, split: Split) -> tuple[Sequence[Document], frozenset[str]]:
        """The test documents as tagged, and the words that training saw."""
        seen = frozenset(self.examples.words(self.examples.tokens_of(split.train)))
        return self.compare(split).predicted, seen

    def curve_point(self, split: Split) -> tuple[float, float, float]:
        """Word accuracy, F, and the accuracy of saying O every time."""
        comparison = self.compare(split)
        gold, predicted = comparison.labels
        if self.settings.task == "span":
            gold, predicted = ((side > 0) + side % 2 for side in (gold, predicted))
        size = max(len(gold), 1)
        return (gold == predicted).sum() / size, self.f_score(comparison), (gold == 0).sum() / size
