"""Time every route that users call, and record its peak memory, as a Markdown table.

Each row is a new process, so each is a first pass over its text. BLAS gets one thread. A shared
machine's speed drifts, so the peer is timed right after each row: on the row's kind of text, or
else on news. Needs STEP_CORPORA, and spaCy's en_core_web_sm, installed or in the folder that
STEP_PEER names.

Usage: benchmark.py [SECTION...], of:
headline api command documents jobs timeline start scale training
"""

import compileall
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from typing import NamedTuple

import corpora
import office_files
import step
import workloads
from step.formats.registry import WRITABLE
from workloads import texts, word_count

MODELS = ("net", "svm")
KINDS = ("novels", "speeches", "wikipedia", "messages")
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_MEGABYTE = 1_000_000
_PEER_SIZES = {"tagger": 300_000, "pipeline": 150_000}
_PARSES = re.compile("relations|timeline|parser")
_LITBANK = "events/litbank-train.jsonl.gz"

# A child's peak memory starts from its parent's, so the parent is this small launcher.
_LAUNCHER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print("\\n", time.perf_counter() - began, peak / (1e6 if sys.platform == "darwin" else 1e3))
"""


class Row(NamedTuple):
    route: str
    given: str
    seconds: float
    megabytes: float
    words: int = 0


Section = Callable[[Path], Iterator[Row]]


def launch(*arguments: object, repeats: int = 1) -> list[float]:
    """The numbers that the median run prints last, ending with its seconds and megabytes."""
    command = [sys.executable, "-c", _LAUNCHER, sys.executable, *map(str, arguments)]
    runs = []
    for _ in range(repeats):
        done = subprocess.run(command, env=os.environ | ONE_THREAD, capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stderr)
        runs.append([float(n) for n in done.stdout.split()[-3:] if re.fullmatch(r"\d+\.\d+", n)])
    return sorted(runs)[repeats // 2]


def api(folder: Path, route: str, model: str, given: str, some: list[str]) -> Row:
    (folder / "texts.json").write_text(json.dumps(some))
    script = Path(__file__).with_name("timed.py")
    seconds, _, peak = launch(script, route, model, folder / "texts.json")
    return Row(f"{model} `{route}`", given, seconds, peak, word_count(some))


def command(name: str, given: str, words: int, *arguments: object, repeats: int = 1) -> Row:
    seconds, peak = launch("-m", "step", *arguments, repeats=repeats)[-2:]
    return Row(name, given, seconds, peak, words)


def tag(name: str, given: str, words: int, *arguments: object) -> Row:
    return command(name, given, words, "tag", "--format", "jsonl", "-o", os.devnull, *arguments)


def adapted(folder: Path) -> str:
    path = folder / "adapted.step"
    launch("-m", "step", "train", corpora.root() / _LITBANK, "--kind", "adapted", "-o", path)
    return str(path)


def headline(folder: Path) -> Iterator[Row]:
    for _ in range(3):
        for model in MODELS:
            yield api(folder, "tag_many", model, "news", texts("news"))
        for route in ("relations", "parser"):
            yield api(folder, route, "net", "news", texts("news"))
    model = adapted(folder)
    yield api(folder, "tag_many", model, "news", texts("news"))._replace(route="adapted `tag_many`")


def every_call(folder: Path) -> Iterator[Row]:
    for model in MODELS:
        for given in (*KINDS, "news x10"):
            yield api(folder, "tag_many", model, given, texts(given))
        for route in ("tag", "tag_tokens", "spacy"):
            yield api(folder, route, model, "news", texts("news"))
    for given, route in product(("novels", "wikipedia", "messages"), ("relations", "timeline")):
        yield api(folder, route, "net", given, texts(given))
    yield api(folder, "relations", "svm", "news", texts("news"))


def every_format(folder: Path) -> Iterator[Row]:
    some = texts("news") * 5
    inputs, words = workloads.write_inputs(folder, some), word_count(some)
    for name, path in inputs.items():
        yield tag(f"net `tag`, {name} to jsonl", "news x5", words, path)
    for name, format in WRITABLE.items():
        if name != "jsonl":
            source = "txt" if format.one_document else "jsonl"
            options = "--format", name, "-o", folder / (name + format.ending)
            yield tag(f"net `tag`, {source} to {name}", "news x5", words, inputs[source], *options)
    for variant in ("--model svm", "--model svm --jobs 2"):
        yield tag(f"`tag {variant}`", "news x5", words, inputs["jsonl"], *variant.split())
    for given in ("news x10", "messages"):
        path = workloads.write_jsonl(folder / "input.jsonl", texts(given))
        yield tag("net `tag`, jsonl to jsonl", given, word_count(texts(given)), path)


def documents(folder: Path) -> Iterator[Row]:
    """A folder of files of ten articles each."""
    some = texts("news")
    for ending, path in office_files.write_folders(folder, some).items():
        yield tag(f"net `tag`, {ending} to jsonl", "news", word_count(some), path)


def jobs(folder: Path) -> Iterator[Row]:
    """Two separate runs at once show what the machine's second core is worth."""

    def at_once(runs: int, path: Path, is_mirrored: bool, options: list[str]) -> Row:
        shutil.rmtree(output := folder / "tagged", ignore_errors=True)
        os.sync()

        def run(number: int) -> Row:
            target = f"{output / str(number)}/" if is_mirrored else os.devnull
            return tag(f"`{' '.join(['tag', *options])}`", "", words, path, "-o", target, *options)

        with ThreadPoolExecutor(runs) as threads:
            row = max(threads.map(run, range(runs)))
        return row._replace(route=row.route + ", twice at once" * (runs > 1), words=runs * words)

    for options, copies in (([], 20), (["--relations"], 3)):
        words = word_count(some := texts("news") * copies)
        file = workloads.write_jsonl(folder / "input.jsonl", some)
        files = workloads.write_folder(folder / f"news-{copies}", some)
        ways = (1, options), (1, [*options, "--jobs", "2"]), (2, options)
        inputs = {"a file": file, "a folder": files, "folder to folder": files}
        for name, path in inputs.items():
            # In turns, as a shared machine's speed drifts.
            rounds = [[at_once(n, path, " to " in name, o) for n, o in ways] for _ in range(3)]
            for rows in zip(*rounds, strict=True):
                yield sorted(rows)[1]._replace(given=f"news x{copies}, {name}")


