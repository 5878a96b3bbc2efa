import pytest

from step import Document
from step.dates.values import days_of
from step.syntax.parser import shipped_parser
from step.text import tokenizer
from step.text.tokenizer import tokenize
from step.times.finder import TimeFinder


def read(documents, order=None):
    finder = TimeFinder(documents, order)
    found = finder.read(shipped_parser().parse(tokenize(documents)).tree)
    finder.finish()
    return found


@pytest.mark.parametrize(
    ("phrase", "kind", "value", "mod", "days"),
    [
        ("in early 2019", "DATE", "2019", "START", ("2019-01-01", "2019-12-31")),
        ("in mid-February", "DATE", "2024-02", "MID", ("2024-02-01", "2024-02-29")),
        ("last week", "DATE", "2024-W10", None, ("2024-03-04", "2024-03-10")),
        ("earlier this year", "DATE", "2024", None, ("2024-01-01", "2024-03-13")),
        ("more than two years ago", "DATE", "2022", "BEFORE", ("2022-01-01", "2022-12-31")),
        ("in the 1950s", "DATE", "195", None, ("1950-01-01", "1959-12-31")),
        ("in 44 BC", "DATE", "BC0044", None, ("-0043-01-01", "-0043-12-31")),
        ("in the winter of 1941-42", "DATE", "1941-WI", None, ("1941-12-01", "1942-02-28")),
        ("in fiscal 1990", "DATE", "1990", None, (None, None)),
        ("at 9 p.m. yesterday", "TIME", "2024-03-12T21:00", None, ("2024-03-12", "2024-03-12")),
        ("for about two hours", "DURATION", "PT2H", "APPROX", (None, None)),
        ("every Tuesday", "SET", "XXXX-WXX-2", None, (None, None)),
        ("recently", "DATE", "PAST_REF", None, (None, None)),
    ],
)
def test_a_time_has_its_type_value_mod_and_days(times, phrase, kind, value, mod, days):
    (time,) = times(f"The plant closed {phrase}.")
    assert (time.type, time.value, time.mod, (time.earliest, time.latest)) == (
        kind,
        value,
        mod,
        days,
    )


@pytest.mark.parametrize(
    "phrase",
    ["yesterday", "on Monday", "on March 3", "last year", "two years ago", "at 9 p.m.", "in '98"],
)
def test_with_no_date_of_writing_what_needs_one_is_found_but_unset(times, phrase):
    (time,) = times(f"The plant closed {phrase}.", date=None)
    assert (time.value, time.earliest, time.latest) == (None, None, None)


def test_a_narrative_needs_no_date_of_writing(values):
    text = "The siege began in May 1916. On 2 July the walls fell. The town gave in the next day."
    assert values(text, date=None) == ["1916-05", "1916-07-02", "1916-07-03"]


def test_undated_news_does_not_borrow_a_year_from_its_background(values):
    text = "Police said Monday that Smith was born in 1950. He died on March 3."
    assert values(text, date=None) == [None, "1950", None]


def test_words_quoted_in_a_history_do_not_count_from_the_day_of_writing(values):
    years = "He rose in 1961, ruled in 1962, lost in 1963 and fell in 1964. "
    assert values(years + '"We will win next year," he wrote.')[4:] == [None]


@pytest.mark.parametrize(
    ("other", "order", "value"),
    [
        ("", None, None),
        ("", "dmy", "2020-04-03"),
        ("", "mdy", "2020-03-04"),
        ("It was paid on 25/04/2020.", None, "2020-04-03"),
        ("It was paid on 04/25/2020.", "dmy", "2020-03-04"),
        ("It was paid on 25/04/2020 and 04/26/2020.", None, None),
    ],
)
def test_the_document_or_the_option_settles_the_order_of_day_and_month(other, order, value):
    assert read([Document(f"It was sent on 03/04/2020. {other}")], order)[0].time.value == value


@pytest.mark.parametrize(
    ("phrase", "ends"),
    [
        ("from 1919 to 1924", ["1924", None]),
        ("between March and May 2019", ["May 2019", None]),
        ("on May 5-7, 2019", ["7, 2019", None]),
        ("in 1919 and 1924", [None, None]),
    ],
)
def test_the_start_of_a_range_knows_its_end(phrase, ends):
    found = read([Document(f"It rained {phrase}.")])
    assert [each.range_end and each.range_end.text for each in found] == ends


def test_the_documents_of_a_batch_do_not_anchor_each_other():
    texts = ["It began on 15/01/2019", "", "It ended the next day, or on 03/02/2020."]
    documents = list(map(Document, texts))
    found = read(documents)
    assert [(each.document, each.first, each.stop) for each in found[:2]] == [(0, 3, 4), (2, 6, 9)]
    assert [[t.value for t in each.times] for each in documents] == [["2019-01-15"], [], [None] * 2]


def test_a_story_goes_on_from_one_passage_to_the_next(values, monkeypatch):
    monkeypatch.setattr(tokenizer, "BATCH_CHARACTERS", 200)
    text = "It began on 3 May 2019. " + "The men dug. " * 60 + "On 9 May it ended."
    assert values(text) == ["2019-05-03", "2019-05-09"]


def test_offsets_point_into_the_text_as_it_was_typed(times):
    found = times("The \ufb01ght lasted 19\u200b14-19\u200b18.")
    assert [time.text for time in found] == ["19\u200b14", "19\u200b18"]


@pytest.mark.parametrize("value", [None, "", "P2D", "PAST_REF", "XXXX-WXX-2", "2021-02-30", "0000"])
def test_a_value_that_names_no_period_has_no_days(value):
    assert days_of(value) == (None, None)
