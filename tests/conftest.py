import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import step

ROOT = Path(__file__).parent.parent

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def sample():
    return ROOT / "data" / "corpus"


@pytest.fixture(scope="session")
def documents(sample):
    return step.read_corpus(sample)


@pytest.fixture(scope="session")
def corpora():
    folder = os.environ.get("STEP_CORPORA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("STEP_CORPORA names no folder of real corpora")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def net():
    return step.load()


@pytest.fixture(scope="session")
def svm():
    return step.load("svm")


@pytest.fixture(scope="session", params=["net", "svm"])
def tagger(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def trained(documents):
    return step.train(documents)


@pytest.fixture
def labelled():
    """Makes a document from text such as "He [left MOVE] today"."""

    def make(marked, name=None):
        text, events = "", []
        for place, part in enumerate(marked.replace("]", "[").split("[")):
            if place % 2:
                part, _, label = part.rpartition(" ")
                events.append(step.Event(len(text), len(text) + len(part), part, label))
            text += part
        return step.Document(text, events, name)

    return make


@pytest.fixture
def run(tmp_path):
    """Runs the real command in a scratch folder, and holds it to an exit status."""

    def call(*arguments, given=b"", status=0, **options):
        done = subprocess.run(
            [sys.executable, "-m", "step", *map(str, arguments)],
            input=given.encode() if isinstance(given, str) else given,
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | {"XDG_CACHE_HOME": str(tmp_path / ".cache")},
            **options,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr
        assert done.returncode == status, done.stderr
        return done

    return call


@pytest.fixture
def browse(tmp_path):
    """Opens a page in a browser as narrow as a phone, and gives what its scripts made of it."""
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on PATH")

    def dom(page):
        (path := tmp_path / "page.html").write_text(page, "utf-8")
        flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom "
        flags += "--disable-background-networking --disable-component-update --window-size=500,800"
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags += " --no-sandbox"
        command = ["chromium", *flags.split(), f"--user-data-dir={tmp_path / 'profile'}"]
        return subprocess.check_output([*command, path.as_uri()], timeout=120).decode()

    return dom
