import io
import stat
import zipfile

import pytest

import step
from step.studies.running import Runner

SECRETS = ["ann.lee@example.org", "https://example.org/u/77", "4111111111111111", "555-0199"]


@pytest.mark.parametrize(
    "options", [{}, {"degree": 2}, {"kind": "memorize"}, {"kind": "sim-evita"}, {"kind": "adapted"}]
)
def test_a_model_holds_no_identifier(labelled, options):
    marked = "She [paid PAY] {} and then [called CALL] {} twice."
    corpus = [labelled(marked.format(one, other)) for one in SECRETS for other in SECRETS]
    index = zipfile.ZipFile(io.BytesIO(step.train(corpus, **options).packed)).read("model.json")
    assert b"twice" in index
    assert [
        each for each in ["ann.lee", "/u/77", "4111", "0199", *SECRETS] if each.encode() in index
    ] == []


def test_only_its_owner_can_enter_the_cache(tmp_path):
    assert Runner(cache=tmp_path).map(str.upper, "a", [()], "") == ["A"]
    assert [stat.S_IMODE(each.stat().st_mode) for each in tmp_path.glob("*/")] == [0o700]
