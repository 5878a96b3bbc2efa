"""Train the adapted model. `at` is the tokens of the documents to learn from."""

from dataclasses import replace
from functools import cache
from itertools import chain
from weakref import WeakKeyDictionary

import numpy as np

from step.analysis.analyzer import shipped_analyzer
from step.errors import StepError
from step.learn import spans
from step.learn.progress import Progress, silent
from step.learn.rows import Cell, Layout
from step.learn.softmax_training import Learner
from step.learn.span_search import SpanSearch
from step.models.adapted import AdaptedModel
from step.models.adapted.inputs import FEATURES, Inputs, Source
from step.models.adapted.networks import Networks
from step.models.adapted.view import View
from step.models.model import Prediction
from step.models.net import NetModel
from step.storage.card import Card
from step.syntax.parser import shipped_parser
from step.tagger import DEFAULT_MIN_SCORE, Tagger, load
from step.training.examples import Examples
from step.training.settings import Settings

MAX_CLASSES = 200

# Each vector in a row, and how much it counts beside one word feature.
_LENGTHS: dict[Source, float] = {
    ("word", 0): 3,
    ("parser-state", -1): 1.5,
    ("parser-state", 0): 3,
    ("parser-state", 1): 1.5,
    ("parser-outputs", 0): 1.5,
    ("net-state", 0): 2,
    ("net-labels", 0): 1,
}
# The word features that count for more than 1: in finding a mention, and in choosing its class.
_FINDING = {"time-chunk": 2, "kind": 2, "derivation": 2}
_CLASSIFYING = {"stem": 3}
_REACH = {"word": 2, "shape": 1, "pos": 1, "time-chunk": 1, "kind": 1}
_CELLS: list[Cell] = [
    (feature.name, offset)
    for feature in FEATURES
    for reach in [_REACH.get(feature.name, 0)]
    for offset in range(-reach, reach + 1)
]
_PAIRS: list[tuple[Cell, Cell]] = [
    (("prefix-2", 0), ("pos", 0)),
    (("derivation", 0), ("pos", 0)),
    (("word", -1), ("pos", 0)),
    (("word", 0), ("pos", 1)),
    (("kind", -1), ("kind", 0)),
    (("kind", 0), ("kind", 1)),
    (("pos", -1), ("time-chunk", 0)),
    (("pos", 0), ("time-chunk", 1)),
    (("time-chunk", -1), ("pos", 0)),
    (("time-chunk", 0), ("pos", 1)),
]
_CLASSIFIER_C = 1.0

_VIEWS: WeakKeyDictionary[Examples, View] = WeakKeyDictionary()


@cache
def _shipped() -> tuple[Networks, list[Card]]:
    """The networks that new models build on, and their cards."""
    net, parser, analyzer = load("net"), shipped_parser(), shipped_analyzer()
    assert isinstance(net.model, NetModel)
    networks = Networks(
        net=net.model,
        vectors=parser.vectors,
        parser=parser.network,
        tags=parser.tags,
        lexicon=analyzer.lexicon,
        times=analyzer.taggers["times"],
    )
    return networks, [net.card, parser.card]


def _view(examples: Examples) -> View:
    """The networks read a corpus once, however many models learn from it."""
    if examples not in _VIEWS:
        _VIEWS[examples] = View(_shipped()[0], examples.tokens)
    return _VIEWS[examples]


def _slot_lengths(longer: dict[str, int]) -> list[int]:
    return [longer.get(name, 1) for name, _ in _CELLS] + [1] * len(_PAIRS)


def fit(examples: Examples, at: np.ndarray, progress: Progress = silent) -> AdaptedModel:
    if not len(at):
        raise StepError("the training documents have no words; give more documents")
    if (classes := len(examples.scheme.classes)) > MAX_CLASSES:
        raise StepError(
            f"an adapted model takes up to {MAX_CLASSES} labels, and these documents have "
            f"{classes:,}; keep some with --labels, merge some with --rename, or use --task span"
        )
    view, labels = _view(examples), examples.labels[at]
    layout = Layout.fit(FEATURES, view.networks.lexicon, view, at, _CELLS, _PAIRS)
    inputs = Inputs(list(_LENGTHS), layout)
    by_place = Learner(
        rows=inputs.rows(view, at),
        targets=spans.places_of(labels),
        classes=len(spans.PLACES),
        lengths=list(_LENGTHS.values()),
        slot_lengths=_slot_lengths(_FINDING),
    )
    by_class = replace(
        by_place,
        targets=(labels - 1) // 2,
        classes=classes,
        slot_lengths=_slot_lengths(_CLASSIFYING),
    )
    return AdaptedModel(
        networks=view.networks,
        inputs=inputs,
        finder=SpanSearch(examples.tokens, examples.labels, at, by_place).best(progress),
        classifier=by_class.fit((labels > 0).astype(float), _CLASSIFIER_C),
    )


def held_out(
    examples: Examples,
    settings: Settings,
    at: np.ndarray,
    test: np.ndarray,
    progress: Progress = silent,
) -> Prediction:
    """What a model of the tokens `at` predicts for the tokens `test`."""
    return fit(examples, at, progress).label(_view(examples), test, DEFAULT_MIN_SCORE)


def train(examples: Examples, settings: Settings, progress: Progress = silent) -> Tagger:
    """The card also has the sources and the terms of the networks, which the model holds."""
    model = fit(examples, np.arange(len(examples.tokens)), progress)
    card, held = examples.card(settings.kind, settings.task, settings.options()), _shipped()[1]
    card.sources = list(dict.fromkeys(chain(*(each.sources for each in held), card.sources)))
    card.terms = " ".join(dict.fromkeys(each.terms for each in held if each.terms))
    return Tagger(model, card)
