import gzip
import json
import subprocess
import sys

import pytest

from step.jobs import journal

TEXT = "The plant exploded, he said."
LINE = json.dumps({"text": TEXT}) + "\n"
LONG_LINE = json.dumps({"text": TEXT * 500}) + "\n"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize("format", ["jsonl", "csv", "timeml", "brat"])
def test_workers_make_the_folder_that_one_process_makes(run, files, tmp_path, format):
    files(**{f"in__{n}_txt": f"{TEXT} {n}" for n in range(600)})
    files(in__3long_jsonl=LONG_LINE * 40, in__4bad_jsonl=LINE + "{\n", in__sub__a_txt=TEXT)
    said = [
        run("tag", "in", "-", "-o", f"{n}/", "--format", format, "--jobs", n, given=TEXT, status=1)
        for n in (1, 2)
    ]
    one, two = contents(tmp_path / "1"), contents(tmp_path / "2")
    assert one == two
    assert {name.split("/")[0].split(".")[0] for name in one} >= {"599", "3long", "4bad", "stdin"}
    assert said[0].stderr == said[1].stderr
    assert "4bad.jsonl:2" in said[1].stderr


def test_a_small_input_that_breaks_off_keeps_its_old_file_and_is_not_done(run, files, tmp_path):
    files(in__a_jsonl_gz=gzip.compress((LONG_LINE * 40).encode())[:-20], out__a_jsonl="old")
    files(in__b_jsonl=LINE + "{\n", in__c_txt=TEXT)
    for _ in range(2):
        said = run("tag", "in", "-o", "out", "--format", "jsonl", "--jobs", 2, "--resume", status=1)
        assert [line.split(":")[1] for line in said.stderr.splitlines()] == [
            " in/a.jsonl.gz",
            " in/b.jsonl",
        ]
    assert (tmp_path / "out/a.jsonl").read_text() == "old"


def test_files_left_from_a_longer_input_get_a_warning(run, files):
    for lines, is_warned in ((3, False), (2, True)):
        files(in__a_jsonl=LINE * lines)
        said = run("tag", "in", "-o", "out", "--format", "timeml", "--jobs", 2).stderr
        assert ("000003.tml and the files after it" in said) == is_warned


DYING = """
import os
from step.cli.main import main
from step.formats.writer import Writer
Writer.footer = lambda writer: os._exit(1)
main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the workers must be forks")
def test_a_worker_that_dies_in_a_file_leaves_the_old_one_to_be_redone(run, files, tmp_path):
    files(in__a_txt=TEXT, in__sub__b_txt=TEXT)
    arguments = ["tag", "in", "-o", "out", "--format", "jsonl", "--jobs", "2"]
    run(*arguments)
    before = contents(tmp_path / "out")
    command = [sys.executable, "-c", DYING, *arguments, "--min-score", "0.9"]
    assert b"was killed" in subprocess.run(command, cwd=tmp_path, capture_output=True).stderr
    after = contents(tmp_path / "out")
    assert after.keys() == before.keys()
    assert {name for name in after if after[name] != before[name]} == {
        journal.NAME,
        f"sub/{journal.NAME}",
    }
    (tmp_path / "out/a.jsonl").write_text("half")
    run(*arguments, "--resume")
    assert (tmp_path / "out/a.jsonl").read_bytes() == before["a.jsonl"]
