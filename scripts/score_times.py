"""Score the spans, types and values of time expressions, and time the finder against spaCy."""

import argparse
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from tabulate import tabulate

import corpora
import timed
from step import Document
from step.dates.periods import Unsettled
from step.dates.values import period_of
from step.studies.scoring import overlapping
from step.studies.time_scoring import MEASURES, time_scores, unlabelled, with_found_times
from step.syntax.parser import shipped_parser
from step.syntax.tree import Tree
from step.text.tokenizer import TOKENIZER, batches
from step.times.finder import TimeFinder

HEADERS = ["Times", "Exact span", "Overlap", "Type", "Value", "Dates right", "Dates agreeing"]


def scored_sets(test: bool = False, training: bool = False) -> dict[str, list[Document]]:
    if test:
        return {"Platinum": corpora.corpus("tempeval3/platinum")}
    splits = {"te3": corpora.gold(), "WikiWars": corpora.wikiwars(), "tweets": corpora.tweets()}
    ending = "train" if training else "dev"
    return {f"{name}-{ending}": pair[not training] for name, pair in splits.items()}


def cpu_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def _agreement(gold: Sequence[Document], predicted: Sequence[Document]) -> float:
    """Where both give a date, how often one holds the other, as 1989-WXX does 1989-W43."""
    verdicts = []
    for theirs, ours in zip(gold, predicted, strict=True):
        for pair in overlapping(theirs.times or [], ours.times or []):
            with suppress(Unsettled):
                one, other = (period_of(time.value or "") for time in pair)
                verdicts.append((one.first - other.first) * (one.last - other.last) <= 0)
    return sum(verdicts) / len(verdicts)


def row(gold: Sequence[Document], predicted: Sequence[Document]) -> list[float]:
    """The figures under `HEADERS`: four of F1, then the precision of calendar values, two ways."""
    scores = time_scores(gold, predicted)
    shares = [scores[name].f1 for name in MEASURES[:-1]]
    shares += [scores[MEASURES[-1]].precision, _agreement(gold, predicted)]
    return [sum(len(each.times or []) for each in gold), *(100 * share for share in shares)]


def _find(parsed: list[tuple[list[Document], list[Tree]]]) -> None:
    for batch, trees in parsed:
        finder = TimeFinder(batch)
        for tree in trees:
            finder.read(tree)
        finder.finish()


def speeds() -> Iterator[tuple[str, float, float]]:
    """Words a CPU second from empty caches, and the ratio to spaCy's tagger."""
    documents, parser = list(map(unlabelled, corpora.gold()[0])), shipped_parser()
    parsed: list[tuple[list[Document], list[Tree]]] = []
    trees = (
        (batch, [parser.parse(tokens).tree for tokens in TOKENIZER.passages(batch)])
        for batch in batches(documents)
    )
    parsing = cpu_seconds(lambda: parsed.extend(trees))
    own = cpu_seconds(lambda: _find(parsed))
    tag = timed.peer("tagger", [each.text for each in documents])
    peer = cpu_seconds(lambda: deque(tag(), maxlen=0))
    words = sum(each.word_count() for each in documents)
    for name, seconds in {"Times": own, "With the parse": parsing + own, "spaCy": peer}.items():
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
    rows = [[name, *row(gold, with_found_times(gold))] for name, gold in sets.items()]
    print(tabulate(rows, ["", *HEADERS], "github", ".1f"))


if __name__ == "__main__":
    main()
