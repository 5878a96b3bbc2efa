"""Each `[span=value|other value]` must overlap one time, and nothing else may get a value."""

import re
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent.parent / "cases"
LINES = [
    line
    for name in ("times.txt", "times-more.txt")
    for line in (FOLDER / name).read_text("utf-8").splitlines()
    if not line.startswith("#")
]


def unmarked(line):
    text, wanted = "", []
    for place, part in enumerate(re.split(r"\[(.*?)\]", line)):
        if place % 2:
            part, _, values = part.rpartition("=")
            wanted += [(len(text), len(text) + len(part), values.split("|"))] * bool(values)
        text += part
    return text, wanted


@pytest.mark.parametrize("line", LINES)
def test_a_case_holds(times, line):
    text, wanted = unmarked(line)
    found = [time for time in times(text) if time.value]
    assert len(found) == len(wanted), found
    for time, (start, end, values) in zip(found, wanted, strict=True):
        assert time.value in values
        assert time.start < end and start < time.end


def test_the_manuals_table_of_values_is_true(root, values):
    page = (root / "docs" / "times.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| [\w ]+ \| (.*) \| (`.*`) \|$", page.split("## What is covered")[1])
    assert len(rows) == 10
    for phrases, shown in rows:
        found = [values(f"We agreed on this: {each}.") for each in phrases.split("; ")]
        assert found == [[value.strip("`")] for value in shown.split("; ")]
