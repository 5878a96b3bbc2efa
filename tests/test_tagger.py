import datetime
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import step
from step import StepError

TEXT = "Shareholders approved the merger, the company said."
WORDS = st.sampled_from(
    [" said ", " was killed", " to ", "n't ", ". ", "\n", "ﬁred", "😀", "\ud83d"]
)
ANY_TEXT = st.lists(st.text(max_size=8) | WORDS, max_size=20).map("".join)


def found(document):
    return [(event.start, event.end, event.label, event.tense) for event in document.events]


def test_a_known_sentence(tagger):
    events = tagger.tag(TEXT).events
    assert [event.text for event in events] == ["approved", "merger", "said"]
    assert [event.label for event in events[1:]] == ["OCCURRENCE", "REPORTING"]
    assert all(0.5 <= event.score <= 1 for event in events)


def test_the_default_is_the_network_and_the_svm_has_a_kernel(net, svm):
    assert net.card.kind == "net"
    assert svm.card.settings["degree"] >= 2
    assert "research only" in svm.card.terms


CLASS_FLIPS = pytest.mark.xfail(strict=True, reason='"Approved" is I_ACTION in title case')


@pytest.mark.parametrize("case", [str.upper, str.lower, pytest.param(str.title, marks=CLASS_FLIPS)])
def test_the_network_is_blind_to_case(net, case):
    assert found(net.tag(case(TEXT))) == found(net.tag(TEXT))


def test_title_case_changes_no_span_or_tense(net):
    plain, recased = (net.tag(each).events for each in (TEXT, TEXT.title()))
    assert [(e.start, e.end, e.tense) for e in recased] == [
        (e.start, e.end, e.tense) for e in plain
    ]


@pytest.mark.parametrize("case", [str.upper, str.lower, str.title])
def test_the_network_is_all_but_blind_to_case(net, documents, case):
    text = "\n\n".join(document.text for document in documents)
    plain, recased = (set(found(net.tag(each))) for each in (text, case(text)))
    assert len(plain & recased) > 0.95 * max(len(plain), len(recased), 100)


@given(text=ANY_TEXT)
def test_any_string_gives_ordered_events_whose_offsets_match(tagger, text):
    document = tagger.tag(text, min_score=0.02)
    assert document.text == text
    assert all(text[e.start : e.end] == e.text != "" for e in document.events)
    assert all(one.end <= other.start for one, other in pairwise(document.events))


def test_events_do_not_depend_on_the_batch_or_on_what_came_before(tagger, documents):
    texts = [document.text for document in documents]
    together = list(step.load(tagger.card.kind).tag_many(["", *texts[::-1], " "]))[-2:0:-1]
    for text, batched in zip(texts, together, strict=True):
        alone = tagger.tag(text)
        assert found(alone) == found(batched)
        scores = [event.score for event in batched.events]
        assert [event.score for event in alone.events] == pytest.approx(scores, abs=1e-3)


def test_a_long_document_is_tagged_whole(tagger):
    events = tagger.tag((TEXT + " ") * 6000).events
    assert len(events) == 18_000
    assert events[-1].end == (len(TEXT) + 1) * 6000 - 2


def test_min_score_trades_in_both_directions(tagger, documents):
    text = "\n\n".join(document.text for document in documents)
    loose, usual, strict = (tagger.tag(text, min_score=p).events for p in (0.1, None, 0.9))
    assert len(loose) > len(usual) > len(strict)
    assert min(event.score for event in strict) >= 0.9
    assert 0.1 <= min(event.score for event in loose) < 0.5


def test_tag_many_is_lazy_and_in_order(net):
    endless = (f"He left {n} times." for n in count())
    assert [d.text for d in islice(net.tag_many(endless), 2)] == [
        "He left 0 times.",
        "He left 1 times.",
    ]


def test_a_given_document_is_not_changed(net):
    given = step.Document("He left.", id=7, fields={"a": 1})
    tagged = net.tag(given)
    assert (given.events, tagged.id, tagged.fields) == ([], 7, {"a": 1})
    assert tagged.events[0].text == "left"


def test_the_callers_own_tokens(tagger):
    labels = tagger.tag_tokens([["He", "left"], [], ["New York", "", "-LRB-"]])
    assert labels == [["O", "B-OCCURRENCE"], [], ["O", "O", "O"]]
    assert tagger.tag_tokens([]) == []
    assert tagger.tag_tokens([["He", "left"]] * 20_000)[-1] == labels[0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda tagger: tagger.tag_many("one text"), "use tag"),
        (lambda tagger: tagger.tag(b"bytes"), "must be a str"),
        (lambda tagger: list(tagger.tag_many(["a", None])), "NoneType"),
        (lambda tagger: tagger.tag_tokens(["He", "left"]), "sentences of str"),
        (lambda tagger: tagger.tag("a", min_score=2), "between 0 and 1"),
        (lambda tagger: tagger.tag("a", date="soon"), "YYYY-MM-DD"),
        (lambda tagger: step.load("relations"), "temporal relations"),
    ],
)
def test_mistakes_raise_step_error(net, call, message):
    with pytest.raises(StepError, match=message):
        call(net)


def test_threads_can_share_a_tagger(tagger, documents):
    texts = [f"{document.text} Word{n} fell." for n in range(4) for document in documents]
    with ThreadPoolExecutor(6) as pool:
        threaded = list(pool.map(step.load(tagger.card.kind).tag, texts))
    assert list(map(found, threaded)) == list(map(found, tagger.tag_many(texts)))


def test_a_tagger_can_be_sent_to_a_worker(net, trained):
    assert len(pickle.dumps(net)) < 200
    for each in (net, trained):
        assert pickle.loads(pickle.dumps(each)).tag(TEXT) == each.tag(TEXT)


def test_tagging_imports_nothing_that_it_does_not_need():
    code = "import step, sys; step.load().tag('He left.'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"sklearn", "scipy", "nltk", "joblib", "torch", "dateutil", "step.relations"}
    assert not heavy.intersection(modules)


def test_a_documents_date_is_the_day_that_was_used(net):
    for date in (datetime.date(2024, 3, 1), "2024-03-01T09:00", "1 March 2024"):
        assert net.tag(step.Document("", date=date), relations=True).date == "2024-03-01"
    assert net.tag("", date="01/03/2024", date_order="dmy").date == "2024-03-01"
    with pytest.warns(step.StepWarning, match="d is tagged undated: '2024-03'"):
        assert net.tag(step.Document("", id="d", date="2024-03"), relations=True).date is None


def test_relations_may_name_a_model_file(net, documents, tmp_path):
    step.train(documents, task="event-dct").save(tmp_path / "links.step")
    document = net.tag("It closed last year.", relations=str(tmp_path / "links.step"))
    assert [relation.task for relation in document.relations] == ["event-dct"]
    with pytest.raises(StepError, match="no model nowhere"):
        net.tag("It closed.", relations="nowhere")


def test_ones_own_events_are_kept_and_described(tagger, labelled):
    given = labelled("He said that the jet did not [take off FLIGHT] in the [fog WEATHER].")
    given.events[1].polarity = "NEG"
    events = tagger.tag(given, keep_events=True).events
    assert [(e.text, e.label, e.tense, e.polarity) for e in events] == [
        ("take off", "FLIGHT", "PAST", "NEG"),
        ("fog", "WEATHER", "NONE", "NEG"),
    ]
    assert given.events[0].tense is None
