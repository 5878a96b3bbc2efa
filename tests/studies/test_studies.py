import numpy as np
import pytest

import step
from step import StepError, StepWarning
from step.studies import evaluation
from step.studies.curve import learning_curve
from step.studies.experiment import EventExperiment
from step.studies.explanation import decision_tree, event_tree, explain_word
from step.studies.running import Runner
from step.studies.scoring import f1
from step.studies.significance import interval, paired_bootstrap
from step.studies.tuning import grid, tune
from step.training import Settings, svm
from step.training.examples import Examples


def test_a_report_of_another_tools_labels(labelled):
    gold = labelled("The [explosion A] [killed A] two, he [said B].", "d")
    theirs = labelled("The explosion  [killed B]\n[two A] , he [said B] .", "d.conll")
    report = evaluation.of_predictions([theirs], [gold]).report(errors=9)
    assert [report[name]["f1"] for name in ("span", "class")] == pytest.approx([2 / 3, 1 / 3])
    assert report["confusion"]["A"] == {"A": 0, "B": 1, "O": 1}
    assert report["by_word_class"]["verbs"]["word_span"]["f1"] == 1
    assert report["by_word_class"]["nouns"]["share"] == pytest.approx(1 / 3)
    assert report["by_label"]["B-B"]["precision"] == 0.5
    assert [(e["gold"], e["predicted"]) for e in report["errors"]] == [
        ("A", "O"),
        ("A", "B"),
        ("O", "A"),
    ]
    assert report["errors"][0]["context"] == "The [explosion] killed two, he said."


def test_predictions_must_be_of_the_same_texts(labelled):
    gold = [labelled("He [left A].", "a"), labelled("She [came A].", "b")]
    with pytest.raises(StepError, match="predictions for a are on a different text"):
        evaluation.of_predictions([labelled("We [left A].", "a")], gold)
    with pytest.warns(StepWarning, match="such as b, have no prediction"):
        assert evaluation.of_predictions(gold[:1], gold).report()["span"]["recall"] == 0.5


def test_seen_and_unseen_words_are_told_apart(labelled):
    tagger = step.train([labelled("They [left A].")], kind="memorize")
    report = step.evaluate(tagger, [labelled("He [left A] and [ran A].")])["by_familiarity"]
    assert [report[name]["word_span"]["recall"] for name in ("seen", "unseen")] == [1, 0]


def test_intervals_and_the_paired_test():
    right = np.random.default_rng(0).integers(5, 10, 30)
    one, better = (np.array([right + more, [10] * 30, [10] * 30]).T for more in (0, 1))
    low, high = interval(one, f1)
    assert low < right.mean() / 10 < high < low + 0.15
    assert paired_bootstrap(one, better, f1) < 0.01
    assert paired_bootstrap(one, one, f1) == 1


def test_cross_validation_is_the_same_in_parallel(documents):
    experiment = EventExperiment(documents)
    serial, parallel = (evaluation.cross_validate(experiment, 3, 0, Runner(n)) for n in (1, 2))
    assert serial.report() == parallel.report()
    assert 0.7 < serial.report()["span"]["f1"] < 0.99


def test_a_fold_learns_nothing_from_its_test_labels(documents):
    examples = Examples(documents, "class")
    train, settings = examples.tokens_of(range(6)), Settings.of()
    before = svm.fit(examples, settings, train)
    examples.labels[len(train) :] = 1
    after = svm.fit(examples, settings, train)
    assert before.layout.encoder.tables.chosen == after.layout.encoder.tables.chosen
    assert (before.svm.weights == after.svm.weights).all()


def test_tuning_prefers_the_settings_that_work(documents):
    result = tune(EventExperiment(documents), grid([1], [1], [1e-6, 1.0]), folds=3)
    assert [trial.C for trial in result.trials] == [1.0, 1e-6]
    assert (result.best.C, len(grid())) == (1.0, 13)


def test_the_learning_curve_rises_above_always_o(documents):
    curve = learning_curve(EventExperiment(documents), [1.0, 0.1], folds=3)
    few, most = curve.points
    assert (few.documents, most.documents) == (1, 8)
    assert 0.7 < curve.always_o < few.accuracy < most.accuracy


def test_a_tree_asks_about_the_feature_that_matters(documents):
    records = [{"tense": tense, "noise": "x"} for tense in ("PAST", "NONE", "FUTURE")]
    assert list(decision_tree(records, ["BEFORE", "AFTER", "AFTER"], 2).lines()) == [
        "tense = PAST?",
        "    yes: BEFORE (100% of 1)",
        "    no:  AFTER (100% of 2)",
    ]
    tree = event_tree(documents, Settings.of(task="span", window=0, features="pos"), 1)
    assert (tree.question, tree.yes.label) == ("pos = VBD", "B-EVENT")


def test_one_words_decision_is_explained(trained, net):
    decision = explain_word(trained, "They said that he said no.", "said", 2)
    assert (decision.label, decision.rival) == ("B-REPORTING", "O")
    assert (decision.features[0]["stem"], decision.features[-1]["word"]) == ("say", "he")
    # In a linear model the effects and the bias make up the whole margin.
    linear = trained.model.learner.svm
    reporting = linear.labels.tolist().index(2 * trained.card.labels.index("REPORTING") + 1)
    bias = linear.bias[reporting] - linear.bias[0]
    assert sum(decision.effects.values()) + bias == pytest.approx(decision.margin, abs=1e-4)
    with pytest.raises(StepError, match="occurs 0 time"):
        explain_word(trained, "He left.", "went")
    with pytest.raises(StepError, match="use an SVM"):
        explain_word(net, "He left.", "left")
