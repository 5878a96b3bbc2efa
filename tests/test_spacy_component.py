import spacy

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
    nlp.to_disk(tmp_path / "pipeline")
    (tmp_path / "own.step").unlink()
    assert spans(spacy.load(tmp_path / "pipeline")(TEXT)) == spans(nlp(TEXT)) != []
