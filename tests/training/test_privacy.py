import io
import stat
import zipfile

import pytest

import step
from step.studies.running import Runner

SECRETS = ["ann.lee@example.org", "https://example.org/u/77", "4111111111111111", "555-0199"]


def leaked(model):
    index = zipfile.ZipFile(io.BytesIO(model.packed)).read("model.json")
    assert b"twice" in index
    parts = ["ann.lee", "/u/77", "4111", "0199", *SECRETS]
    return [each for each in parts if each.encode() in index]


@pytest.fixture
def corpus(labelled):
    marked = "She [paid PAY] {} and then [called CALL] {} twice."
    return [labelled(marked.format(one, other)) for one in SECRETS for other in SECRETS]


@pytest.mark.parametrize(
    "options", [{}, {"degree": 2}, {"kind": "memorize"}, {"kind": "sim-evita"}, {"kind": "adapted"}]
)
def test_a_model_holds_no_identifier(corpus, options):
    assert leaked(step.train(corpus, **options)) == []


def test_nor_does_a_net(corpus, teacher):
    texts = [document.text for document in corpus]
    assert leaked(step.train(corpus, kind="net", teacher=teacher, unlabelled=texts, epochs=1)) == []


def test_nor_does_a_relation_model(corpus):
    for document in corpus:
        paid, called = document.events
        document.times = []
        document.relations = [
            step.Relation(paid, None, "BEFORE"),
            step.Relation(called, None, "AFTER"),
        ]
    assert leaked(step.train(corpus, task="event-dct")) == []


def test_only_its_owner_can_enter_the_cache(tmp_path):
    assert Runner(cache=tmp_path).map(str.upper, "a", [()], "") == ["A"]
    assert [stat.S_IMODE(each.stat().st_mode) for each in tmp_path.glob("*/")] == [0o700]
