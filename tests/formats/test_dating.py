import datetime
import json

import pytest

from step import StepWarning
from step.formats import source

OWN = {
    "a.jsonl": '{"text": "a", "date": "March 4, 2024"}',
    "b.jsonl": '{"text": "a", "date": 1709553600000}',
    "a.csv": "Date,text\n4-Mar-24,a\n",
    "a.eml": "Date: Mon, 4 Mar 2024 23:59:00 -0500\n\na",
    "a.md": "---\ndate: 2024-03-04\n---\na",
    "b.md": "+++\ndate = 2024-03-04T10:00:00Z\n+++\na",
    "a.html": '<meta property="article:published_time" content="2024-03-04T10:00Z"><p>a</p>',
    "b.html": '<script type="application/ld+json">{"dateModified": "2025-01-01", '
    '"datePublished": "2024-03-04"}</script><p>a</p>',
    "c.html": '<article><h1>a</h1><time datetime="2024-03-04">Monday</time><p>b</p></article>',
    "a.tml": '<TimeML><DCT><TIMEX3 value="2024-03-04" functionInDocument="CREATION_TIME"/></DCT>'
    "<TEXT>a</TEXT></TimeML>",
}


@pytest.mark.parametrize("name", OWN)
def test_a_documents_own_date_comes_first(read, name):
    (document,) = read(f"2001-01-01 {name}", OWN[name], date="1999-01-01")
    assert document.date == "2024-03-04"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("minutes_2024-03-04_v2.txt", "2024-03-04"),
        ("20240304.txt", "2024-03-04"),
        ("note 4 March 2024.txt", "2024-03-04"),
        ("25.03.2024.txt", "2024-03-25"),
        ("03-04-2024.txt", "1999-01-01"),
        ("budget 2024.txt", "1999-01-01"),
        ("240304.txt", "1999-01-01"),
        ("2024-03-04 to 2024-03-08.txt", "1999-01-01"),
    ],
)
def test_then_a_full_date_in_the_name_and_then_the_callers(read, name, expected):
    assert read(name, "a", date=datetime.date(1999, 1, 1))[0].date == expected


def test_a_files_own_age_dates_nothing(read):
    assert read("a.txt", "a")[0].date is None


def test_the_named_field_comes_before_the_one_called_date(read):
    content = "date,sent,text\n2020-01-01,2024-03-04,a\n2020-01-01,,b\n"
    dates = [each.date for each in read("a.csv", content, date_field="sent")]
    assert dates == ["2024-03-04", "2020-01-01"]


def test_a_row_far_down_settles_the_order_of_the_first(read, monkeypatch):
    monkeypatch.setattr(source, "BLOCK_SIZE", 64)
    monkeypatch.setattr("step.formats.registry.BLOCK_SIZE", 64)
    dates = ["03/04/2024"] * 20 + ["25/04/2024"]
    content = "".join(json.dumps({"text": "a", "date": date}) + "\n" for date in dates)
    assert read("a.jsonl", content)[0].date == "2024-04-03"


def test_the_order_may_be_given(read):
    assert read("a.csv", "date,text\n03/04/2024,a\n", date_order="mdy")[0].date == "2024-03-04"


@pytest.mark.parametrize(
    ("date", "message"),
    [
        ("03/04/2024", "could mean more than one day.*--date-order"),
        ("240301", "could mean more than one day"),
        ("soon", "is not a full date"),
    ],
)
def test_a_row_with_a_bad_date_is_kept_undated(read, date, message):
    with pytest.warns(StepWarning, match=rf"a\.csv:2: '{date}' {message}.*tagged undated"):
        (document,) = read("a.csv", f"date,text\n{date},a\n", date="1999-01-01")
    assert (document.text, document.date) == ("a", None)
