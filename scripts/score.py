"""Print the accuracy figures of docs/results.md. Platinum and TempEval-1's test set need --test.

Those two are for reporting. Choose by the development figures alone.
"""

import sys
import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

import corpora
import step
from step import Document, Tagger
from step.document import RELATION_TASKS
from step.relations.relater import load_relater
from step.studies import relations
from step.studies.evaluation import Report
from step.studies.running import Runner
from step.studies.scoring import Comparison, overlapping_pairs
from step.training.relations import RelationSettings

MEASURES = ("span", "class", "tense", "aspect", "neg", "neg_matched", "modality_matched")
SCORE_BANDS = (0.1, 0.3, 0.5, 0.7, 0.9, 0.97)


def shown(report: Report, name: str = "f1") -> str:
    low, high = report["interval"]
    return f"{100 * report[name]:.1f} ({100 * low:.1f}-{100 * high:.1f})"


def events(tagger: Tagger, name: str, documents: list[Document], measures: tuple[str, ...]) -> None:
    report = step.evaluate(tagger, documents)
    for measure in measures:
        own = report[measure]
        both = f"P {own['precision']:.3f} R {own['recall']:.3f}"
        print(f"{tagger.card.kind} {name} {measure}: {shown(own)}, {both}")
    print(f"{tagger.card.kind} {name} nouns: {report['by_word_class']['nouns']['word_span']}")


def recased(tagger: Tagger, documents: list[Document], case: Callable[[str], str]) -> float:
    tagged = list(tagger.tag_many(case(document.text) for document in documents))
    return Comparison(documents, tagged).scores()["span"].f1


def calibration(tagger: Tagger, documents: list[Document]) -> None:
    """For each band of scores: how many events, their mean score, and the share in the gold."""
    rows = []
    for gold, ours in zip(
        documents, tagger.tag_many(documents, min_score=SCORE_BANDS[0]), strict=True
    ):
        right = {id(event) for _, event in overlapping_pairs(gold, ours)}
        rows += [(event.score, id(event) in right) for event in ours.events]
    table = np.array(rows, float)
    bands = np.digitize(table[:, 0], SCORE_BANDS)
    for band in np.unique(bands):
        own = table[bands == band]
        print(
            f"{tagger.card.kind} from {SCORE_BANDS[band - 1]}: {len(own)}",
            own.mean(axis=0).round(2),
        )


def screened_out(svm: Tagger, documents: list[Document]) -> float:
    """The share of tokens whose label the linear stage changes."""
    model: Any = svm.model
    plain = Tagger(replace(model, learner=replace(model.learner, screen=None)), svm.card)
    ours, theirs = Comparison(*(list(each.tag_many(documents)) for each in (svm, plain))).labels
    return float((ours != theirs).mean())


def negation(tagger: Tagger, name: str = "negation-dev") -> dict[str, float]:
    """Of the negated events found, the share that are NEG; of our NEGs, the share in a scope."""
    records, negated, scoped = corpora.records(f"factuality/{name}"), [], []
    for record, ours in zip(records, tagger.tag_many(r["text"] for r in records), strict=True):
        events, scope = ({span["start"] for span in record[key]} for key in ("events", "scope"))
        negated += [each.polarity == "NEG" for each in ours.events if each.start in events]
        scoped += [each.start in scope | events for each in ours.events if each.polarity == "NEG"]
    return {"NEG": round(float(np.mean(negated)), 3), "in scope": round(float(np.mean(scoped)), 3)}


def relation_line(name: str, report: Report) -> None:
    figures = f"{shown(report, 'accuracy')}, majority {report['majority']:.3f}"
    print(f"{report['task']} {name}: {figures}, {report['links']} links")


def development() -> None:
    dev, ecb = corpora.gold()[1], corpora.ecb_plus()[1]
    timebank = corpora.split(corpora.corpus("tempeval3/timebank"), "te3-dev")[1]
    for tagger in (step.load("net"), svm := step.load("svm")):
        events(tagger, "te3-dev", dev, MEASURES)
        events(tagger, "te3-dev's TimeBank part", timebank, ("class", "tense"))
        events(tagger, "ECB+ topics 36 to 45", ecb, ("overlap_span",))
        events(tagger, "litbank-dev", corpora.corpus("events/litbank-dev.jsonl.gz"), ("span",))
        print(tagger.card.kind, "negation-dev:", negation(tagger))
        for case in (str.upper, str.lower, str.title):
            print(f"{tagger.card.kind} {case.__name__}: {100 * recased(tagger, dev, case):.1f}")
        calibration(tagger, dev)
        calibration(tagger, ecb)
    print(f"labels changed by the linear stage: {screened_out(svm, dev):.3%}")


def links_by_folds() -> None:
    for task in RELATION_TASKS:
        for predicted in (False, True):
            links, settings = corpora.corpus("tempeval1/train"), RelationSettings.of(task)
            experiment = relations.RelationExperiment(links, settings, predicted)
            report = relations.cross_validate_relations(experiment, runner=Runner(-1))
            relation_line(f"10-fold, {'our' if predicted else 'gold'} attributes", report)


def test() -> None:
    platinum = corpora.corpus("tempeval3/platinum")
    for tagger in map(step.load, ("net", "svm")):
        events(tagger, "Platinum", platinum, MEASURES)
    # The shipped taggers have seen TempEval-1's test articles, in another edition.
    blind = step.train(relations.distinct(corpora.corpus("tempeval1/train")))
    for task in RELATION_TASKS:
        for name, source in (("gold", None), ("our", blind)):
            links = corpora.corpus("tempeval1/test")
            report = relations.evaluate_relations(load_relater(), links, task, source)
            relation_line(f"test, {name} attributes", report)


if __name__ == "__main__":
    warnings.showwarning = lambda message, *_: print("warning:", message)
    for scoring in [test] if "--test" in sys.argv else [development, links_by_folds]:
        scoring()
