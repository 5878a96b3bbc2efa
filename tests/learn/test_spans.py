import itertools
import re

import numpy as np
import pytest
from scipy.special import logit

from step import Document
from step.learn import spans
from step.text.tokenizer import tokenize

LETTERS = "oSFML"


def sentences(*lengths):
    tokens = tokenize([Document.from_tokens([["w"] * length for length in lengths])])
    return tokens, np.arange(len(tokens))


def valid_sequences(logits):
    """Each way to label one sentence, and its weight."""
    for places in itertools.product(spans.PLACES, repeat=len(logits)):
        if re.fullmatch("(o|S|FM*L)*", letters := "".join(LETTERS[place] for place in places)):
            yield letters, np.exp(logits[range(len(logits)), places].sum())


def by_listing(logits):
    totals = sum(weight * sure(letters) for letters, weight in valid_sequences(logits))
    return totals / totals.sum(axis=1, keepdims=True)


def sure(places):
    return np.array([[10.0 * (letter == own) for letter in LETTERS] for own in places])


def test_places_are_read_off_labels():
    places = spans.places_of(np.array([0, 1, 3, 4, 4, 1, 2, 0, 3]))
    assert "".join(LETTERS[place] for place in places) == "oSFMLFLoS"


def test_marginals_are_sums_over_the_valid_sequences():
    tokens, at = sentences(4, 1, 2, 5)
    logits = np.random.default_rng(0).normal(0, 3, (len(at), 5))
    expected = np.vstack([by_listing(own) for own in np.split(logits, [4, 5, 7])])
    assert pytest.approx(expected) == spans.marginals(tokens, at, np.exp(logits.T)).T


def test_a_spans_odds_are_those_of_just_that_span():
    logits = sure("SoFMML") / 4 + np.random.default_rng(0).normal(0, 0.3, (6, 5))
    found = spans.candidates(*sentences(6), logits, 0)
    weights = dict(valid_sequences(logits))
    shares = [
        sum(weight for own, weight in weights.items() if re.fullmatch(pattern, own))
        for pattern in ("S.....", "..FMML")
    ]
    odds = dict(zip(zip(found.first, found.last, strict=True), found.odds, strict=True))
    assert [odds[0, 0], odds[2, 5]] == pytest.approx(
        logit(np.divide(shares, sum(weights.values())))
    )


def test_sentences_may_be_left_out():
    tokens, _ = sentences(2, 3, 2)
    found = spans.candidates(tokens, np.array([0, 1, 5, 6]), sure("oSFL"), 0.5)
    found = found.select(found.odds > 0)
    assert (found.first.tolist(), found.last.tolist()) == ([1, 5], [1, 6])


def test_neighbouring_spans_stay_apart_and_none_crosses_a_sentence():
    tokens, at = sentences(7, 2)
    found = spans.candidates(tokens, at, sure("SFMLFLFLo"), 0.5)
    spanned = list(zip(found.first.tolist(), found.last.tolist(), strict=True))
    assert spanned[:3] == [(0, 0), (1, 3), (4, 5)]
    assert not any(first <= 6 < last for first, last in spanned)


def test_the_ends_of_a_span_vouch_for_a_doubtful_word_between():
    logits = sure("FML")
    logits[1] = [2, 0, 0, 0, 0]
    found = spans.candidates(*sentences(3), logits, 0)
    assert (found.first.tolist(), found.last.tolist()) == ([0], [2])


@pytest.mark.parametrize(("persistence", "expected"), [(0, []), (0.85, [(0, 5)])])
def test_persistence_carries_a_span_over_words_that_show_no_sign_of_it(persistence, expected):
    logits = np.array([[0, -9, 3, -9, -9], *[[3, -9, -9, 0, -9]] * 4, [0, -9, -9, -9, 3]])
    found = spans.candidates(*sentences(6), logits, persistence)
    first, last, _ = found.select(found.odds > 0)
    assert list(zip(first.tolist(), last.tolist(), strict=True)) == expected


@pytest.mark.parametrize("scale", [1, 10, 1e4])
def test_any_scores_give_finite_spans_that_never_overlap(scale):
    tokens, at = sentences(250, 1, 30)
    logits = np.random.default_rng(1).normal(0, scale, (len(at), 5))
    found = spans.candidates(tokens, at, logits, 0.85)
    members, owners = found.members()
    assert np.isfinite(found.odds).all()
    assert (np.diff(members) > 0).all()
    assert (tokens.sentence_of[members] == tokens.sentence_of[found.first[owners]]).all()
