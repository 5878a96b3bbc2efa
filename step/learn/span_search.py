"""Fit a `SpanFinder` that chooses its own settings, and calibrate it.

Both come from the spans that trial models find in sentences that were kept from them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from step.learn import spans
from step.learn.progress import Progress, silent
from step.learn.softmax import Softmax
from step.learn.softmax_training import Learner, fit_calibration
from step.text import bio
from step.text.tokens import Tokens

# The first of each wins a tie, and serves where there are too few mentions to choose. Labels that
# hang on the words themselves want a high C, and those that the vectors nearly hold a low one.
_COSTS = (4.0, 0.2)
_PERSISTENCES = (0.5, 0.85)

_FOLDS, _RUNS = 3, 12
_ENOUGH_MENTIONS = 1000
_LEAST_ODDS = -5.0
# Each token is learnt against the odds of being outside, which a span should pay only once.
_OUTSIDE_COST = 1.0


class _Trial(NamedTuple):
    """For each span found: its log-odds, and whether it is a mention."""

    C: float
    persistence: float
    odds: np.ndarray
    is_right: np.ndarray

    def merit(self) -> float:
        """Average precision, times the number of mentions. No threshold comes into it."""
        ranked = self.is_right[np.argsort(-self.odds, kind="stable")]
        return float((ranked.cumsum() / np.arange(1, len(ranked) + 1)) @ ranked)


@dataclass(frozen=True, eq=False)
class SpanSearch:
    """`labels` are B/I/O, for all the `tokens`. `learner` has the places of the tokens `at`."""

    tokens: Tokens
    labels: np.ndarray
    at: np.ndarray
    learner: Learner

    @cached_property
    def _weights(self) -> np.ndarray:
        return self.learner.thinned()

    def _fit(self, C: float, left_out: np.ndarray | bool = False) -> Softmax:
        places = self.learner.fit(np.where(left_out, 0, self._weights), C)
        places.bias[spans.OUTSIDE] -= _OUTSIDE_COST
        return places

    @cached_property
    def _folds(self) -> list[np.ndarray]:
        """(at,) masks, each with a few runs of sentences and its share of the mentions.

        There are only as many as it takes to hold out enough mentions.
        """
        begins = self.labels[self.at] % 2
        if (mentions := int(begins.sum())) < _RUNS:
            return []
        sentence = self.tokens.sentence_of[self.at]
        earlier = (begins.cumsum() - begins)[sentence.searchsorted(sentence)]
        fold = earlier * _RUNS // mentions % _FOLDS
        needed = [each for each in range(_FOLDS) if each * mentions < _FOLDS * _ENOUGH_MENTIONS]
        return [mask for each in needed if (mask := fold == each).any() and not mask.all()]

    def _trials(self, C: float) -> Iterator[_Trial]:
        logits = np.zeros((len(self.at), len(spans.PLACES)), np.float32)
        for mask in self._folds:
            logits[mask] = self._fit(C, mask).logits(self.learner.rows[mask])
        held = np.any(self._folds, axis=0)
        gold, ends = bio.decode(self.labels), np.full(len(self.labels), -1)
        ends[gold.first] = gold.last
        for persistence in _PERSISTENCES:
            found = spans.candidates(self.tokens, self.at[held], logits[held], persistence)
            first, last, odds = found.select(found.odds > _LEAST_ODDS)
            yield _Trial(C, persistence, odds, is_right=ends[first] == last)

    def best(self, progress: Progress = silent) -> spans.SpanFinder:
        if not self._folds:
            return spans.SpanFinder(self._fit(_COSTS[0]), _PERSISTENCES[0], slope=1.0, shift=0.0)
        trials = [trial for C in progress(_COSTS, "trial models") for trial in self._trials(C)]
        best = max(trials, key=_Trial.merit)
        slope, shift = fit_calibration(best.odds, best.is_right)
        return spans.SpanFinder(self._fit(best.C), best.persistence, slope=slope, shift=shift)