def timeline(folder: Path) -> Iterator[Row]:
    for copies, name in ((1, "text"), (1, "jsonl"), (1, "csv"), (1, "html"), (10, "jsonl")):
        path = workloads.write_dated_news(folder / "dated.jsonl", copies)
        arguments = "timeline", path, "--format", name, "-o", os.devnull
        words = copies * word_count(texts("news"))
        yield command(f"`timeline` to {name}", f"dated news x{copies}", words, *arguments)


def start(folder: Path) -> Iterator[Row]:
    (path := folder / "sentence.txt").write_text(workloads.SENTENCE)
    for model in MODELS:
        arguments = "tag", path, "--model", model
        yield command(f"{model} `step tag`, whole process", "a sentence", 0, *arguments, repeats=5)
        row = api(folder, "tag", model, "a sentence", [workloads.SENTENCE] * 2000)
        yield Row(f"{row.route}, one warm call", row.given, row.seconds / 2000, row.megabytes)
    for name in ("tag --relations", "timeline"):
        yield command(
            f"`step {name}`, whole process", "a sentence", 0, *name.split(), path, repeats=5
        )


def scale(folder: Path) -> Iterator[Row]:
    def streamed(given: str, some: Iterator[str]) -> Row:
        path = workloads.write_jsonl(folder / "input.jsonl", some)
        with path.open() as lines:
            return tag("net `tag`", given, sum(len(line.split()) - 3 for line in lines), path)

    def whole(given: str, text: str, *options: str) -> Row:
        (path := folder / "long.txt").write_text(text, "utf-8")
        words = len(text.split()) * (" " in text)
        return tag(f"net `{' '.join(['tag', *options])}`", given, words, path, *options)

    yield streamed("1 GB of JSON Lines", workloads.repeated_news(1000 * _MEGABYTE))
    for size in (10, 40):
        yield streamed(f"{size} MB of new words", workloads.new_words(size * _MEGABYTE))
    for size in (5, 50):
        text = "\n\n".join(workloads.repeated_news(size * _MEGABYTE))
        yield whole(f"one document of {size} MB", text)
    for size in (1, 5):
        yield whole(f"one document of {size} MB", text[: size * _MEGABYTE], "--relations")
    yield whole("5 MB, no punctuation", " ".join(re.findall(r"\w+", text[:6_000_000]))[:5_000_000])
    yield whole("5 MB, no spaces", "".join(text[:7_000_000].split())[:5_000_000])
    files = workloads.write_folder(folder / "files", some := texts("messages")[:10_000])
    options = files, "-o", f"{folder / 'tagged'}/"
    yield tag("net `tag`, folder to folder", "10,000 small files", word_count(some), *options)


