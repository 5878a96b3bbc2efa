import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cases
from step import Phrase, StepError
from step.document import STATUSES

CASES = """\
He did not fail to [answer] the letter.	status=ACTUAL
He did not manage to [escape].	status=NEGATED
She will fail to [win] the seat.	status=NEGATED
He may have managed to [escape].	status=UNCERTAIN
The firm hopes to [buy] a mill.	status=UNCERTAIN subject=The firm object=a mill
If he had known, he would have [left].	status=NEGATED
He allegedly stole the car and [killed] the driver.	status=UNCERTAIN
He was reportedly beaten and [robbed].	status=UNCERTAIN
She was allegedly caught [stealing] bananas.	status=UNCERTAIN
He allegedly paid a man to [burn] the shop.	status=UNCERTAIN
He is accused of firing a gun, [killing] two men.	status=UNCERTAIN
The suit alleges that he used a lens to [capture] images.	status=UNCERTAIN
He fired a gun, [killing] two men.	status=ACTUAL
He allegedly stole the car and was [arrested] on Monday.	status=ACTUAL
He allegedly stole the car but [denies] it.	status=ACTUAL
Please [send] the report.	status=UNCERTAIN
She did not [leave] until the war ended.	status=ACTUAL
Police said that the driver had [fled].	status=ACTUAL speaker=Police subject=the driver
"The mill [closed]," said the mayor.	speaker=the mayor
"The mill closed," [said] the mayor.	subject=the mayor object=
According to the report, the valve [failed].	speaker=the report
He did not say that the mill had [closed].	status=UNCERTAIN speaker=
The explosion [took] place at noon.	lemma=take place object=
She was nearly killed in an [explosion].	status=ACTUAL
The team rolled back the deploy and [restored] service.	object=service
The mayor, who is 60, [resigned].	subject=The mayor
The letter that she [wrote] was lost.	subject=she object=The letter
The men were arrested and [charged].	subject= object=The men
Guards prevented the men from [leaving].	subject=the men"""
WORDS = """he said that not failed to if and or who , . " ? left leave plans denied the merger of by
    no was would have nearly according on Monday after"""


@pytest.mark.parametrize("line", CASES.splitlines())
def test_a_reading_holds(net, line):
    assert cases.faults(net, line) == []


def test_a_governed_event_is_subordinated(net):
    document = net.tag("Officials said that he failed to pay.", relations=True)
    assert [(r.source.text, r.label, r.target.text) for r in document.subordinations] == [
        ("said", "EVIDENTIAL", "failed"),
        ("failed", "COUNTER_FACTIVE", "pay"),
    ]


@given(st.lists(st.sampled_from(WORDS.split()), max_size=260).map(" ".join))
def test_any_words_are_read_and_keep_their_plain_tags(net, text):
    document = net.tag(text, relations=True, date="2024-03-13")
    for event, plain in zip(document.events, net.tag(text).events, strict=True):
        assert event.status in STATUSES
        assert (event.start, event.tense, event.polarity) == (
            plain.start,
            plain.tense,
            plain.polarity,
        )
        assert (plain.lemma, plain.status, plain.subject, plain.when) == (None,) * 4
        for phrase in filter(None, (event.subject, event.object, event.speaker)):
            assert phrase == Phrase(phrase.start, phrase.end, text[phrase.start : phrase.end])


def test_plain_tagging_loads_none_of_it():
    code = "import step, sys; step.load().tag('He left.'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "step.tagger" in loaded
    assert not {"step.syntax", "step.times", "step.relations", "step.timelines"} & set(loaded)


def test_a_text_too_long_to_read_is_refused(net):
    with pytest.raises(StepError, match="8,388,608 characters at most"):
        net.tag(" " * ((8 << 20) + 1), relations=True)
