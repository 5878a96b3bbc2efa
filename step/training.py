"""Train a tagger on labelled documents: STEP, its baselines or the network."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np

from step import features as feature_sets
from step.analysis.analyzer import Analysis, shipped_analyzer
from step.analysis.attributes import forms
from step.document import SPAN_LABEL, Document
from step.errors import StepError, UsageError, check_choice
from step.features.wordnet import choose_subtrees
from step.formats.corpus import checked
from step.learn.rows import Layout
from step.learn.sequence import Labelling
from step.learn.svm_training import check_svm_options, fit_linear, fit_slope, fit_svm
from step.learn.window_svm import DEFAULT_SLOPE, WindowSvm, labels_before, with_history
from step.models.card import Card, fingerprints
from step.models.memorize import Memory
from step.models.model import attach_events
from step.models.svm import Analysed, Learner
from step.progress import Progress, silent
from step.tagger import DEFAULT_MIN_SCORE, Tagger
from step.text import bio
from step.text.tokenizer import tokenize

KINDS = ("svm", "memorize", "sim-evita", "net")
TASKS = ("class", "span")
MAX_WINDOW = 10

SIM_EVITA = ("word", "stem", "pos", "chunk", "light-verb", "subject-determiner", "wordnet")
_PAPER_SETTINGS = {
    ("svm", "span"): (2, 3, 0.1),
    ("svm", "class"): (1, 1, 0.1),
    ("sim-evita", "span"): (0, 2, 0.01),
    ("sim-evita", "class"): (0, 1, 1.0),
}
_SCREEN_C = 0.03
_CALIBRATION_SHARE = 5


def refuse_options(user: str, /, **options: object) -> None:
    if given := [name for name, value in options.items() if value is not None]:
        raise UsageError(f"{user} has no use for {given[0]}; leave it out")


@dataclass(frozen=True)
class Settings:
    """What STEP or a baseline is trained with. Make one with `Settings.of`."""

    kind: str
    task: str
    window: int = 0
    degree: int = 1
    C: float = 1.0
    features: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        kind: str = "svm",
        task: str = "class",
        window: int | None = None,
        degree: int | None = None,
        C: float | None = None,
        features: str | Iterable[str] | None = None,
    ) -> "Settings":
        """Check the options, and take those not given from the paper."""
        check_choice("kind", kind, KINDS[:-1])
        check_choice("task", task, TASKS)
        if kind == "memorize":
            refuse_options(kind, window=window, degree=degree, C=C, features=features)
            return cls(kind, task)
        paper = _PAPER_SETTINGS[kind, task]
        window = paper[0] if window is None else window
        degree, C = paper[1] if degree is None else degree, paper[2] if C is None else C
        if not isinstance(window, Integral) or not 0 <= window <= MAX_WINDOW:
            raise UsageError(
                f"window must be a whole number from 0 to {MAX_WINDOW}, not {window!r}"
            )
        check_svm_options(degree, C)
        if features is None:
            features = SIM_EVITA if kind == "sim-evita" else feature_sets.FEATURE_SETS
        names = tuple(
            map(str.strip, features.split(",") if isinstance(features, str) else features)
        )
        feature_sets.select(names)
        return cls(kind, task, int(window), int(degree), float(C), names)


class Examples:
    """Labelled documents, tokenized and analysed once, however many models learn from them.

    Its methods take `at`: the tokens of the documents to learn from, or to tag.
    """

    def __init__(self, documents: Iterable[Document], task: str) -> None:
        self.documents = checked(documents)
        classes = sorted({event.label for each in self.documents for event in each.events})
        if not classes:
            raise StepError("these documents have no events to learn from; label some")
        self.scheme = bio.Scheme([SPAN_LABEL] if task == "span" else classes)
        self.tokens = tokenize(self.documents)
        self.labels = self.scheme.encode(self.tokens, [each.events for each in self.documents])

    @cached_property
    def analysis(self) -> Analysis:
        return Analysis(shipped_analyzer(), self.tokens)

    def tokens_of(self, documents: Sequence[int] | np.ndarray) -> np.ndarray:
        return np.isin(self.tokens.document_of, documents).nonzero()[0]

    def words(self, at: np.ndarray) -> list[str]:
        known = self.tokens.vocabulary.words
        return sorted({known[each].lower() for each in np.unique(self.tokens.types[at])})

    def layout(self, settings: Settings, at: np.ndarray) -> Layout:
        lexicon = self.analysis.analyzer.lexicon
        subtrees = choose_subtrees(lexicon, self.tokens, at, self.labels[at] > 0)
        features = feature_sets.select(settings.features)
        offsets = range(-settings.window, settings.window + 1)
        cells = [(feature.name, offset) for offset in offsets for feature in features]
        return Layout.fit(features, lexicon.choosing(subtrees), self.analysis, at, cells)

    def fit_rows(
        self,
        settings: Settings,
        layout: Layout,
        rows: np.ndarray,
        at: np.ndarray,
        start: np.ndarray | None = None,
        progress: Progress = silent,
    ) -> tuple[WindowSvm, np.ndarray | None]:
        count, window = len(self.scheme), settings.window
        previous = labels_before(self.tokens, self.labels, at, window)
        rows, width = (
            with_history(rows, previous, layout.width, count),
            layout.width + window * count,
        )
        svm, start = fit_svm(
            rows, self.labels[at], width, settings.degree, settings.C, start, progress
        )
        return WindowSvm(layout, window, count, svm), start

    def fit(self, settings: Settings, at: np.ndarray, progress: Progress = silent) -> Learner:
        if not len(at):
            raise StepError("the training documents have no words; give more documents")
        if settings.kind == "memorize":
            return Memory.fit(self.tokens, self.labels, at, len(self.scheme))
        layout = self.layout(settings, at)
        return self.fit_rows(settings, layout, layout.rows(self.analysis, at), at, None, progress)[
            0
        ]

    def predictions(self, labelling: Labelling, numbers: Iterable[int]) -> list[Document]:
        """Some of the documents, with the events that a labelling gives them."""
        blank = [Document(each.text, id=each.id, tokens=each.tokens) for each in self.documents]
        attach_events(blank, self.tokens, self.scheme.classes, labelling, forms(self.analysis.pos))
        return [blank[number] for number in numbers]

    def card(self, kind: str, task: str, settings: dict[str, Any]) -> Card:
        words = self.words(np.arange(len(self.tokens)))
        known, classes = fingerprints(self.documents), self.scheme.classes
        sources = list(self.analysis.analyzer.credits)
        return Card(kind, task, classes, settings, len(self.documents), known, words, sources)


def _slope(examples: Examples, settings: Settings, progress: Progress) -> float:
    """Calibrate scores on every fifth document, with a model that has not seen those."""
    is_held = examples.tokens.document_of % _CALIBRATION_SHARE == _CALIBRATION_SHARE - 1
    if is_held.all() or not is_held.any():
        return DEFAULT_SLOPE
    held = is_held.nonzero()[0]
    learner = examples.fit(settings, (~is_held).nonzero()[0], progress)
    odds = learner.label(examples.analysis, held, DEFAULT_MIN_SCORE).odds[held]
    scored = np.isfinite(odds)
    return fit_slope(odds[scored] / DEFAULT_SLOPE, examples.labels[held[scored]] > 0, DEFAULT_SLOPE)


def train_with(examples: Examples, settings: Settings, progress: Progress = silent) -> Tagger:
    everywhere = np.arange(len(examples.tokens))
    learner = examples.fit(settings, everywhere, progress)
    if isinstance(learner, WindowSvm):
        learner = replace(learner, slope=_slope(examples, settings, progress))
        if settings.degree > 1 and not examples.labels.all():
            rows, is_event = learner.layout.rows(examples.analysis), examples.labels > 0
            screen = fit_linear(rows, is_event, learner.layout.width, _SCREEN_C, "squared_hinge")
            learner = replace(learner, screen=screen)
    options = {k: v for k, v in asdict(settings).items() if k not in ("kind", "task")}
    card = examples.card(settings.kind, settings.task, options if settings.features else {})
    return Tagger(Analysed(examples.analysis.analyzer, learner), card)
