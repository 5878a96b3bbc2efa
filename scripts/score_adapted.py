"""Print the adapted model's figures in docs/training.md. Needs STEP_CORPORA, and for speed spaCy.

Usage: score_adapted.py [SECTION...], of: litbank curves calibration cost speed
"""

import os
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

import benchmark
import corpora
import step
import timed
import workloads
from step import Document, Event, Tagger
from step.document import SPAN_LABEL
from step.formats.jsonl.writer import JsonlWriter
from step.studies.scoring import Comparison, exact_pairs, f1
from step.training import Settings
from step.training.examples import Examples
from step.training.trainer import training_of

Corpus = tuple[list[Document], list[Document]]

SIZES = {2_000: 5, 5_000: 5, 10_000: 3, 20_000: 3, sys.maxsize: 1}
"""Tokens to train on, and from how many places in the training text."""

LEARNERS = {
    "svm": Settings.of(),
    "svm --task span": Settings.of(task="span"),
    "adapted": Settings.of("adapted"),
}
SCORE_BANDS = (0.1, 0.3, 0.5, 0.7, 0.9, 0.97)


def _marked(text: str, name: Any, spans: Iterable[tuple[int, int]]) -> Document:
    events = [Event(start, end, text[start:end], SPAN_LABEL) for start, end in sorted(spans)]
    return Document(text, events, id=name)


def wikiwars() -> Corpus:
    documents = corpora.corpus("times/wikiwars")
    spans = [_marked(d.text, d.id, [(t.start, t.end) for t in d.times or ()]) for d in documents]
    return corpora.split(spans, "wikiwars-dev")


def negation(field: str) -> Corpus:
    train, dev = (
        [
            _marked(record["text"], record["id"], {(s["start"], s["end"]) for s in record[field]})
            for record in corpora.records(f"factuality/negation-{part}")
        ]
        for part in ("train", "dev")
    )
    return train, dev


def litbank_corpus() -> Corpus:
    train, dev = (corpora.corpus(f"events/litbank-{part}.jsonl.gz") for part in ("train", "dev"))
    return train, dev


LABELLINGS: dict[str, Callable[[], Corpus]] = {
    "WikiWars' times": wikiwars,
    "negated events": lambda: negation("events"),
    "negation cues": lambda: negation("cues"),
}


@cache
def litbank_tagger() -> Tagger:
    return step.train(litbank_corpus()[0], kind="adapted")


def litbank() -> None:
    train, dev = litbank_corpus()
    for tagger in (step.train(train), litbank_tagger()):
        span = step.evaluate(tagger, dev)["span"]
        figures = [span["precision"], span["recall"], span["f1"], *span["interval"]]
        print(f"litbank-dev, {tagger.card.kind}: P, R, F1, interval", np.round(figures, 3) * 100)


def _runs(bounds: np.ndarray, size: int, count: int) -> Iterator[np.ndarray]:
    """Runs of about `size` tokens, evenly spaced, that begin and end at sentences' `bounds`."""
    size = min(size, bounds[-1])
    for start in np.linspace(0, bounds[-1] - size, count):
        yield np.arange(*bounds[bounds.searchsorted([start, start + size])])


def _curve(train: list[Document], dev: list[Document]) -> Iterator[str]:
    examples = Examples([*train, *dev], "span")
    tokens, numbers = examples.tokens, range(len(train), len(train) + len(dev))
    test, gold = examples.tokens_of(numbers), examples.documents[len(train) :]

    def counts(settings: Settings, at: np.ndarray) -> np.ndarray:
        prediction = training_of(settings.kind).held_out(examples, settings, at, test)
        return Comparison(gold, examples.predicted(prediction, numbers)).counts["span"].sum(axis=0)

    for size, count in SIZES.items():
        runs = list(_runs(tokens.sentences[tokens.sentences <= test[0]], size, count))
        table = np.array([[counts(each, at) for at in runs] for each in LEARNERS.values()])
        scores, errors = 100 * f1(table).mean(axis=1), (table @ [-2, 1, 1]).mean(axis=1)
        cells = [f"{score:.1f} ({wrong:.0f})" for score, wrong in zip(scores, errors, strict=True)]
        fewer = 1 - errors[-1] / errors[:-1].min()
        yield f"{min(size, test[0]):,} | {' | '.join(cells)} | {fewer:.0%}"


