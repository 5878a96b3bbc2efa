"""The shipped weights and the learner against real corpora. No test set is used."""

import pytest

import step
from step.storage.card import recognised
from step.studies.evaluation import cross_validate
from step.studies.experiment import EventExperiment
from step.studies.relations import RelationExperiment, cross_validate_relations
from step.training import Settings
from step.training.relations import RelationSettings

pytestmark = pytest.mark.filterwarnings("ignore::step.StepWarning")


@pytest.fixture(scope="module")
def scripts(corpora):
    import corpora as module

    return module


@pytest.mark.parametrize(
    ("folder", "documents", "events"),
    [
        ("tempeval3/timebank", 183, 6698),
        ("tempeval3/aquaint", 73, 4431),
        ("tempeval3/platinum", 20, 746),
        ("tempeval3/silver", 2452, 81329),
        ("tempeval1/test/taskAB", 20, 1103),
        ("ecb-plus-dev.jsonl", 1835, 6813),
    ],
)
def test_every_corpus_is_read_whole(scripts, folder, documents, events):
    read = scripts.corpus(folder)
    assert (len(read), sum(len(document.events) for document in read)) == (documents, events)


def test_timebanks_awkward_spans_are_counted(corpora):
    with pytest.warns(step.StepWarning, match="3 empty, 11 nested"):
        assert len(step.read_corpus(corpora / "timebank-1.1")) == 186


def test_the_shipped_taggers_on_the_development_set(scripts, tagger):
    report = step.evaluate(tagger, scripts.gold()[1])
    assert report["span"]["f1"] >= 0.875
    assert report["class"]["f1"] >= 0.73
    assert report["neg"]["f1"] >= 0.8
    assert tagger.card.scores["te3-dev span F1"] == round(report["span"]["f1"], 3)


def test_the_shipped_taggers_know_their_articles_and_never_saw_platinum(scripts, tagger):
    known = tagger.card.fingerprints
    assert recognised(known, scripts.corpus("tempeval3/platinum")) == []
    assert len(recognised(known, scripts.corpus("timebank-1.1"))) >= 160


def test_the_linear_stage_changes_next_to_nothing(scripts, svm):
    from score import screened_out

    assert screened_out(svm, scripts.gold()[1]) < 0.001


def test_the_analysis_against_the_treebank(scripts):
    from score_analysis import on_treebank

    scores = on_treebank()
    assert scores["POS accuracy"] >= 0.945
    assert min(scores.values()) >= 0.6


def test_step_beats_its_baselines(scripts):
    train = scripts.paper_split()[0]
    best, middle, worst = (
        cross_validate(EventExperiment(train, Settings.of(kind)), 3)
        .comparison.scores()["word_class"]
        .f1
        for kind in ("svm", "sim-evita", "memorize")
    )
    assert best > middle > worst


@pytest.mark.parametrize(
    ("task", "least"), [("event-time", 0.68), ("event-dct", 0.8), ("event-event", 0.58)]
)
def test_the_relation_classifiers(scripts, task, least):
    experiment = RelationExperiment(scripts.corpus("tempeval1/train"), RelationSettings.of(task))
    assert cross_validate_relations(experiment)["accuracy"] >= least
