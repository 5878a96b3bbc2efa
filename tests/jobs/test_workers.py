import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from step.formats.inputs import gather
from step.formats.options import ReadOptions
from step.jobs.job import Job

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds processes through /proc")

LINE = json.dumps({"text": "The plant exploded, he said."}) + "\n"


def heed_signals():
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def children_of(process):
    listed = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
    return list(map(int, listed.split()))


@pytest.fixture
def running(tmp_path):
    """The command and its two workers, half-way through an output."""
    command = [sys.executable, "-m", "step", "tag", "--jobs", "2", "-o", tmp_path / "out.jsonl"]
    pipes = dict.fromkeys(("stdin", "stderr"), subprocess.PIPE)

    with subprocess.Popen(
        command, bufsize=0, start_new_session=True, preexec_fn=heed_signals, **pipes
    ) as process:
        process.stdin.write(LINE.encode())
        while process.poll() is None and not list(tmp_path.iterdir()):
            time.sleep(0.02)
        workers = children_of(process)
        assert len(workers) == 2
        yield process, workers
        process.kill()


def outcome(process, workers, folder):
    (line,) = process.stderr.read().decode().splitlines()
    status = process.wait(60)
    assert not any(Path(f"/proc/{worker}").exists() for worker in workers)
    assert not list(folder.iterdir())
    return status, line


@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_a_signal_to_the_group_gives_one_line_and_leaves_nothing(running, tmp_path, name):
    process, workers = running
    os.killpg(process.pid, getattr(signal, name))
    expected = 130, "step: interrupted; finished files are whole"
    assert outcome(process, workers, tmp_path) == expected


def test_a_killed_worker_gives_one_line_and_leaves_nothing(running, tmp_path):
    process, workers = running
    for worker in workers:
        os.kill(worker, signal.SIGKILL)
    process.stdin.write(LINE.encode())
    process.stdin.close()
    status, line = outcome(process, workers, tmp_path)
    assert (status, "a worker process was killed" in line) == (1, True)


@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_a_study_whose_workers_are_just_starting_gives_one_line_too(sample, tmp_path, name):
    command = [sys.executable, "-m", "step", "ablate", sample, "--jobs", "2", "--cache", tmp_path]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, start_new_session=True, preexec_fn=heed_signals
    ) as process:
        # Two workers, and two trackers of their resources.
        while process.poll() is None and len(children_of(process)) < 4:
            time.sleep(0.02)
        os.killpg(process.pid, getattr(signal, name))
        assert process.stderr.read() == b"step: interrupted; finished files are whole\n"


def names_and_process(documents):
    return [document.id for document in documents if document.events], os.getpid()


def test_a_function_is_run_in_the_workers_and_answers_in_order(net, files, tmp_path):
    files(a_jsonl=LINE * 20_000)
    job, sources = Job(net, {}, report=pytest.fail, jobs=2), gather(tmp_path, ReadOptions())
    names, processes = zip(*job.map(names_and_process, job.read(sources)), strict=True)
    assert [name for own in names for name in own] == [f"a.jsonl:{n + 1}" for n in range(20_000)]
    assert len(set(processes) - {os.getpid()}) == 2
