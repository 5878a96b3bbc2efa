"""A model saved by a release opens in every later one, and gives the same answers.

A model file holds its weights but only names its features, so the code behind each released name
is held still here. A feature that should change gets a new name.
"""

import gzip
import json
import zlib

import numpy as np
import pytest

import step
from step.analysis import governors, templates
from step.analysis.analyzer import TEMPLATES, Analysis, shipped_analyzer
from step.features import FEATURES
from step.learn.features import WordFeature
from step.relations import features as relation_features
from step.relations.relater import load_relater
from step.storage import archive
from step.text.tokenizer import tokenize
from step.training.relations import Links

RELEASES = ["3926098"]
TAGGERS = ["memorize", "net", "sim-evita", "svm-class", "svm-span"]
STEP_FEATURES = """word prefix-3 prefix-4 suffix-3 suffix-4 nominal-suffix stem root-verb pos chunk
    cluster light-verb determiner subject-determiner time-chunk temporal-preposition time-modifier
    particle subtree-1 subtree-2"""
_EVENT = "tense aspect class polarity stem verb-group direction chunks governors "
RELATION_FEATURES = {
    "event-time": _EVENT + "intervening-tense deduction time-words time-type distance",
    "event-dct": _EVENT + "previous-relation nearest-class nearest-tense aspectual-indicator time",
    "event-event": """first-tense second-tense both-tenses first-class second-class aspects
        previous-tense first-direction second-direction chunks stems deduction times""",
}


def checksum(values):
    return zlib.crc32(json.dumps(values).encode())


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("name", TAGGERS)
def test_a_released_tagger_gives_its_answers(corpora, tmp_path, release, name):
    folder = corpora / "released" / release
    answers = json.loads(gzip.decompress((folder / "answers.json.gz").read_bytes()))
    assert sorted(answers["labels"]) == [f"{each}.step" for each in TAGGERS]
    step.load(folder / f"{name}.step").save(tmp_path / "again.step")
    for path in (folder / f"{name}.step", tmp_path / "again.step"):
        assert step.load(path).tag_tokens(answers["sentences"]) == answers["labels"][f"{name}.step"]


@pytest.mark.parametrize("release", RELEASES)
def test_a_released_relation_model_opens_whole(corpora, net, release):
    relater = load_relater(corpora / "released" / release / "relations.step")
    document = net.tag("The plant closed last year. It will reopen.", relations=relater)
    assert {(r.source.text, r.label, r.target and r.target.text) for r in document.relations} == {
        ("closed", "OVERLAP", "last year"),
        ("closed", "BEFORE", None),
        ("reopen", "AFTER", None),
        ("closed", "BEFORE", "reopen"),
    }


def test_a_network_of_format_1_gives_its_answers(tmp_path):
    def numbers(*shape):
        return np.rint(64 * np.sin(np.arange(np.prod(shape)) ** 2)).reshape(shape).astype("f") / 64

    vectors = {
        "words": ["", "the", "fell", "0000"],
        "table": (100 * numbers(4, 8)).astype(np.int8),
        "scales": np.full(4, 0.01, "f"),
        "affixes": numbers(4096, 8),
        "shapes": numbers(14, 8),
    }
    network = {
        "convolution": [np.array([-1, 1]), numbers(16, 8), numbers(8)],
        "gate": np.array([0] * 8 + [5], "f"),
        "head": [np.array([-1, 0]), numbers(16, 6), numbers(6)],
        "output": numbers(7, 3 + 7),
    }
    card = {"kind": "net", "task": "class", "labels": ["A", "B"], "settings": {}, "documents": 1}
    state = {
        "version": 1,
        "card": card | {"fingerprints": np.zeros((1, 6), np.uint64)},
        "model": {"vectors": vectors, "network": network, "outputs": np.array([0, 1, 3])},
    }
    archive.save(tmp_path / "net.step", state)
    words = "The half-fell tower FELL in 1999 , and the Mayor resigned at 3pm .".split()
    (labels,) = step.load(tmp_path / "net.step").tag_tokens([words])
    assert " ".join(labels) == "B-A B-A O B-A B-A B-A B-A B-A B-A B-A B-A B-B O B-A"


def test_the_word_lists_behind_released_features_are_unchanged():
    closed = (
        governors.LIGHT_VERBS,
        governors.DETERMINERS,
        governors.PREPOSITIONS,
        governors.TEMPORAL_PREPOSITIONS,
        governors.NEGATIONS,
    )
    assert checksum([templates.TIME_WORD, *map(vars, closed)]) == 750461014


def test_released_word_and_context_features_keep_their_meaning(documents):
    analysis = Analysis(shipped_analyzer(), tokenize(documents))
    lexicon = analysis.analyzer.lexicon.choosing(["event.n.01", "act.v.01"])
    words = [*analysis.tokens.vocabulary.words, *list(lexicon.rows)[::7], "MID-May", "1,5", "1499"]
    by_name = {feature.name: feature for feature in FEATURES}
    features = [by_name[name] for name in STEP_FEATURES.split()]
    features += [feature for template in TEMPLATES.values() for feature in template.features]
    values = [
        [feature.value(word, lexicon) for word in words]
        if isinstance(feature, WordFeature)
        else feature.column(analysis).values()
        for feature in features
    ]
    assert checksum(values) == 4079483539


@pytest.mark.parametrize(
    ("task", "expected"),
    [("event-time", 448807514), ("event-dct", 217169263), ("event-event", 276255752)],
)
def test_released_relation_features_keep_their_meaning(documents, task, expected):
    pairs, _ = Links(documents).labelled(task, range(len(documents)))
    features = [relation_features.FEATURES[task][n] for n in RELATION_FEATURES[task].split()]
    assert checksum([[feature(*pair) for pair in pairs] for feature in features]) == expected
