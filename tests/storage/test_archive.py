import io
import pickle
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import step
from step import StepError
from step.storage import archive
from step.storage.atomic import replacing

STATE = {"name": "x", "parts": [{"weights": np.arange(300.0)}]}


def test_a_file_holds_arrays_and_json_and_comes_back():
    data = archive.pack(STATE)
    assert zipfile.ZipFile(io.BytesIO(data)).namelist() == ["0.npy", "model.json"]
    state = archive.unpack(data, "m", dict)
    assert state["version"] == 2
    assert state["parts"][0]["weights"].tolist() == list(range(300))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a step model"),
        (pickle.dumps({}), "not a step model"),
        (archive.pack({"format": "other"}), "not a step model"),
        (archive.pack(STATE)[:-30], "cut off or damaged"),
        (archive.pack(STATE), "cut off or damaged"),
        (archive.pack({"version": 99}), "format 99.*upgrade"),
    ],
)
def test_a_bad_file_gets_a_clear_error(tmp_path, data, message):
    (tmp_path / "m").write_bytes(data)
    with pytest.raises(StepError, match=message):
        step.load(tmp_path / "m")


def test_a_missing_file_or_a_folder_gets_a_clear_error(tmp_path):
    with pytest.raises(StepError, match="no model nett; give net, svm"):
        step.load("nett")
    with pytest.raises(StepError, match="cannot read the model"):
        step.load(tmp_path)


def test_a_file_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(archive, "MAX_BYTES", 100)
    with pytest.raises(StepError, match="limit"):
        archive.unpack(archive.pack(STATE), "m", dict)


@given(st.data())
def test_damage_raises_only_step_error_or_is_harmless(data):
    packed = bytearray(archive.pack(STATE))
    packed[data.draw(st.integers(0, len(packed) - 1))] ^= data.draw(st.integers(1, 255))
    try:
        state = archive.unpack(bytes(packed), "m", dict)
    except StepError:
        return
    assert state["parts"][0]["weights"].tolist() == list(range(300))


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "m").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_replaced_file_stays_private(tmp_path):
    (path := tmp_path / "m").touch(mode=0o600)
    archive.save(path, STATE)
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_model_of_an_unknown_kind_is_not_called_damaged(net, tmp_path):
    archive.save(tmp_path / "m", {"card": vars(net.card) | {"kind": "crf"}, "model": {}})
    with pytest.raises(StepError, match="no models of the kind 'crf'; upgrade"):
        step.load(tmp_path / "m")
