import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import step
from step import Document, StepError
from step.learn.trees import best_trees
from step.syntax.openers import openers
from step.syntax.parser import shipped_parser
from step.syntax.tree import NONE
from step.text.tokenizer import tokenize

WORDS = st.sampled_from(
    'the who said not and , . to leave left if May 1990 7 ) - ( " : by of'.split()
)


def parse(*texts):
    return shipped_parser().parse(tokenize(list(map(Document, texts)))).tree


def reaches_a_root(heads, token, is_root):
    for _ in heads:
        if is_root(token):
            return True
        token = heads[token]
    return False


@pytest.mark.parametrize(
    "mark",
    ["7.", "(12)", "b)", "(iv)", "I.", "3.2", "\u2022", "- 1990:", "2020-05-02 09:14 [ERROR]"],
)
def test_an_opener_changes_nothing_else_in_the_tree(mark):
    text = "On or about May 2, 2020, the navy seized two trawlers."
    plain, marked = parse(text), parse(f"{mark} {text}")
    extra = len(marked.words) - len(plain.words)
    assert [max(head - extra, NONE) for head in marked.heads[extra:]] == plain.heads
    assert marked.relations[extra:] == plain.relations
    assert marked.heads.count(NONE) == plain.heads.count(NONE)


@pytest.mark.parametrize(
    "text",
    [
        "3.2 million people fled.",
        "2020 - 2021 was a hard year.",
        "Monday - Friday we worked.",
        "May 2020 Olympics tickets sold out.",
        "I left.",
        "May 2, 2020:",
    ],
)
def test_the_start_of_a_sentence_is_no_opener(text):
    assert list(openers(tokenize([Document(text)]))) == []


def test_a_plain_sentence_gets_its_tree():
    tree = parse("The navy seized two trawlers.")
    assert tree.heads[:-1] == [1, 2, NONE, 4, 2, 2]
    assert tree.relations[:-1] == ["det", "nsubj", "root", "nummod", "obj", "punct"]
    assert tree.lemmas[:-1] == ["the", "navy", "seize", "two", "trawler", "."]


@given(st.lists(WORDS | st.text(max_size=4), max_size=300).map(" ".join))
def test_any_text_gives_one_tree_a_sentence(text):
    tree = parse(text)
    sentence_of, heads = tree.tokens.sentence_of.tolist()[: len(tree.tokens)], tree.heads[:-1]
    roots = [token for token, head in enumerate(heads) if head == NONE]
    assert [sentence_of[root] for root in roots] == sorted(set(sentence_of))
    assert all(sentence_of[h] == sentence_of[t] for t, h in enumerate(heads) if h != NONE)
    assert all(reaches_a_root(heads, t, lambda n: heads[n] == NONE) for t in range(len(heads)))


@given(st.integers(0, 10_000), st.integers(1, 12))
def test_any_scores_give_a_tree(seed, length):
    scores = np.random.default_rng(seed).normal(size=(1, length, length)).astype(np.float32)
    (heads,) = best_trees(scores, np.array([length])).tolist()
    assert sum(head == token for token, head in enumerate(heads)) == 1
    assert all(reaches_a_root(heads, t, lambda n: heads[n] == n) for t in range(length))


def test_a_sentence_is_parsed_alike_in_any_batch():
    short = "Police raided the club."
    alone, among = (
        parse(short),
        parse(short, "The man who found the wreck spoke on the radio today."),
    )
    assert (among.heads[:5], among.relations[:5]) == (alone.heads[:5], alone.relations[:5])


@pytest.mark.parametrize("name", ["parser", "links"])
def test_a_part_of_the_reading_is_not_taken_for_a_tagger(name):
    with pytest.raises(StepError, match="finds no events"):
        step.load(name)