def curves() -> None:
    """Exact F1, with the errors (spans missed and spans wrongly found), as means over the runs."""
    print(f"| Labelling | Tokens | {' | '.join(LEARNERS)} | Fewer errors than the better SVM |")
    for name, corpus in LABELLINGS.items():
        for row in _curve(*corpus()):
            print(f"| {name} | {row} |", flush=True)


def _bands(tagger: Tagger, dev: list[Document]) -> Iterator[str]:
    rows = []
    for gold, ours in zip(dev, tagger.tag_many(dev, min_score=SCORE_BANDS[0]), strict=True):
        right = {id(event) for _, event in exact_pairs(gold, ours)}
        rows += [(event.score, id(event) in right) for event in ours.events]
    table = np.array(rows, float)
    bands = np.digitize(table[:, 0], SCORE_BANDS)
    for band in range(1, len(SCORE_BANDS) + 1):
        own = table[bands == band]
        yield "{:.2f}, {:.2f} ({})".format(*own.mean(axis=0), len(own)) if len(own) else ""


def calibration() -> None:
    """For each band of scores: the mean score, the share that are right, and how many there are."""
    print(f"| Score from | {' | '.join(map(str, SCORE_BANDS))} |")
    print(f"| LitBank | {' | '.join(_bands(litbank_tagger(), litbank_corpus()[1]))} |")
    for name, corpus in LABELLINGS.items():
        train, dev = corpus()
        print(f"| {name} | {' | '.join(_bands(step.train(train, kind='adapted'), dev))} |")


def _childrens_seconds() -> float:
    return os.times().children_user + os.times().children_system


def cost() -> None:
    """The whole command. The largest corpus adds novels that the LitBank model has labelled."""
    train, novels = litbank_corpus()[0], list(litbank_tagger().tag_many(corpora.text("novels")))
    characters = sum(len(document.text) for document in train)
    lengths = np.cumsum([len(document.text) for document in novels])
    with tempfile.TemporaryDirectory() as folder:
        path, model = Path(folder, "corpus.jsonl"), Path(folder, "model.step")
        for times in (0.04, 1, 10):
            more = novels[: lengths.searchsorted((times - 1) * characters)]
            documents = train[: round(times * len(train))] + more
            path.write_text("".join(chain(*JsonlWriter().render_batch(documents))), "utf-8")
            before = _childrens_seconds()
            row = benchmark.command("", "", 0, "train", path, "-o", model, "--kind", "adapted")
            seconds = _childrens_seconds() - before
            print(
                f"{len(Examples(documents, 'span').tokens):,} tokens: {seconds:.0f} s of CPU, "
                f"{row.megabytes:.0f} MB, a file of {model.stat().st_size / 1e6:.1f} MB",
                flush=True,
            )


def _cpu_seconds(route: timed.Route) -> float:
    began = time.process_time()
    deque(route(), maxlen=0)
    return time.process_time() - began


def speed() -> None:
    """CPU time on news, the median of three turns each. Each of ours starts from the file."""
    texts = workloads.texts("news")[:400]
    peer, turns = timed.peer("tagger", texts), []
    with tempfile.TemporaryDirectory() as folder:
        litbank_tagger().save(path := Path(folder, "model.step"))
        for _ in range(3):
            turns.append(
                [_cpu_seconds(peer), _cpu_seconds(timed.route("tag_many", str(path), texts))]
            )
    theirs, ours = (workloads.word_count(texts) / median(own) for own in zip(*turns, strict=True))
    print(f"words a second: spaCy {theirs:,.0f}, adapted {ours:,.0f}; {ours / theirs:.1f} times")


SECTIONS = {each.__name__: each for each in (litbank, curves, calibration, cost, speed)}

if __name__ == "__main__":
    for section in sys.argv[1:] or SECTIONS:
        SECTIONS[section]()
