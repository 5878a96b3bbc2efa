import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics import f1_score, precision_score, recall_score

from step import Document, Event
from step.studies.alignment import align
from step.studies.scoring import Comparison


def test_a_worked_example(labelled):
    gold = labelled("It [took off A], [fell B] and [sank A] at the pre-[dawn B] tide.")
    ours = labelled("It [took A] off, [fell A] and [sank A] at the [pre-dawn B] [tide A].")
    counts = {name: own[0].tolist() for name, own in Comparison([gold], [ours]).counts.items()}
    assert counts == {
        "span": [2, 5, 4],
        "class": [1, 5, 4],
        "overlap_span": [4, 5, 4],
        "overlap_class": [3, 5, 4],
        "word_span": [4, 5, 5],
        "word_class": [3, 5, 5],
    }


def test_a_gold_event_with_no_token_of_its_own_counts_against_recall(labelled):
    scores = Comparison([labelled("[buy A]-[sell A]")], [labelled("[buy-sell A]")]).scores()
    assert (scores["span"].recall, scores["word_span"].recall) == (0, 0.5)


def test_attributes_need_the_span_and_the_value():
    def document(*values):
        events = [Event(n, n + 1, "x", "A", None, t, "NONE", p) for n, (t, p) in enumerate(values)]
        return Document("x" * 9, events)

    gold = document(("PAST", "NEG"), ("PAST", "POS"), (None, None), ("NONE", "NEG"))
    ours = document(("PAST", "NEG"), ("NONE", "NEG"), ("PAST", "POS"))
    counts = Comparison([gold], [ours]).counts
    assert counts["tense"].tolist() == [[1, 2, 3]]
    assert (counts["neg"].tolist(), counts["neg_matched"].tolist()) == ([[1, 2, 2]], [[1, 2, 1]])
    inverted = document(*[("PAST", "NEG")] * 8)
    assert "neg" not in Comparison([inverted], [ours]).counts


def from_labels(labels):
    events = []
    for place, label in enumerate(labels):
        start = 2 * place
        if label[0] == "I" and place and labels[place - 1][2:] == label[2:]:
            start = events.pop().start
        if label != "O":
            events.append(Event(start, 2 * place + 1, "", label[2:]))
    return Document("w " * len(labels), events)


LABELS = st.sampled_from(["O", "O", "B-X", "I-X", "B-Y", "I-Y"])


@given(
    st.lists(st.lists(st.tuples(LABELS, LABELS), min_size=1, max_size=9), min_size=1, max_size=4)
)
def test_mention_scores_equal_seqevals(pairs):
    gold, ours = ([[pair[side] for pair in own] for own in pairs] for side in (0, 1))
    score = Comparison(list(map(from_labels, gold)), list(map(from_labels, ours))).scores()["class"]
    measures = precision_score, recall_score, f1_score
    assert score == pytest.approx([each(gold, ours, zero_division=0) for each in measures])


def test_statuses_are_compared_where_the_event_was_found_and_the_gold_has_one(labelled):
    gold, ours = labelled("[a X] [b X] [c X] [d X] [e X]"), labelled("[a X] [b X] [c X] [d X] e")
    theirs = ["ACTUAL", "NEGATED", "EXPECTED", None, "NEGATED"]
    for document, statuses in ((gold, theirs), (ours, ["ACTUAL", "UNCERTAIN", "ACTUAL", "ACTUAL"])):
        for event, status in zip(document.events, statuses, strict=True):
            event.status = status
    counts = Comparison([gold], [ours]).counts
    assert {name: own.tolist() for name, own in counts.items() if "matched" in name} == {
        "actual_matched": [[1, 2, 1]],
        "not_actual_matched": [[1, 1, 2]],
        "status_matched": [[1, 3, 3]],
    }


def test_predictions_are_moved_over_white_space_and_emphasis(labelled):
    (moved,) = align([labelled("He _never_\n  [left X].")], [labelled("He never [left X] .")])
    assert [(event.start, event.text) for event in moved.events] == [(13, "left")]
