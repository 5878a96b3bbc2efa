import json

import step
from step import Document, Event, Time
from step.studies.evaluation import of_predictions
from step.studies.time_scoring import time_counts

TEXT = "He left on 3 May 2019, for two days, in June."


def timed(*times, text=TEXT):
    starts = [text.index(words) for words, *_ in times]
    marks = [Time(at, at + len(each[0]), *each) for at, each in zip(starts, times, strict=True)]
    return Document(text, [Event(3, 7, "left", "OCCURRENCE")], times=marks)


GOLD = timed(
    ("3 May 2019", "DATE", "2019-05-03"), ("two days", "DURATION", "P2D"), ("June", "DATE", None)
)


def test_spans_types_and_values_are_counted_apart():
    ours = timed(
        ("He", "DATE", "1999"),
        ("May 2019", "DATE", "2019-05"),
        ("two days", "SET", "P2D"),
        ("June", "DATE", None),
    )
    assert {name: rows.tolist() for name, rows in time_counts([GOLD], [ours]).items()} == {
        "time_span": [[2, 4, 3]],
        "time_overlap": [[3, 4, 3]],
        "time_type": [[2, 4, 3]],
        "time_value": [[1, 4, 3]],
        "time_calendar_value": [[0, 2, 1]],
    }


def test_values_are_not_scored_against_gold_that_has_none():
    gold = timed(("June", "DATE", None))
    assert list(time_counts([gold], [GOLD])) == ["time_span", "time_overlap", "time_type"]


def test_evaluate_scores_times_only_where_the_gold_has_them(net):
    assert step.evaluate(net, [GOLD])["time_overlap"]["f1"] == 1
    assert "time_overlap" not in step.evaluate(net, [timed()])


def test_predicted_times_are_scored_in_a_text_that_is_spaced_otherwise():
    theirs = timed(("3  May 2019", "DATE", "2019-05-03"), text=TEXT.replace("3 May", "3  May"))
    assert of_predictions([theirs], [GOLD]).report()["time_span"]["right"] == 1


def test_the_command_scores_times(run, tmp_path):
    (tmp_path / "a.tml").write_text(
        '<TimeML><DCT><TIMEX3 functionInDocument="CREATION_TIME" value="2024-03-13T09:00"/></DCT>'
        '<TEXT>It <EVENT class="OCCURRENCE">sank</EVENT> on '
        '<TIMEX3 type="DATE" value="2024-03-11">Monday</TIMEX3>.</TEXT></TimeML>'
    )
    assert json.loads(run("evaluate", "a.tml", "--json").stdout)["time_value"]["f1"] == 1
    assert "time_value" in run("evaluate", "a.tml").stdout
