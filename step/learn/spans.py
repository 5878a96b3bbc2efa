"""Find spans of any length, from each token's own scores for the five places that it may have.

Only some sequences of places make spans: a FIRST needs a LAST. Summing over those lets the tokens
of a span vouch for each other, and gives each span a probability.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from step.learn.sequence import log_odds, rounds
from step.learn.softmax import MixedRows, Softmax
from step.storage.archive import State
from step.text.tokens import Tokens

PLACES = OUTSIDE, ONLY, FIRST, MIDDLE, LAST = range(5)

# No place is quite impossible, so every sentence has a valid sequence.
_LEAST_LOGIT = -60.0
_TINY = 1e-12


class Spans(NamedTuple):
    """The first and last token of each, and the log-odds that it is right."""

    first: np.ndarray
    last: np.ndarray
    odds: np.ndarray

    def select(self, which: np.ndarray) -> "Spans":
        return Spans(self.first[which], self.last[which], self.odds[which])

    def members(self) -> tuple[np.ndarray, np.ndarray]:
        """(tokens in spans,) each of those tokens, and the number of its span."""
        lengths = self.last - self.first + 1
        owners = np.repeat(np.arange(len(lengths)), lengths)
        return np.arange(len(owners)) + (self.last + 1 - lengths.cumsum())[owners], owners


def places_of(labels: np.ndarray) -> np.ndarray:
    """(tokens,) from B/I/O labels."""
    begins, is_inner = labels % 2 == 1, (labels > 0) & (labels % 2 == 0)
    goes_on = np.append(is_inner[1:], False)
    cases = [begins & goes_on, begins, is_inner & goes_on, is_inner]
    return np.select(cases, [FIRST, ONLY, MIDDLE, LAST], OUTSIDE)


def _weights(logits: np.ndarray, persistence: float) -> np.ndarray:
    """(places, tokens) from (tokens, places) logits.

    At a `persistence` of 0, each token of a span must look like one on its own. At 1, a token is
    only asked whether a span begins at it, or whether an open one ends, which suits long spans.
    """
    scores = logits.T.astype(np.float64, order="C")
    weights = np.exp(np.maximum(scores - scores.max(axis=0), _LEAST_LOGIT))
    for rivals in (weights[:MIDDLE], weights[MIDDLE:]):
        rivals /= rivals.sum(axis=0) ** persistence
    return weights


def marginals(tokens: Tokens, at: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(places, at) probabilities, from as many weights for whole sentences, which are used up.

    This is the forward-backward algorithm. Between two tokens a span is either open or not, so each
    pass carries one number: the weight of the ways to be open, over that of the ways not to be.
    """
    outside, only, first, middle, last = weights
    closed = outside + only
    before, after = np.zeros((2, len(at)))
    later_words = rounds(tokens, at, 1)[1:]
    for own in later_words:
        left, is_open = own - 1, before[own - 1]
        before[own] = (first[left] + is_open * middle[left]) / (closed[left] + is_open * last[left])
    for own in reversed(later_words):
        is_open = after[own]
        after[own - 1] = (last[own] + is_open * middle[own]) / (closed[own] + is_open * first[own])
    weights[[FIRST, MIDDLE]] *= after
    weights[[MIDDLE, LAST]] *= before
    return weights / weights.sum(axis=0)


def _segments(inside: np.ndarray, going_on: np.ndarray) -> np.ndarray:
    """Where each begins. Two tokens are one if a span with the likelier probably has the other."""
    return (going_on <= np.maximum(inside, np.roll(inside, 1)) / 2).nonzero()[0]


def _odds(shares: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """The log-odds of just these spans: that each begins, goes on while open, and then ends."""
    logs = np.log(shares.clip(min=_TINY**2))
    if_open = logs[MIDDLE:] - np.logaddexp(logs[MIDDLE], logs[LAST])
    going_on = np.append(0, if_open[0].cumsum())
    longer = logs[FIRST, first] + going_on[last] - going_on[first + 1] + if_open[1, last]
    found = np.where(first == last, logs[ONLY, first], longer).clip(max=-_TINY)
    return found - np.log(-np.expm1(found))


def candidates(tokens: Tokens, at: np.ndarray, logits: np.ndarray, persistence: float) -> Spans:
    """The spans that whole sentences may hold, from their (at, places) logits. None overlap.

    They do not depend on a threshold, so a higher one gives fewer spans and not shorter ones.
    """
    shares = marginals(tokens, at, _weights(logits, persistence))
    inside = shares[ONLY:].sum(axis=0)
    starts = _segments(inside, shares[MIDDLE] + shares[LAST])
    peaks = np.maximum.reduceat(inside, starts)
    index = np.arange(len(at))
    is_kept = inside >= np.repeat(peaks / 2, np.diff(starts, append=len(at)))
    first = np.minimum.reduceat(np.where(is_kept, index, len(at)), starts)
    last = np.maximum.reduceat(index * is_kept, starts)
    return Spans(at[first], at[last], _odds(shares, first, last))


@dataclass(frozen=True, eq=False)
class SpanFinder:
    """`places` scores the `PLACES`. `slope` and `shift` calibrate the log-odds of its spans."""

    places: Softmax
    persistence: float
    slope: float
    shift: float

    def find(self, tokens: Tokens, at: np.ndarray, rows: MixedRows, min_score: float) -> Spans:
        """Among the tokens `at`, whole sentences, whose rows are given."""
        found = candidates(tokens, at, self.places.logits(rows), self.persistence)
        found = found._replace(odds=self.slope * found.odds + self.shift)
        return found.select(found.odds > log_odds(min_score))

    def state(self) -> State:
        return vars(self) | {"places": self.places.state()}

    @classmethod
    def from_state(cls, state: State) -> "SpanFinder":
        return cls(Softmax(**state["places"]), state["persistence"], state["slope"], state["shift"])
