import json
import pickle
import subprocess
import sys

import pytest

import step
from step import Document, Event, StepError
from step.analysis.analyzer import shipped_analyzer
from step.models.adapted.derivation import derivation
from step.studies.curve import learning_curve
from step.studies.experiment import EventExperiment
from step.studies.folds import Split
from step.studies.scoring import exact_pairs
from step.studies.tuning import tune
from step.training import Settings, adapted

TEXT = "The rocket took off on Monday and the crew said that the engine had not failed."


def marks(document):
    return [(event.text, event.label) for event in document.events]


@pytest.fixture(scope="module")
def model(documents):
    return step.train(documents[:4], kind="adapted")


@pytest.fixture(scope="module")
def saved(model, tmp_path_factory):
    path = tmp_path_factory.mktemp("adapted") / "model.step"
    path.write_bytes(model.packed)
    return path


def test_it_learns_more_from_a_few_documents_than_the_svm(model, documents):
    svm = step.train(documents[:4])
    ours, theirs = (step.evaluate(each, documents[4:])["class"]["f1"] for each in (model, svm))
    assert ours > theirs + 0.05


def test_it_finds_nouns_that_it_was_never_shown(labelled):
    nouns = ["explosion", "wedding", "election", "attack", "meeting", "trial"]
    things = ["table", "window", "horse", "garden", "letter", "coat"]
    corpus = [labelled(f"They spoke of the [{noun} HAPPENING] again.") for noun in nouns]
    corpus += [labelled(f"They spoke of the {thing} again.") for thing in things]
    tagger = step.train(corpus, kind="adapted")
    assert marks(tagger.tag("They spoke of the invasion again.")) == [("invasion", "HAPPENING")]
    assert marks(tagger.tag("They spoke of the chair again.")) == []


def test_long_and_touching_spans_with_ones_own_labels(labelled):
    marked = "The {} [took off launch] [as soon as the {} had cleared from the field when]."
    pairs = [("jet", "fog"), ("plane", "snow"), ("glider", "smoke")]
    tagger = step.train([labelled(marked.format(*pair)) for pair in pairs], kind="adapted")
    expected = labelled(marked.format("rocket", "thick mist"))
    assert marks(tagger.tag(expected.text)) == marks(expected)


def test_an_affix_counts_only_on_a_known_word():
    words = ["Unhappy", "needlessly", "re-elect", "overheat", "under", "uncle", "bless", ""]
    found = [derivation(word, shipped_analyzer().lexicon) for word in words]
    assert found == ["opposite", "opposite", "again", "degree", "", "", "", ""]


def test_a_higher_threshold_drops_events_and_changes_none(model, documents):
    low, high = (model.tag(documents[5].text, min_score=score).events for score in (0.05, 0.9))
    assert 0 < len(high) < len(low)
    assert [(e.start, e.end, e.score) for e in high] == [
        (e.start, e.end, e.score) for e in low if e.score > 0.9
    ]


def test_scores_add_up_to_the_number_of_events_that_are_right(model, documents):
    expected = right = 0
    for gold, ours in zip(documents[4:], model.tag_many(documents[4:], min_score=0.1), strict=True):
        expected += sum(event.score for event in ours.events)
        right += len(exact_pairs(gold, ours))
    assert expected == pytest.approx(right, rel=0.1)


def test_events_have_attributes_and_readings(model):
    events = {event.text: event for event in model.tag(TEXT, relations=True).events}
    assert (events["failed"].aspect, events["failed"].polarity) == ("PERFECTIVE", "NEG")
    assert (events["said"].label, events["said"].subject.text) == ("REPORTING", "the crew")


def test_a_text_gets_the_same_events_alone_and_in_a_batch(model, documents):
    texts = ["", TEXT, " ", ".", *(document.text for document in documents[4:7])]
    assert list(map(marks, model.tag_many(texts))) == [marks(model.tag(text)) for text in texts]
    assert model.tag_tokens([[], ["."]]) == [[], ["O"]]


def test_it_comes_back_from_a_pickle(model):
    assert pickle.loads(pickle.dumps(model)).tag(TEXT) == model.tag(TEXT)


def test_its_file_needs_no_shipped_weights_and_no_learning_library(model, saved):
    program = f"""
import sys
from step.storage import shipped
shipped.weights = None
import step
print([(e.text, e.label) for e in step.load(sys.argv[1]).tag({TEXT!r}).events])
assert not {{"torch", "sklearn", "step.syntax"}} & sys.modules.keys()
"""
    shown = subprocess.check_output([sys.executable, "-c", program, saved], text=True)
    assert shown.strip() == str(marks(model.tag(TEXT)))


def test_the_command_shows_its_card_and_tags_in_workers(model, saved, net, run):
    card = json.loads(run("info", saved, "--json").stdout)
    assert (card["kind"], card["documents"], card["terms"]) == ("adapted", 4, net.card.terms)
    assert set(net.card.sources) < set(card["sources"])
    shown = run("tag", "--model", saved, "--jobs", 2, "--format", "jsonl", given=TEXT).stdout
    assert [(e["text"], e["label"]) for e in json.loads(shown)["events"]] == marks(model.tag(TEXT))


def test_a_study_trains_the_model_that_train_would(model, documents):
    experiment = EventExperiment(documents[:6], Settings.of("adapted"))
    predicted = experiment.compare(Split(train=(0, 1, 2, 3), test=(4, 5))).predicted
    assert list(map(marks, predicted)) == list(map(marks, model.tag_many(documents[4:6])))


def test_there_is_nothing_to_tune(documents):
    with pytest.raises(StepError, match="adapted has no settings to tune"):
        tune(EventExperiment(documents, Settings.of("adapted")))


def test_a_fold_with_no_events_predicts_none(labelled):
    corpus = [labelled("A blue hat."), labelled("He [left X] and [went Y].")]
    experiment = EventExperiment(corpus, Settings.of("adapted"))
    assert experiment.compare(Split(train=(0,), test=(1,))).predicted[0].events == []
    assert learning_curve(experiment, [1], folds=2).points[0].f1 == 0


@pytest.mark.parametrize(
    "marked",
    ["He [left X].", "[left X]", "[left X] [went Y]", "[He left early X]", "[go X] " * 20 + "."],
)
def test_the_smallest_corpora_give_working_models(labelled, marked):
    document = labelled(marked)
    found = step.train([document, Document("")], kind="adapted").tag(document.text)
    assert marks(found) == marks(document)
    assert all(0.5 < event.score <= 1 for event in found.events)


def test_too_many_labels_are_refused_with_the_remedy():
    count = adapted.MAX_CLASSES + 1
    corpus = [Document("He left.", [Event(3, 7, "left", f"L{n}")]) for n in range(count)]
    with pytest.raises(StepError, match=r"up to 200 labels.*have 201.*--task span"):
        step.train(corpus, kind="adapted")
    assert marks(step.train(corpus, kind="adapted", task="span").tag("He left.")) == [
        ("left", "EVENT")
    ]


@pytest.mark.parametrize("option", [{"C": 1}, {"features": "text"}, {"epochs": 2}])
def test_other_kinds_options_are_refused(documents, option):
    with pytest.raises(StepError, match=f"adapted has no use for {next(iter(option))}"):
        step.train(documents, kind="adapted", **option)
