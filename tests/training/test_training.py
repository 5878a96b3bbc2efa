import pytest

import step
from step import Document, Event, StepError, StepWarning
from step.analysis import analyzer
from step.storage.card import recognised

TEXT = "The rocket took off and the crew said that the engine failed."


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"task": "span"},
        {"degree": 2, "window": 0, "C": 1},
        {"kind": "sim-evita", "task": "span"},
        {"kind": "memorize"},
        {"features": "text,pos", "C": 10},
    ],
)
def test_every_kind_learns_and_comes_back_from_its_file(documents, tmp_path, options):
    tagger = step.train(documents, **options)
    tagger.save(tmp_path / "model.step")
    events = tagger.tag(TEXT).events
    assert step.load(tmp_path / "model.step").tag(TEXT).events == events
    expected = "EVENT" if options.get("task") == "span" else "REPORTING"
    assert ("said", expected) in [(event.text, event.label) for event in events]
    assert all(0.5 <= event.score <= 1 for event in events)


@pytest.mark.parametrize("degree", [1, 2])
def test_mentions_of_several_words_with_ones_own_labels(labelled, degree):
    marked = "The {} [took off launch] early and [landed return]."
    corpus = [labelled(marked.format(noun)) for noun in ("jet", "plane", "glider")]
    events = (
        step.train(corpus, degree=degree, C=1).tag(corpus[0].text.replace("jet", "rocket")).events
    )
    assert [(e.text, e.label) for e in events] == [("took off", "launch"), ("landed", "return")]


def test_memorize_gives_the_most_frequent_label_and_o_to_the_unseen(labelled):
    corpus = [labelled("[fall A] [fall A] fall [rise B] rise rise")]
    assert step.train(corpus, kind="memorize").tag_tokens([["fall", "rise", "sink"]]) == [
        ["B-A", "O", "O"]
    ]


@pytest.mark.parametrize("marked", ["He [left X].", "[left X]", "[left X] [went Y]"])
@pytest.mark.parametrize("degree", [1, 2])
def test_the_smallest_corpora_give_working_models(labelled, marked, degree):
    document = labelled(marked)
    events = step.train([document], degree=degree, C=10).tag(document.text).events
    assert [(e.text, e.label) for e in events] == [(e.text, e.label) for e in document.events]


def test_a_saved_model_needs_none_of_the_shipped_tables(trained, tmp_path, monkeypatch):
    trained.save(tmp_path / "model.step")
    analyzer.shipped_analyzer.cache_clear()
    monkeypatch.setattr(analyzer, "weights", lambda name: tmp_path / "gone")
    assert step.load(tmp_path / "model.step").tag(TEXT) == trained.tag(TEXT)


def test_evaluate_warns_of_training_documents(trained, documents):
    with pytest.warns(StepWarning, match="trained on 2 of these 2"):
        step.evaluate(trained, documents[:2])


def test_another_edition_of_an_article_is_recognised(trained, documents):
    edition = Document("HEADLINE\n" + " ".join(documents[0].text.upper().split()))
    assert recognised(trained.card.fingerprints, [edition, Document(TEXT)]) == [edition]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kind": "crf"}, "choose from svm"),
        ({"task": "both"}, "choose from class"),
        ({"window": -1}, "window must"),
        ({"degree": 0}, "degree must"),
        ({"C": float("nan")}, "C must"),
        ({"features": ["colour"]}, "unknown feature 'colour'"),
        ({"features": []}, "no features"),
        ({"kind": "memorize", "window": 1}, "no use for window"),
        ({"teacher": "x"}, "no use for teacher"),
    ],
)
def test_bad_options_are_named(documents, options, message):
    with pytest.raises(StepError, match=message):
        step.train(documents, **options)


@pytest.mark.parametrize(
    ("corpus", "message"),
    [
        ([], "no documents"),
        ("data/corpus", "read_corpus"),
        ([Document("Nothing here.")], "no events"),
        ([Document("He left.", [Event(0, 4, "left", "X")])], "0-4 is not 'left'"),
    ],
)
def test_bad_corpora_are_named(corpus, message):
    with pytest.raises(StepError, match=message):
        step.train(corpus)
