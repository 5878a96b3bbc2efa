import pytest

from step import Document
from step.dates.chart import Grammar, Rule
from step.dates.grammar import CHAPTERS, GRAMMAR, RULES
from step.dates.grammar.numbers import figures
from step.dates.grammar.ranges import JOINTS
from step.dates.pieces import pieces_of
from step.text.tokenizer import tokenize
from step.times.doubts import IS_TIME


def test_every_rule_reads_its_own_example():
    unread = []
    for rule in RULES:
        words = tokenize([Document(rule.example)]).words()
        pieces = [piece.symbols for word in words for piece in pieces_of(word.lower())]
        if (rule.category, len(pieces)) not in [edge[:2] for edge in GRAMMAR.chart(pieces)[0]]:
            unread.append(rule.example)
    assert unread == []


def test_every_mark_has_its_test_and_every_test_its_mark():
    assert {rule.mark for rule in RULES} - {"", *JOINTS} == set(IS_TIME)


def test_every_category_in_a_pattern_can_be_built():
    numbers = ["7", "07", "800", "1998", "20190412", "9.30", "33.5", "4th", "1990s"]
    built = {rule.category for rule in RULES} | {name for n in numbers for name, _ in figures(n)}
    built |= {name for chapter in CHAPTERS for name in chapter.words}
    assert {symbol for symbol in GRAMMAR.symbols if symbol.isupper()} <= built


@pytest.fixture
def sums():
    rules = [
        Rule("SUM", "N", lambda number: number, "1"),
        Rule("SUM", "SUM and|plus? N", lambda a, b: a + b if b < 9 else None, "1 and 2", "added"),
    ]
    return Grammar(rules, goals=["SUM"])


def totals(grammar, text, refused=()):
    words = [((("N", int(w)),) if w.isdigit() else ((w, w),)) for w in text.split()]
    return [edge[2] for edge in grammar.chart(words, refused)[0] if edge[0] == "SUM"]


def test_a_chart_holds_every_phrase_of_choices_options_and_recursion(sums):
    assert totals(sums, "1 and 2 3 plus 4") == [1, 3, 6, 10]


def test_a_rule_may_refuse_its_parts(sums):
    assert totals(sums, "1 and 2 and 9") == [1, 3]


def test_a_refused_mark_takes_away_all_that_needs_it(sums):
    assert totals(sums, "1 2 3 4", refused=[("added", 0, 3)]) == [1, 3]
