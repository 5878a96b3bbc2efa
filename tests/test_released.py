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
from step.models.adapted.inputs import FEATURES as ADAPTED_FEATURES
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


def numbers(*shape):
    return np.rint(64 * np.sin(np.arange(np.prod(shape)) ** 2)).reshape(shape).astype("f") / 64


VECTORS = {
    "words": ["", "the", "fell", "0000"],
    "table": (100 * numbers(4, 8)).astype(np.int8),
    "scales": np.full(4, 0.01, "f"),
    "affixes": numbers(4096, 8),
    "shapes": numbers(14, 8),
}
WINDOW_LAYERS = {
    "convolution": [np.array([-1, 1]), numbers(16, 8), numbers(8)],
    "gate": np.array([0] * 8 + [5], "f"),
    "head": [np.array([-1, 0]), numbers(16, 6), numbers(6)],
}
WORDS = "The half-fell tower FELL in 1999 , and the Mayor resigned at 3pm .".split()


def made_up(path, version, kind, model):
    card = {"kind": kind, "task": "class", "labels": ["A", "B"], "settings": {}, "documents": 1}
    card["fingerprints"] = np.zeros((1, 6), np.uint64)
    archive.save(path, {"version": version, "card": card, "model": model})
    return step.load(path)


def test_a_network_of_format_1_gives_its_answers(tmp_path):
    network = WINDOW_LAYERS | {"output": numbers(7, 3 + 7)}
    model = {"vectors": VECTORS, "network": network, "outputs": np.array([0, 1, 3])}
    (labels,) = made_up(tmp_path / "net.step", 1, "net", model).tag_tokens([WORDS])
    assert " ".join(labels) == "B-A B-A O B-A B-A B-A B-A B-A B-A B-A B-A B-B O B-A"


def test_an_adapted_model_of_format_2_gives_its_answers(tmp_path):
    def layout(values, cells):
        named = {"features": list(values), "values": list(values.values())}
        return named | {"cells": cells, "pairs": [], "known_pairs": []}

    def softmax(classes):
        weights = {"vector_weights": numbers(32, classes) / 4, "slot_weights": numbers(7, classes)}
        return weights | {"bias": numbers(classes)}

    outputs = {"labels": numbers(7, 3), "forms": numbers(7, 7)}
    net = {"network": WINDOW_LAYERS | {"outputs": outputs}, "labels": np.array([0, 1, 3])}
    ends = {"dependent": numbers(9, 2), "head": numbers(9, 2)}
    parser = {
        "layers": [[numbers(3, 2, 8, 4), numbers(3, 2, 4, 4), numbers(3, 2, 1, 4)]] * 2,
        "distance": numbers(49),
        "arcs": ends,
        "ends": ends,
        "labeller": {"labels": numbers(3, 2)},
        "outputs": {"real": numbers(9, 2), "tags": numbers(9, 3), "period": numbers(9, 3)},
    }
    times = {
        "layout": layout({"pos": ["NN", "VBD"]}, [("pos", 0)]),
        "svm": {"labels": np.arange(3), "weights": np.eye(3), "bias": np.zeros(3)},
        "tags": ["O", "B-TIME", "I-TIME"],
    }
    networks = {
        "net": net | {"vectors": VECTORS},
        "vectors": VECTORS,
        "parser": parser,
        "tags": ["NN", "VBD", "DT"],
        "lexicon": {"words": [""], "columns": np.zeros((6, 1), int), "values": [[""]] * 6},
        "times": times,
    }
    sources = [("word", 0), ("parser-state", -1), ("parser-outputs", 0), ("net-state", 1)]
    values = {"pos": ["DT", "NN"], "time-chunk": ["B-TIME", "I-TIME"], "prefix-2": ["fe", "th"]}
    cells = [("pos", 1), ("time-chunk", 0), ("prefix-2", 0)]
    model = {
        "networks": networks,
        "inputs": {"sources": [*sources, ("net-labels", 0)], "layout": layout(values, cells)},
        "finder": {"places": softmax(5), "persistence": 0.5, "slope": 0.5, "shift": -0.25},
        "classifier": softmax(2),
    }
    tagger = made_up(tmp_path / "adapted.step", 2, "adapted", model)
    events = tagger.tag(" ".join(WORDS), min_score=0.2).events
    marked = " ".join(f"[{event.text} {event.label}]" for event in events)
    assert marked == (
        "[The B] [half-fell tower FELL in B] [1999 , and the B] [Mayor B] [resigned B] [at A] "
        "[3pm B] [. B]"
    )
    scores = [0.3567, 0.5174, 0.9999, 1.0, 0.3802, 0.3802, 0.5846, 1.0]
    assert [event.score for event in events] == pytest.approx(scores, abs=2e-4)


def test_the_adapted_models_word_features_keep_their_meaning():
    lexicon = shipped_analyzer().lexicon
    words = ["", *WORDS, *list(lexicon.rows)[::7], "MID-May", "1,5", "1499"]
    by_name = {feature.name: feature for feature in ADAPTED_FEATURES}
    names = """word shape kind stem root-verb cluster supersenses derivation prefix-2 prefix-3
        suffix-3 suffix-4"""
    values = [[by_name[name].value(word, lexicon) for word in words] for name in names.split()]
    assert checksum(values) == 2486046874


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
