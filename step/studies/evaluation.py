"""Score a tagger, cross-validated settings or someone else's labels against gold documents."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any

import numpy as np

from step.document import SPAN_LABEL, Document
from step.errors import UsageError, check_choice, warn
from step.formats.corpus import checked
from step.formats.labels import for_system, labels_of, relabel, warn_of_lookalikes
from step.storage.card import Card, recognised
from step.studies import breakdowns
from step.studies.alignment import align
from step.studies.experiment import EventExperiment
from step.studies.folds import k_folds
from step.studies.running import Runner
from step.studies.scoring import Comparison, Score, f1, has_sound_polarity
from step.studies.significance import interval, paired_bootstrap
from step.studies.status_scoring import has_status
from step.studies.time_scoring import time_counts, with_found_times
from step.tagger import Tagger

Report = dict[str, Any]


@dataclass(frozen=True)
class Evaluation:
    """`known` has, for each document, the words that its tagger was trained on."""

    comparison: Comparison
    known: Sequence[frozenset[str]] | None = None

    @property
    def gold_has_classes(self) -> bool:
        """Not if it only marks spans, by our name for that or by one of its own."""
        gold, predicted = labels_of(self.comparison.gold), labels_of(self.comparison.predicted)
        return gold != {SPAN_LABEL} and (len(gold) > 1 or len(predicted) < 2 or gold <= predicted)

    @property
    def has_classes(self) -> bool:
        return self.gold_has_classes and labels_of(self.comparison.predicted) != {SPAN_LABEL}

    def _time_counts(self) -> dict[str, np.ndarray]:
        gold, predicted = self.comparison.gold, self.comparison.predicted
        return time_counts(gold, predicted) if any(each.times for each in predicted) else {}

    def report(self, match: str = "exact", errors: int = 0, seed: int = 0) -> Report:
        """Plain data for JSON. `match` rules the confusion matrix and the `errors` listed."""
        check_choice("match", match, breakdowns.MATCHES)
        comparison, classes = self.comparison, self.gold_has_classes
        warn_of_lookalikes(labels_of([*comparison.gold, *comparison.predicted]))
        if unsound := sum(not has_sound_polarity(document) for document in comparison.gold):
            warn(f"polarity is not scored in {unsound} document(s) where most gold events are NEG")
        report: Report = {
            name: Score.of(counts)._asdict()
            | {"interval": interval(counts, f1, seed)}
            | dict(zip(("right", "predicted", "gold"), counts.sum(axis=0).tolist(), strict=True))
            for name, counts in (comparison.counts | self._time_counts()).items()
            if classes or "class" not in name
        }
        report["documents"] = len(comparison.gold)
        report["by_word_class"] = breakdowns.by_word_class(comparison, classes)
        if self.known is not None:
            report["by_familiarity"] = breakdowns.by_familiarity(comparison, self.known, classes)
        report["by_label"] = breakdowns.by_label(comparison, classes)
        if classes:
            report["confusion"] = breakdowns.confusion(comparison, match)
        if errors:
            found = breakdowns.errors(comparison, match, self.has_classes)
            report["errors"] = list(islice(found, errors))
        return report


def warn_if_trained_on(card: Card, documents: Sequence[Document]) -> None:
    if seen := recognised(card.fingerprints, documents):
        warn(
            f"the model was trained on {len(seen)} of these {len(documents)} documents or near "
            f"copies of them, such as {seen[0].id or 'the first'}, so its scores are too high"
        )


def of_tagger(
    tagger: Tagger,
    documents: Iterable[Document],
    min_score: float | None = None,
    labels: Collection[str] | None = None,
    rename: Mapping[str, str] | None = None,
) -> Evaluation:
    """`labels` and `rename` are those that the gold was read with, for the tagger's events too."""
    if not isinstance(tagger, Tagger):
        raise UsageError("evaluate takes a tagger first, such as step.load() returns")
    gold = checked(documents)
    warn_if_trained_on(tagger.card, gold)
    predicted = list(tagger.tag_many(gold, min_score=min_score, relations=has_status(gold)))
    rename = rename or {}
    relabel(predicted, for_system(labels, rename, tagger.card.labels), rename)
    if predicted[0].times is None and any(each.times for each in gold):
        for document, timed in zip(predicted, with_found_times(gold), strict=True):
            document.times = timed.times
    return Evaluation(Comparison(gold, predicted), [frozenset(tagger.card.words)] * len(gold))


def of_predictions(predictions: Iterable[Document], documents: Iterable[Document]) -> Evaluation:
    gold = checked(documents)
    return Evaluation(Comparison(gold, align(gold, checked(predictions))))


def cross_validate(
    experiment: EventExperiment, folds: int, seed: int = 0, runner: Runner | None = None
) -> Evaluation:
    """Tag every document once, by the model of the fold that left it out.

    Args:
        experiment: The documents and the settings.
        folds, seed, runner: As for `ablate`.

    Returns:
        An evaluation, whose `report()` is what `step.evaluate` gives.

    >>> import step
    >>> cross_validate(EventExperiment(step.read_corpus("data/corpus")), 2).report()["documents"]
    12
    """
    gold = checked(experiment.documents)
    splits = k_folds(gold, folds, seed)
    results = (runner or Runner()).map(
        EventExperiment.predict, experiment, [(s,) for s in splits], "folds"
    )
    tagged = {
        number: (document, seen)
        for split, (documents, seen) in zip(splits, results, strict=True)
        for number, document in zip(split.test, documents, strict=True)
    }
    predicted, known = zip(*(tagged[number] for number in range(len(gold))), strict=True)
    return Evaluation(Comparison(gold, predicted), known)


def paired_tests(
    evaluations: Mapping[str, Evaluation], measures: Sequence[str], seed: int = 0
) -> list[dict[str, Any]]:
    """Each two systems' difference in F1, with a paired bootstrap over documents."""
    tests = []
    for (first, one), (second, other) in combinations(evaluations.items(), 2):
        for measure in measures:
            ours, theirs = one.comparison.counts[measure], other.comparison.counts[measure]
            gap = Score.of(ours).f1 - Score.of(theirs).f1
            names = {"first": first, "second": second, "measure": measure}
            tests.append(names | {"difference": gap, "p": paired_bootstrap(ours, theirs, f1, seed)})
    return tests


def evaluate(
    tagger: Tagger,
    documents: Iterable[Document],
    *,
    min_score: float | None = None,
    errors: int = 0,
) -> Report:
    """Tag the documents' text and score the result: what `step evaluate --json` prints.

    Args:
        tagger: From `step.load` or `step.train`. A warning names documents that it has seen.
        documents: With their gold events. Any `status` and `times` are scored too.
        min_score: As for `Tagger.tag`.
        errors: How many mistakes to list in context.

    Returns:
        Plain data. `report["span"]["f1"]` is the F1 of exact mentions.

    >>> import step
    >>> gold = step.Document("He left.", [step.Event(3, 7, "left", "OCCURRENCE")])
    >>> evaluate(step.load(), [gold])["class"]["f1"]
    1.0
    """
    return of_tagger(tagger, documents, min_score).report(errors=errors)
