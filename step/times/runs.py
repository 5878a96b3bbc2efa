"""Find the runs of tokens that may hold a time expression, for a whole batch at once."""

import numpy as np

from step.dates.pieces import CLOSES, CUE, JOINS_SENTENCES, KNOWN, OPENS, describe
from step.text.tokens import Tokens


def _breaks(tokens: Tokens, bits: np.ndarray) -> np.ndarray:
    """(breaks,) in order, the tokens that no run reaches back from, and the number of tokens.

    Sentences are cut after the full stop of "Wed. 5 May", so a run may cross that one end.
    """
    begins = np.zeros(len(tokens) + 1, bool)
    begins[tokens.sentences] = True
    later = tokens.sentences[(tokens.sentences > 1) & (tokens.sentences < len(tokens))]
    is_near = tokens.starts[later] - tokens.ends[later - 2] <= len(". ")
    begins[later[is_near & (bits[later - 2] & JOINS_SENTENCES > 0)]] = False
    begins[tokens.documents] = True
    is_unknown = bits & KNOWN == 0
    begins[:-1] |= is_unknown
    begins[1:] |= is_unknown
    return begins.nonzero()[0]


def runs(tokens: Tokens) -> list[list[int]]:
    """Each run of known words that has a cue, less the words that cannot open or close a phrase.

    A row has the run's document and sentence, its first token and stop, and those of the sentence.
    """
    bits = tokens.describe(describe)
    cues, breaks = (bits & CUE).nonzero()[0], _breaks(tokens, bits)
    opening = np.append((bits & OPENS).nonzero()[0], len(tokens))
    closing = np.append(-1, (bits & CLOSES).nonzero()[0])
    run = breaks.searchsorted(cues, "right")
    first = opening[opening.searchsorted(breaks[run - 1])]
    stop = closing[closing.searchsorted(breaks[run]) - 1] + 1
    holds_cue = (first <= cues) & (cues < stop)
    first, stop = first[holds_cue], stop[holds_cue]
    is_new = np.diff(first, prepend=-1) > 0
    first, stop, bounds = first[is_new], stop[is_new], tokens.sentences
    document = tokens.documents.searchsorted(first, "right") - 1
    sentence = bounds.searchsorted(first, "right") - 1
    high = bounds[bounds.searchsorted(stop)]
    return np.array([document, sentence, first, stop, bounds[sentence], high]).T.tolist()
