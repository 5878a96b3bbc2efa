"""Train STEP and its baselines. `at` is the tokens of the documents to learn from."""

from dataclasses import replace

import numpy as np

from step import features as feature_sets
from step.analysis.attributes import forms
from step.errors import StepError
from step.features.wordnet import choose_subtrees
from step.learn.progress import Progress, silent
from step.learn.rows import Layout
from step.learn.svm_training import fit_linear, fit_slope, fit_svm
from step.learn.window_svm import DEFAULT_SLOPE, WindowSvm, labels_before, with_history
from step.models.memorize import Memory
from step.models.model import Prediction
from step.models.svm import FeatureModel
from step.tagger import DEFAULT_MIN_SCORE, Tagger
from step.training.examples import Examples
from step.training.settings import Settings

_SCREEN_C = 0.03
_CALIBRATION_SHARE = 5


def fit_layout(examples: Examples, settings: Settings, at: np.ndarray) -> Layout:
    lexicon = examples.analysis.analyzer.lexicon
    subtrees = choose_subtrees(lexicon, examples.tokens, at, examples.labels[at] > 0)
    features = feature_sets.select(settings.features)
    offsets = range(-settings.window, settings.window + 1)
    cells = [(feature.name, offset) for offset in offsets for feature in features]
    return Layout.fit(features, lexicon.choosing(subtrees), examples.analysis, at, cells)


def fit_rows(
    examples: Examples,
    settings: Settings,
    layout: Layout,
    rows: np.ndarray,
    at: np.ndarray,
    start: np.ndarray | None = None,
    progress: Progress = silent,
) -> tuple[WindowSvm, np.ndarray | None]:
    """The SVM, and a `start` that speeds a like fit."""
    count, window, labels = len(examples.scheme), settings.window, examples.labels
    previous = labels_before(examples.tokens, labels, at, window)
    rows, width = with_history(rows, previous, layout.width, count), layout.width + window * count
    svm, start = fit_svm(rows, labels[at], width, settings.degree, settings.C, start, progress)
    return WindowSvm(layout, window, count, svm), start


def fit(
    examples: Examples, settings: Settings, at: np.ndarray, progress: Progress = silent
) -> WindowSvm | Memory:
    if not len(at):
        raise StepError("the training documents have no words; give more documents")
    if not settings.features:
        return Memory.fit(examples.tokens, examples.labels, at, len(examples.scheme))
    layout = fit_layout(examples, settings, at)
    rows = layout.rows(examples.analysis, at)
    return fit_rows(examples, settings, layout, rows, at, progress=progress)[0]


def held_out(
    examples: Examples,
    settings: Settings,
    at: np.ndarray,
    test: np.ndarray,
    progress: Progress = silent,
) -> Prediction:
    """What a model of the tokens `at` predicts for the tokens `test`."""
    learner, analysis = fit(examples, settings, at, progress), examples.analysis
    return Prediction(learner.label(analysis, test, DEFAULT_MIN_SCORE), forms(analysis.pos))


def _slope(examples: Examples, settings: Settings, progress: Progress) -> float:
    """Calibrate scores on every fifth document, with a model that has not seen those."""
    is_held = examples.tokens.document_of % _CALIBRATION_SHARE == _CALIBRATION_SHARE - 1
    if is_held.all() or not is_held.any():
        return DEFAULT_SLOPE
    held = is_held.nonzero()[0]
    odds = held_out(examples, settings, (~is_held).nonzero()[0], held, progress).labelling.odds[
        held
    ]
    scored = np.isfinite(odds)
    return fit_slope(odds[scored] / DEFAULT_SLOPE, examples.labels[held[scored]] > 0, DEFAULT_SLOPE)


def train(examples: Examples, settings: Settings, progress: Progress = silent) -> Tagger:
    learner = fit(examples, settings, np.arange(len(examples.tokens)), progress)
    if isinstance(learner, WindowSvm):
        learner = replace(learner, slope=_slope(examples, settings, progress))
        if settings.degree > 1 and not examples.labels.all():
            rows, is_event = learner.layout.rows(examples.analysis), examples.labels > 0
            screen = fit_linear(rows, is_event, learner.layout.width, _SCREEN_C, "squared_hinge")
            learner = replace(learner, screen=screen)
    card = examples.card(settings.kind, settings.task, settings.options())
    return Tagger(FeatureModel(examples.analysis.analyzer, learner), card)
