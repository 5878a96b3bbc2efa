import datetime
import pickle
import subprocess
import sys

import spacy
from spacy.tokens import Doc

import step
from step.spacy_component.spans import attach, register_extensions

TEXT = "They did not re-elect him, she said."


def spans(doc):
    return [(span.text, span.label_, span._.polarity) for span in doc.spans["events"]]


def test_the_component_is_found_by_name():
    nlp = spacy.blank("en")
    nlp.add_pipe("step")
    expected = [("re-elect", "OCCURRENCE", "NEG"), ("said", "REPORTING", "POS")]
    assert spans(nlp(TEXT)) == expected
    assert list(map(spans, nlp.pipe(["", TEXT]))) == [[], expected]


def test_a_saved_pipeline_carries_ones_own_model(trained, tmp_path):
    trained.save(tmp_path / "own.step")
    nlp = spacy.blank("en")
    nlp.add_pipe("step", config={"model": str(tmp_path / "own.step")})
    nlp.to_disk(str(tmp_path / "pipeline"))
    (tmp_path / "own.step").unlink()
    assert spans(spacy.load(tmp_path / "pipeline")(TEXT)) == spans(nlp(TEXT)) != []


def test_bytes_and_a_fresh_process_keep_ones_own_model(labelled, tmp_path):
    step.train([labelled("She [said MINE] so.")]).save(tmp_path / "own.step")
    nlp, other = spacy.blank("en"), spacy.blank("en")
    nlp.add_pipe("step", config={"model": str(tmp_path / "own.step")})
    other.add_pipe("step")
    (tmp_path / "own.step").unlink()
    assert spans(other.from_bytes(nlp.to_bytes())("She said so.")) == [("said", "MINE", "POS")]
    code = """import pickle, sys
doc = pickle.load(sys.stdin.buffer)("She said so.")
(span,) = doc.spans["events"]
print(span.label_, span._.tense)"""
    shown = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(nlp))
    assert shown.split() == [b"MINE", b"PAST"]


def test_readings_reach_the_spans_and_survive_saving(related):
    register_extensions()
    nlp = spacy.blank("en")
    doc = Doc(nlp.vocab).from_bytes(attach(nlp(related.text), related, "events").to_bytes())
    (seized, said, _), (may,) = doc.spans["events"], doc.spans["times"]
    assert (seized._.lemma, seized._.status, seized._.when) == (
        "seize",
        "ACTUAL",
        related.events[0].when,
    )
    assert (seized._.subject.text, seized._.speaker.text, said._.object) == (
        'The "navy"',
        "officials",
        None,
    )
    assert seized._.relations == [("BEFORE", None), ("OVERLAP", may), ("BEFORE", said)]
    assert said._.subordinations == [("EVIDENTIAL", seized)]
    assert (may.label_, may._.value, may._.mod, doc._.date) == (
        "DATE",
        "2021-05",
        "START",
        "2021-09-16",
    )


def test_a_docs_own_date_comes_before_the_components():
    nlp = spacy.blank("en")
    nlp.add_pipe("step", config={"relations": True, "date": "2024-03-01"})
    own = nlp.make_doc("The mill closed yesterday.")
    own._.date = datetime.date(2020, 1, 2)
    docs = list(nlp.pipe([own, own.text]))
    assert [doc.spans["times"][0]._.value for doc in docs] == ["2020-01-01", "2024-02-29"]
    assert docs[0].spans["events"][0]._.subject.text == "The mill"