def training(folder: Path) -> Iterator[Row]:
    """Studies use every core. Memory is that of the largest process."""
    timebank, links = corpora.root() / "timebank-1.1", corpora.root() / "tempeval1" / "train"
    model, fresh = ("-o", folder / "model.step"), "--no-cache"
    for given, name, *options in (
        (timebank, "train", *model),
        (corpora.root() / _LITBANK, "train --kind adapted", *model),
        (timebank, "train --task span", *model),
        (timebank, "train --kind sim-evita --task span", *model),
        (timebank, "train --kind memorize", *model),
        (timebank, "evaluate --folds 10", fresh),
        (timebank, "ablate --mode individual", fresh),
        (timebank, "tune --degree 1", fresh),
        (timebank, "curve", fresh),
        (timebank, "explain"),
        (links, "train --task relations", *model),
        (links, "ablate --task event-dct", fresh),
    ):
        yield command(f"`step {name}`", given.name, 0, *name.split(), given, *options)


SECTIONS: dict[str, Section] = {
    "headline": headline,
    "api": every_call,
    "command": every_format,
    "documents": documents,
    "jobs": jobs,
    "timeline": timeline,
    "start": start,
    "scale": scale,
    "training": training,
}


def peer(folder: Path, row: Row) -> tuple[str, float]:
    """What the row is set against, and its words a second on the first of the same kind of text."""
    name = "pipeline" if _PARSES.search(row.route) else "tagger"
    kind = row.given if row.given in KINDS else "news"
    timed = api(folder, name, "spaCy", kind, list(workloads.up_to(_PEER_SIZES[name], texts(kind))))
    return name, timed.words / timed.seconds


def show(folder: Path, row: Row) -> None:
    speeds = [""] * 3
    if row.words:
        speed, (name, theirs) = row.words / row.seconds, peer(folder, row)
        speeds = [f"{round(speed, -2):,.0f}", f"{name}, {theirs:,.0f}", f"{speed / theirs:.3g}"]
    cells = row.route, row.given, f"{row.seconds:.3g}", *speeds, f"{row.megabytes:.0f}"
    print("|", " | ".join(cells), "|", flush=True)


def main(names: list[str]) -> None:
    if not set(names) <= SECTIONS.keys():
        sys.exit(__doc__)
    # As installing does, or each process would first compile the package.
    compileall.compile_dir(Path(step.__file__).parent, quiet=1)
    print("| Route | Input | Seconds | Words a second | spaCy's | Times that | Peak MB |")
    print("|---|---|--:|--:|---|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        for row in (row for name in names for row in SECTIONS[name](Path(scratch))):
            show(Path(scratch), row)


if __name__ == "__main__":
    main(sys.argv[1:] or list(SECTIONS))
