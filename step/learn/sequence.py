"""Choose B/I/O labels from left to right, for all the sentences of a batch together."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from step.text.bio import may_follow
from step.text.tokens import Tokens

Scorer = Callable[[np.ndarray | slice, np.ndarray], np.ndarray]
"""From some of the candidates and their (some, reach) previous labels, nearest first and -1 at
the edge, to (some, outputs) scores. A label's lead over O is the log-odds of a mention."""


class Labelling(NamedTuple):
    """(tokens,) each one's label, and its log-odds of lying in a mention."""

    labels: np.ndarray
    odds: np.ndarray


def log_odds(probability: float) -> float:
    with np.errstate(divide="ignore"):
        return float(np.log(probability) - np.log1p(-probability))


def rounds(tokens: Tokens, candidates: np.ndarray, reach: int) -> list[np.ndarray]:
    """Order the candidates so that each is labelled after those that it can see."""
    sentence = tokens.sentence_of[candidates]
    starts_run = np.ones(len(candidates), bool)
    starts_run[1:] = (np.diff(candidates) > reach) | (np.diff(sentence) != 0)
    index = np.arange(len(candidates))
    depth = index - np.maximum.accumulate(index * starts_run)
    return np.split(np.argsort(depth, kind="stable"), np.bincount(depth).cumsum()[:-1])


def label_in_order(
    tokens: Tokens,
    candidates: np.ndarray,
    score: Scorer,
    outputs: np.ndarray,
    reach: int,
    min_score: float,
) -> Labelling:
    """Label the candidate tokens; the others are O. An I never follows an O or another class.

    `outputs` are the labels that `score` ranks, O first. It sees `reach` previous labels.
    """
    labels = np.zeros(len(tokens) + 1, np.intp)
    labels[-1] = -1
    odds = np.full(len(tokens), -np.inf)
    threshold = log_odds(min_score)
    mentions = outputs[1:]
    continues = not (mentions & 1).all()
    seen = max(reach, continues)
    if len(candidates) and len(mentions):
        for some in rounds(tokens, candidates, seen) if seen else [slice(None)]:
            at = candidates[some]
            previous = labels[tokens.window(range(-1, -seen - 1, -1), at)] if seen else at[:, None]
            scores = score(some, previous[:, :reach])
            leads = scores[:, 1:] - scores[:, :1]
            if continues:
                leads[~may_follow(previous[:, :1], mentions)] = -np.inf
            best = leads.argmax(axis=1)
            odds[at] = lead = leads[np.arange(len(at)), best]
            labels[at] = mentions[best] * (lead > threshold)
    return Labelling(labels[:-1], odds)
