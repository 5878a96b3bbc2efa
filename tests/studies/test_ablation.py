from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from step import Document, StepError
from step.studies.ablation import ablate
from step.studies.experiment import EventExperiment, Outcome
from step.studies.folds import k_folds, splits_of
from step.studies.running import Runner
from step.studies.significance import corrected_t_test
from step.training import Settings

DOCUMENTS = [Document(f"text {n}", id=f"d{n}") for n in range(60)]


@dataclass
class Planted:
    """Features whose names begin with "key" are the label; the others are noise."""

    features: tuple
    log: Path | None = None
    documents = DOCUMENTS

    def run(self, split, features, start):
        if self.log:
            with self.log.open("a") as file:
                file.write(".")
        random = np.random.default_rng(0)
        labels = random.integers(2, size=60)
        columns = {
            n: labels if n[:3] == "key" else random.integers(2, size=60) for n in self.features
        }
        table = np.array([np.zeros(60), *(columns[name] for name in features)]).T
        train, test = map(list, split)
        tree = DecisionTreeClassifier(random_state=0).fit(table[train], labels[train])
        return Outcome(tree.score(table[test], labels[test]))


def test_the_feature_that_decides_the_label_ranks_first():
    result = ablate(Planted(("a", "key", "b")))
    first, second = result.individual[:2]
    assert (result.score, first.feature, second.change) == (1, "key", 0)
    assert first.p < 0.05 < second.p
    assert len(first.scores) == 10


def test_least_first_keeps_it_to_the_end():
    removals = ablate(Planted(("key", "a", "b")), "least-first").successive
    assert [(each.feature, each.before) for each in removals][-1] == ("key", 1)


def test_two_copies_matter_successively_but_not_alone():
    result = ablate(Planted(("key", "key copy", "a")), "best-first", steps=2)
    assert [each.change for each in result.individual] == [0, 0, 0]
    assert [each.feature for each in result.successive] == ["key", "key copy"]
    assert result.successive[1].cumulative < -0.3
    assert result.successive[1].p < 0.05
    assert result.rows()[1]["dropped in turn"] == "key copy"


def test_the_real_learner_finds_a_planted_suffix(labelled):
    random = np.random.default_rng(0)

    def word():
        stem = "".join(random.choice(list("bdfgklmp"), 6))
        return f"[{stem}ovax X]" if random.random() < 0.3 else f"{stem}unek"

    corpus = [labelled(" ".join(word() for _ in range(20))) for _ in range(12)]
    settings = Settings.of(features="text,affix,negation")
    result = ablate(EventExperiment(corpus, settings), folds=4)
    assert (result.score, result.individual[0].feature) == (1, "affix")
    assert len(EventExperiment(corpus, settings, single=True).features) == 7


def test_the_t_test_matches_a_worked_example():
    # Mean 0.03, variance 0.00025: t = 0.03 / sqrt((1/5 + 1/4) * 0.00025); 4 degrees of freedom.
    assert corrected_t_test([0.01, 0.02, 0.03, 0.04, 0.05], 1 / 4) == pytest.approx(
        (2.8284, 0.0474), abs=1e-4
    )


def test_no_document_or_copy_of_one_is_on_both_sides():
    documents = [*DOCUMENTS, Document("text  7\n", id="copy")]
    splits = k_folds(documents, 7, seed=3)
    assert sorted(number for split in splits for number in split.test) == list(range(61))
    for train, test in [*splits, *splits_of(documents, 7, ["d7"], 0)]:
        assert sorted(train + test) == list(range(61))
        assert (7 in test) == (60 in test)
    assert splits == k_folds(documents, 7, seed=3) != k_folds(documents, 7, seed=4)


def test_too_few_documents_are_named():
    with pytest.raises(StepError, match="10 folds need 10 different documents, and there are 3"):
        k_folds(DOCUMENTS[:3], 10)


def test_finished_fits_are_kept(tmp_path):
    experiment, runner = Planted(("key", "a"), tmp_path / "log"), Runner(cache=tmp_path / "cache")
    ablate(experiment, folds=2, runner=runner)
    assert experiment.log.read_text() == "." * 6
    ablate(experiment, "best-first", folds=2, runner=runner)
    assert experiment.log.read_text() == "." * 8
