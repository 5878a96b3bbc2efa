from pathlib import Path

import pytest

import cases

FOLDER = Path(__file__).with_name("cases")


@pytest.mark.parametrize("line", cases.lines(FOLDER / "events.txt"))
def test_a_case_holds(net, line):
    assert cases.faults(net, line) == []


def test_nine_in_ten_fresh_sentences_hold(net):
    lines = cases.lines(FOLDER / "fresh.txt")
    assert len(lines) == 60
    assert sum(not cases.faults(net, line) for line in lines) >= 54
