import cProfile
import datetime
import re

import pytest
from dateutil.relativedelta import relativedelta
from hypothesis import given
from hypothesis import strategies as st

from step import Document
from step.dates import phrases
from step.dates.grammar import LEXICON
from step.dates.values import day_number, days_of, iso_day
from step.syntax.parser import shipped_parser
from step.text.tokenizer import tokenize
from step.times.finder import TimeFinder

DAYS = st.dates(datetime.date(1000, 1, 1), datetime.date(2199, 12, 31))
RECENT = st.dates(datetime.date(1950, 1, 1), datetime.date(2090, 12, 31))
SPELLINGS = re.split(
    r"\s*\|\s*",
    """{d} {B} {Y} | {d:02} {b} {Y} | {d} {b}. {Y} | {d} {B}, {Y} | {nth} {B} {Y}
    | the {nth} of {B} {Y} | the {nth} day of {B}, {Y} | {B} {d}, {Y} | {b}. {d}, {Y}
    | {B} {nth}, {Y} | {B} the {nth}, {Y} | {b} {d} {Y} | {A}, {B} {d}, {Y} | {a} {b} {d}, {Y}
    | {a}, {d:02} {b} {Y} | {A} {d} {B} {Y} | {d:02}-{b}-{Y} | {d:02}{b}{Y} | {d}/{b}/{Y}
    | {b}-{d:02}-{Y} | {Y}-{b}-{d:02} | {Y} {B} {d} | {Y}-{m:02}-{d:02} | {Y}/{m:02}/{d:02}
    | {Y}.{m:02}.{d:02} | {Y}{m:02}{d:02} | {Y}-{m}-{d} | {G}-W{V:02}-{u}""",
)
FIGURES = {
    "dmy": ["{d}/{m}/{Y}", "{d:02}.{m:02}.{Y}", "{d:02}-{m:02}-{Y}"],
    "mdy": ["{m}/{d}/{Y}", "{m:02}/{d:02}/{Y}", "{m:02}-{d:02}-{Y}"],
}
NUMBERS = "0 1 2 07 12 13 29 31 60 99 800 1914 2020 9999 0630 20190412 2.5 9.30 4th 0th 1990s 1,000"
PIECES = st.sampled_from([*sorted(LEXICON), *NUMBERS.split() * 10, *"-/,:." * 10])


def spell(day, spelling):
    ending = "th" if 10 < day.day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
    names = {letter: day.strftime(f"%{letter}") for letter in "AaBb"}
    week = dict(zip("GVu", day.isocalendar(), strict=True))
    numbers = {"Y": day.year, "m": day.month, "d": day.day, "nth": f"{day.day}{ending}"}
    return spelling.format(**names, **week, **numbers).replace("May.", "May")


def parsed(documents):
    return shipped_parser().parse(tokenize(documents)).tree


def found_in(texts, date=None, order=None):
    documents = [Document(text, date=date) for text in texts]
    finder = TimeFinder(documents, order)
    finder.read(parsed(documents))
    finder.finish()
    return [each.times for each in documents]


@given(DAYS, st.sampled_from([str, str.upper, str.lower]))
def test_a_date_in_any_spelling_comes_back_as_itself(day, case):
    written = [case(spell(day, spelling)) for spelling in SPELLINGS]
    found = found_in([f"The plant closed on {each} after a fire." for each in written])
    got = [[(t.text, t.value, t.earliest, t.latest) for t in times] for times in found]
    assert got == [[(each, *[day.isoformat()] * 3)] for each in written]


@given(DAYS, st.sampled_from(sorted(FIGURES)))
def test_a_date_in_figures_comes_back_in_the_order_given(day, order):
    found = found_in([f"It closed on {spell(day, each)}." for each in FIGURES[order]], order=order)
    assert [[time.value for time in times] for times in found] == [[day.isoformat()]] * 3


@given(DAYS, st.times())
def test_a_timestamp_comes_back_as_itself(day, clock):
    stamp = datetime.datetime.combine(day, clock.replace(microsecond=0, fold=0))
    forms = ["%Y-%m-%dT%H:%M:%SZ", "%Y-%m-%d %H:%M:%S", "%B %d, %Y at %I:%M:%S %p"]
    forms += ["%a, %d %b %Y %H:%M:%S +0100", "%a %b %d %H:%M:%S %Y", "%Y-%m-%dT%H:%M:%S.123-05:00"]
    found = found_in([f"It crashed at {stamp.strftime(form)} again." for form in forms])
    assert [[time.value for time in times] for times in found] == [[stamp.isoformat()]] * len(forms)


@given(RECENT, st.integers(2, 400), st.sampled_from(["days", "weeks", "months"]))
def test_an_offset_from_a_date_agrees_with_dateutil(day, count, unit):
    texts = [f"It fell {count} {unit} {side} {day:%d %B %Y}." for side in ("before", "after")]
    expected = [[str(day + relativedelta(**{unit: sign * count}))] for sign in (-1, 1)]
    assert [[time.value for time in times] for times in found_in(texts)] == expected


@given(st.lists(st.tuples(PIECES, st.sampled_from([" ", " ", " ", "", "-"])), max_size=40))
def test_no_row_of_known_words_breaks_the_finder(parts):
    check_sound("".join(piece + gap for piece, gap in parts))


@given(st.text(max_size=80))
def test_no_string_breaks_the_finder(text):
    check_sound(f"{text} 5 May{text}")


def check_sound(text):
    for date in (None, "2024-03-13", "0001-01-01", "9999-12-31"):
        reach = 0
        for time in found_in([text], date)[0]:
            assert reach <= time.start < time.end and text[time.start : time.end] == time.text
            assert time.type in ("DATE", "TIME", "DURATION", "SET")
            assert not time.earliest or day_number(time.earliest) <= day_number(time.latest)
            reach = time.end


@given(st.integers(-3_000_000, 3_000_000))
def test_a_day_number_survives_its_iso_form(number):
    assert day_number(iso_day(number)) == number


@given(DAYS)
def test_a_week_runs_from_monday_to_sunday(day):
    year, week, _ = day.isocalendar()
    ends = [datetime.date.fromisocalendar(year, week, weekday).isoformat() for weekday in (1, 7)]
    assert list(days_of(f"{year}-W{week:02}")) == ends


@pytest.mark.parametrize(
    "unit", "1 |1-|1/|May |May 5, |the day after |two days and |Monday to |a second ".split("|")
)
def test_the_work_grows_in_step_with_the_text(unit):
    def calls(size):
        documents = [Document(unit * (size // len(unit)) + "1998", date="2024-03-13")]
        tree, finder, profile = parsed(documents), TimeFinder(documents), cProfile.Profile()
        phrases._read.cache_clear()
        profile.runcall(lambda: (finder.read(tree), finder.finish()))
        return sum(entry.callcount for entry in profile.getstats())

    assert calls(2400) < 5 * calls(600)


def test_no_count_is_too_large():
    check_sound("9" * 48 + " billion" * 29 + " years ago, or " + "9" * 48 + " BC")
