import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import step
from step import StepError, StepWarning
from step.relations.relater import load_relater
from step.relations.times import against
from step.studies.relations import RelationExperiment, cross_validate_relations, evaluate_relations
from step.text import tokenizer
from step.training.relations import Links, RelationSettings

TEXT = "The plant closed last year. It will reopen next month."


def links(document):
    return [(r.source.text, r.label, r.target and r.target.text) for r in document.relations]


@pytest.mark.parametrize(
    ("value", "expected"),
    [("2023", "BEFORE"), ("2024-Q1", "OVERLAP"), ("2024-W10", "AFTER"), ("P3M", ""), (None, "")],
)
def test_a_value_against_the_time_of_writing(value, expected):
    assert against(value, "2024-03-01T09:00") == expected


@pytest.mark.parametrize(
    ("date", "values"), [("2024-03-01", ["2023", "2024-04"]), (None, [None] * 2)]
)
def test_raw_text_is_placed_in_time_with_or_without_a_date(tagger, date, values):
    document = tagger.tag(TEXT, relations=True, date=date)
    assert [time.text for time in document.times] == ["last year", "next month"]
    assert [time.value for time in document.times] == values
    assert links(document) == [
        ("closed", "OVERLAP", "last year"),
        ("reopen", "OVERLAP", "next month"),
        ("closed", "BEFORE", None),
        ("reopen", "AFTER", None),
        ("closed", "BEFORE", "reopen"),
    ]


def test_links_cross_the_passages_of_a_long_document(net, monkeypatch):
    text = (TEXT + " ") * 20
    whole = links(net.tag(text, relations=True))
    monkeypatch.setattr(tokenizer, "BATCH_CHARACTERS", 200)
    assert links(net.tag(text, relations=True)) == whole


WORDS = st.sampled_from([" today ", " 1998 ", " closed ", " will open ", ". ", " in May "])


@given(st.lists(st.lists(st.text(max_size=5) | WORDS, max_size=9).map("".join), max_size=3))
def test_any_batch_gives_each_document_what_it_gets_alone(net, texts):
    for text, document in zip(texts, net.tag_many(texts, relations=True), strict=True):
        assert all(text[time.start : time.end] == time.text for time in document.times)
        assert links(document) == links(net.tag(text, relations=True))


def test_ones_own_model_is_saved_sent_and_used(documents, net, tmp_path):
    step.train(documents, task="event-dct").save(tmp_path / "model.step")
    relater = pickle.loads(pickle.dumps(load_relater(tmp_path / "model.step")))
    assert links(net.tag(TEXT, relations=relater)) == [
        ("closed", "BEFORE", None),
        ("reopen", "AFTER", None),
    ]
    with pytest.warns(StepWarning, match="trained on 12"):
        assert evaluate_relations(relater, documents, "event-dct")["accuracy"] > 0.9
    with pytest.raises(StepError, match="no event-time classifier"):
        evaluate_relations(relater, documents, "event-time")


@pytest.mark.parametrize("predicted", [False, True])
def test_cross_validation_beats_the_majority(documents, predicted):
    experiment = RelationExperiment(documents, RelationSettings.of("event-dct"), predicted)
    report = cross_validate_relations(experiment, 3)
    assert report["accuracy"] > report["majority"] + 0.1


def test_features_never_read_the_gold_relations_of_test_documents(sample):
    guesses = []
    for spoil in (False, True):
        corpus = step.read_corpus(sample)
        for relation in corpus[-1].relations * spoil:
            relation.label = "VAGUE"
        known = Links(corpus)
        known.learn_guesses(range(11))
        guesses.append([event.guess for event in known.facts[-1].events])
    assert guesses[0] == guesses[1]
    assert "BEFORE" in guesses[0]
