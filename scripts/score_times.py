"""Score the spans, types and values of time expressions, and time the finder against spaCy."""

import argparse
import time
from collections.abc import Iterator, Sequence

from tabulate import tabulate

import corpora
import timed
from step import Document
from step.studies.time_scoring import MEASURES, time_scores
from step.syntax.parser import shipped_parser
from step.text.tokenizer import Tokenizer, batches
from step.times.finder import TimeFinder

HEADERS = ["Times", "Exact span", "Overlap", "Type", "Value", "Calendar values right"]


def scored_sets(test: bool = False, training: bool = False) -> dict[str, list[Document]]:
    if test:
        return {"Platinum": corpora.corpus("tempeval3/platinum")}
    splits = {"te3": corpora.gold(), "WikiWars": corpora.wikiwars(), "tweets": corpora.tweets()}
    ending = "train" if training else "dev"
    return {f"{name}-{ending}": pair[not training] for name, pair in splits.items()}


def blank(gold: Sequence[Document]) -> list[Document]:
    return [Document(each.text, id=each.id, date=each.date and each.date[:10]) for each in gold]


def find_times(gold: Sequence[Document]) -> tuple[list[Document], float, float]:
    """The texts with their times, and the CPU seconds of the finder alone and of everything."""
    documents, parser, tokenizer = blank(gold), shipped_parser(), Tokenizer()
    began, own = time.process_time(), 0.0
    for batch in batches(documents):
        trees = [parser.parse(tokens).tree for tokens in tokenizer.passages(batch)]
        parsed = time.process_time()
        finder = TimeFinder(batch)
        for tree in trees:
            finder.read(tree)
        finder.finish()
        own += time.process_time() - parsed
    return documents, own, time.process_time() - began


def row(gold: Sequence[Document], predicted: Sequence[Document]) -> list[float]:
    """The figures under `HEADERS`: F1, and last a precision."""
    scores = time_scores(gold, predicted)
    shares = [*(scores[name].f1 for name in MEASURES[:-1]), scores[MEASURES[-1]].precision]
    return [sum(len(each.times or []) for each in gold), *(100 * share for share in shares)]


def _peer_seconds(documents: Sequence[Document]) -> float:
    run = timed.peer([each.text for each in documents])
    began = time.process_time()
    for _ in run():
        pass
    return time.process_time() - began


def speeds() -> Iterator[tuple[str, float, float]]:
    """Words a CPU second from empty caches, and the ratio to spaCy's tagger."""
    documents = corpora.gold()[0]
    words = sum(each.word_count() for each in documents)
    _, own, whole = find_times(documents)
    peer = _peer_seconds(documents)
    for name, seconds in (("The finder", own), ("With the parse", whole), ("spaCy's tagger", peer)):
        yield name, words / seconds, peer / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--test", action="store_true", help="score Platinum, the test set")
    which.add_argument("--training", action="store_true", help="score the training sets")
    which.add_argument("--speed", action="store_true", help="time the finder on training news")
    options = parser.parse_args()
    if options.speed:
        print(tabulate(speeds(), ["", "Words a second", "Ratio"], "github", ("", ",.0f", ".1f")))
        return
    sets = scored_sets(options.test, options.training)
    rows = [[name, *row(gold, find_times(gold)[0])] for name, gold in sets.items()]
    print(tabulate(rows, ["", *HEADERS], "github", ".1f"))


if __name__ == "__main__":
    main()
