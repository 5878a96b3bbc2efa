import numpy as np

from step.text import bio
from step.text.tokenizer import tokenize


def test_spans_become_labels_and_come_back(labelled):
    documents = [labelled("It [took off B] and [fell A] [hard A]."), labelled("[Go A]")]
    scheme = bio.Scheme(["A", "B"])
    labels = scheme.encode(tokenize(documents), [each.events for each in documents])
    assert " ".join(scheme.names[n] for n in labels) == "O B-B I-B O B-A B-A O B-A"
    assert np.array(bio.decode(labels)).T.tolist() == [[1, 2, 1], [4, 4, 0], [5, 5, 0], [7, 7, 0]]


def test_a_span_takes_the_token_that_it_touches(labelled):
    document = labelled("The pre-[war A] years")
    assert bio.Scheme(["A"]).encode(tokenize([document]), [document.events]).tolist() == [0, 1, 0]


def test_repair_begins_a_mention_at_a_stray_inside():
    labels, before = np.array([2, 2, 0, 2, 4, 4]), np.arange(6) - 1
    assert bio.repair(labels, before).tolist() == [1, 2, 0, 1, 3, 4]
