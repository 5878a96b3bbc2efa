import json

import pytest

from step import Document, Event, Relation, StepWarning, Time
from step.document import EVENT_FIELDS


def test_to_dict_is_what_the_command_writes(net, run):
    text = "It closed last year."
    written = json.loads(run("tag", "--format", "jsonl", "--relations", given=text).stdout)
    assert net.tag(Document(text, id="stdin"), relations=True).to_dict() == written


def test_to_dict_gives_every_field_of_an_event():
    event = Event.from_columns(**{name: [name] for name in EVENT_FIELDS})
    assert Document("", events=event).to_dict()["events"] == [{name: name for name in EVENT_FIELDS}]


def test_to_dict_numbers_the_links_and_loses_no_field():
    left, came, today = Event(0, 4, "left", "A"), Event(5, 9, "came", "A"), Time(0, 1, "", "DATE")
    relations = [
        Relation(came, left, "AFTER"),
        Relation(left, today, "X"),
        Relation(came, None, "Y"),
    ]
    document = Document("", [left, came], times=[today], relations=relations, fields={"text": 1})
    with pytest.warns(StepWarning, match="input_text"):
        record = document.to_dict()
    assert [tuple(link.values()) for link in record["relations"]] == [
        ("event-event", 1, 0, "AFTER"),
        ("event-time", 0, 0, "X"),
        ("event-dct", 1, None, "Y"),
    ]
    assert (record["text"], record["input_text"]) == ("", 1)


def test_sentences_and_words_of_a_long_text_and_of_ones_own_tokens():
    long = Document("Dr. Lee left, at 5. " * 9000)
    assert (long.sentences()[-1], long.word_count()) == ((179_980, 179_999), 45_000)
    own = Document.from_tokens([["A", ".", "B"], ["C"]])
    assert (own.sentences(), own.word_count()) == ([(0, 5), (6, 7)], 3)
    assert (Document("").sentences(), Document("").word_count()) == ([], 0)
