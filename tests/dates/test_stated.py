import datetime
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from step import StepError
from step.dates.stated import DATE_ORDERS, parse_date


@pytest.mark.parametrize(
    "given",
    [
        "2024-03-25",
        "2024-03-25T10:00:00Z",
        "2024/03/25",
        20240325,
        "25/03/2024",
        "3/25/2024",
        "March 25, 2024",
        "Monday, the twenty-fifth of March 2024",
        "9:05 PM - 25 Mar 2024",
        "Mon Mar 25 21:05:07 +0000 2024",
        "25/Mar/2024:21:05:07 +0000",
        "Mon Mar 25 21:05:07 WAT 2024",
        "25 03 2024",
        "2024, March 25",
        "25\xa0March\xa02024",
        datetime.date(2024, 3, 25),
        datetime.datetime(2024, 3, 25, 9),
    ],
)
def test_a_date_with_one_reading(given):
    assert parse_date(given) == "2024-03-25"


@pytest.mark.parametrize(
    "given",
    [
        "01/02/2024",
        "March 2024",
        "Monday",
        "2024-13-45",
        "",
        45376,
        "240325 21:05",
        "yesterday",
        "25 March",
        "before 25 March 2024",
        "24-25 March 2024",
        "30 February 2024",
        "15 March 44 BC",
        "12 articles March 2024",
    ],
)
def test_any_other_is_refused(given):
    with pytest.raises(StepError, match="YYYY-MM-DD"):
        parse_date(given)


@pytest.mark.parametrize("given", [1711360800, "1711360800000", 1711360800.5, "25-Mar-24"])
def test_epoch_times_and_a_spreadsheets_dates(given):
    assert parse_date(given) == "2024-03-25"


def test_an_order_chooses_only_between_possible_readings():
    assert [parse_date("01/02/2024", order) for order in DATE_ORDERS] == [
        "2024-02-01",
        "2024-01-02",
    ]
    assert parse_date("25/03/2024", "mdy") == "2024-03-25"
    with pytest.raises(StepError, match="more than one day"):
        parse_date("25/03/24")
    with pytest.raises(StepError, match="more than one day"):
        parse_date("240301", "dmy")


PARTS = (
    "0 5 13 24 31 2024 9999 10:30 - / . , T March Friday BC days after the last \u0663 x".split()
)


@given(st.lists(st.sampled_from([*PARTS, " ", " ", " "]), max_size=12).map("".join))
def test_any_value_is_refused_or_gives_a_day_that_reads_back(text):
    day = None
    with suppress(StepError):
        day = parse_date(text, "dmy")
    assert day is None or datetime.date.fromisoformat(day).isoformat() == parse_date(day)
