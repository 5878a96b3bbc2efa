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


@pytest.fixture
def files(tmp_path):
    """Writes files in the scratch folder: `in__a_txt=...` is in/a.txt."""

    def write(**named):
        for name, content in named.items():
            path = tmp_path / name.replace("__", "/").replace("_", ".")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    return write


@pytest.fixture
def read(tmp_path):
    """Saves one file, and gives the documents that are read from it."""

    def call(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(step.read_documents(tmp_path / name, **options))

    return call


@pytest.fixture
def related():
    """A document with all that `relations` can give, made without any model."""
    text = 'The "navy"\nseized <b>boats in early May, officials said, and will not say why.'

    def span(words):
        return text.index(words), text.index(words) + len(words), words

    may = step.Time(*span("early May"), "DATE", "2021-05", "START", "2021-05-01", "2021-05-10")
    navy, boats, officials = (
        step.Phrase(*span(words)) for words in ('The "navy"', "<b>boats", "officials")
    )
    seized, said, say = (
        step.Event(*span(word), label, 0.875, tense, "NONE", polarity, lemma=lemma, status=status)
        for word, label, tense, polarity, lemma, status in [
            ("seized", "OCCURRENCE", "PAST", "POS", "seize", "ACTUAL"),
            ("said", "REPORTING", "PAST", "POS", "say", "ACTUAL"),
            ("say", "REPORTING", "FUTURE", "NEG", "say", "NEGATED"),
        ]
    )
    seized.subject, seized.object, seized.speaker, said.subject = navy, boats, officials, officials
    seized.when = step.When("2021-05-01", "2021-05-10", may)
    links = [(seized, None, "BEFORE"), (say, None, "AFTER"), (seized, may, "OVERLAP")]
    return step.Document(
        text,
        [seized, said, say],
        id="a.txt",
        date="2021-09-16",
        times=[may],
        relations=[step.Relation(*link) for link in [*links, (seized, said, "BEFORE")]],
        subordinations=[step.Relation(said, seized, "EVIDENTIAL")],
    )
