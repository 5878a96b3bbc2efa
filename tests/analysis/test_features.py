import numpy as np
import pytest

from step import Document
from step.analysis.analyzer import Analysis, shipped_analyzer
from step.features import FEATURE_SETS, FEATURES, select
from step.features.wordnet import choose_subtrees
from step.learn.features import WordFeature
from step.text.tokenizer import tokenize


def value(name, text, word):
    tokens, (feature,) = tokenize([Document(text)]), [f for f in FEATURES if f.name == name]
    if isinstance(feature, WordFeature):
        return feature.value(word, shipped_analyzer().lexicon.choosing(["event.n.01"]))
    return feature.column(Analysis(shipped_analyzer(), tokens)).values()[tokens.words().index(word)]


@pytest.mark.parametrize(
    ("name", "text", "word", "expected"),
    [
        ("word", "", "Merger", "merger"),
        ("prefix-4", "", "mergers", "merg"),
        ("suffix-3", "", "mergers", "ers"),
        ("nominal-suffix", "", "agreements", "ment"),
        ("stem", "", "bought", "buy"),
        ("stem", "", "companies", "company"),
        ("stem", "", "stopping", "stop"),
        ("root-verb", "", "assistance", "assist"),
        ("subtree-1", "", "explosions", "event.n.01"),
        ("subtree-1", "", "teapots", ""),
        ("pos", "They will report the news.", "report", "VB"),
        ("pos", "They read the report.", "report", "NN"),
        ("chunk", "They read the long report.", "long", "I-NP"),
        ("light-verb", "They made a decision.", "decision", "make"),
        ("light-verb", "The deal was approved.", "approved", "be"),
        ("determiner", "They made a quick decision.", "decision", "a"),
        ("determiner", "They heard two explosions.", "explosions", "CARDINAL"),
        ("determiner", "They liked the board's decision.", "decision", "GENITIVE"),
        ("determiner", "They heard explosions.", "explosions", "BARE_PLURAL"),
        ("subject-determiner", "Some banks in the city failed.", "failed", "some"),
        ("time-chunk", "It closed last year.", "year", "I-TIME"),
        ("temporal-preposition", "They left during the war.", "war", "during"),
        ("temporal-preposition", "They left after the bank failed.", "failed", "after"),
        ("time-modifier", "The plant closed in 1998.", "closed", "in"),
        ("time-modifier", "The plant closed yesterday.", "closed", "ADVERBIAL"),
        ("particle", "They didn't sign it.", "sign", "not"),
        ("particle", "There were no injuries.", "injuries", "no"),
    ],
)
def test_each_feature_of_the_paper(name, text, word, expected):
    assert value(name, text, word) == expected


def test_there_are_128_clusters():
    assert len(shipped_analyzer().lexicon.values[2]) == 129
    assert value("cluster", "", "increases") == value("cluster", "", "increase") != ""


def test_sets_and_single_features_are_chosen_by_name():
    assert len(FEATURE_SETS) == 8
    assert [f.name for f in select(["pos", "morphological"])] == ["stem", "root-verb", "pos"]


def test_the_subtrees_chosen_are_those_that_predict_events():
    tokens = tokenize([Document("dog cat horse sheep spoon hammer ladle wrench")])
    is_animal, lexicon = np.arange(8) < 4, shipped_analyzer().lexicon
    best = choose_subtrees(lexicon, tokens, np.arange(8), is_animal)[0]
    under = [lexicon.lies_under(word, best) for word in tokens.words()]
    assert under in (is_animal.tolist(), (~is_animal).tolist())
