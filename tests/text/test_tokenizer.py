import textwrap
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from step import Document
from step.text import cuts, tokenizer, vocabulary
from step.text.sentences import MAX_TOKENS
from step.text.tokenizer import Tokenizer, batches, tokenize
from step.text.words import TOKEN

PROSE = (
    "Mr. O'Neil didn't sign the firm's long-awaited offer. \"It failed,\" he said in the café. "
    "The U.S. office closed... Nobody minded."
)


def sentences(text):
    tokens = tokenize([Document(text)])
    words = tokens.words()
    return [" ".join(words[first:stop]) for first, stop in pairwise(tokens.sentences)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He can't, won't and cannot.", ["He ca n't , wo n't and can not ."]),
        ("She's at O'Neil's; we'll go", ["She 's at O'Neil 's ; we 'll go"]),
        ("A well-known buy-out—at last", ["A well-known buy-out -- at last"]),
        ("It cost $3,500.50 (5%) at 10:30.", ["It cost $ 3,500.50 ( 5 % ) at 10:30 ."]),
        ("See https://a.org/b?c=1. Or a@b.com.", ["See https://a.org/b?c=1 .", "Or a@b.com ."]),
        ("Dr. Lee of Acme Corp. left. J. K. Fox", ["Dr. Lee of Acme Corp. left .", "J. K. Fox"]),
        ("It is in the U.S. The U.S. Army", ["It is in the U.S.", "The U.S. Army"]),
        ("“Why?” he asked. “Go.” She went.", ['" Why ? " he asked .', '" Go . "', "She went ."]),
        ("No. 1 won. He said no. She left.", ["No . 1 won .", "He said no .", "She left ."]),
        ("it fell. it rose. IT FELL. IT ROSE", ["it fell .", "it rose .", "IT FELL .", "IT ROSE"]),
        ("A title\n \nIt was\nwrapped.", ["A title", "It was wrapped ."]),
        ("He left. Stop", ["He left .", "Stop"]),
        (" \n", []),
    ],
)
def test_words_and_sentences(text, expected):
    assert sentences(text) == expected


@pytest.mark.parametrize(
    "change",
    [
        lambda text: textwrap.fill(text, 44),
        lambda text: textwrap.fill(text, 44).replace("\n", "\r\n"),
        lambda text: textwrap.fill(text, 20).replace("\n", "\r"),
        lambda text: text.replace("'", "’").replace(' "', " “").replace('"', "”"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("ffi", "ﬃ").replace("fi", "ﬁ").replace("...", "…"),
        lambda text: "\ufeff" + text.replace("ai", "a\u00adi").replace("si", "s\u200bi"),
        lambda text: text.replace("-", "\u2011"),
    ],
)
def test_typography_changes_nothing(change):
    assert sentences(change(PROSE)) == sentences(PROSE)


@pytest.mark.parametrize("marked", ["**not**", "_not_", "*did not*", "**_not_**", "_did\r\nnot_"])
def test_emphasis_is_not_seen(marked):
    plain = marked.strip("*_")
    assert sentences(f"He {marked}, alas, go.") == sentences(f"He {plain}, alas, go.")


def test_other_stars_are():
    assert " ".join(sentences("Take 2 * 3 and *.md, a note*")).count("*") == 3


def test_offsets_point_into_the_text_as_given():
    text = "\ufeff😀 The ﬁrm\u200b cafe\u0301 re-\r\nop\u00adened."
    tokens = tokenize([Document("First."), Document(text)])
    spans = list(zip(tokens.starts, tokens.ends, strict=True))[2:]
    expected = ["😀", "The", "ﬁrm", "cafe\u0301", "re-\r\nop\u00adened", "."]
    assert [text[start:end] for start, end in spans] == expected
    assert tokens.documents.tolist() == [0, 2, 8]


@given(st.lists(st.text(st.characters() | st.sampled_from(" \n.'-an"), max_size=40), max_size=4))
def test_tokens_are_ordered_and_blind_to_their_batch(texts):
    together = tokenize([Document(text) for text in texts])
    for text, (low, high) in zip(texts, pairwise(together.documents), strict=True):
        alone = tokenize([Document(text)])
        assert together.words()[low:high] == alone.words()
        assert together.starts[low:high].tolist() == alone.starts.tolist()
        assert (alone.starts[1:] >= alone.ends[:-1]).all()
        assert (alone.ends <= len(text)).all()
        inside = together.sentences[(low <= together.sentences) & (together.sentences <= high)]
        assert (inside - low).tolist() == alone.sentences.tolist()


def test_text_without_punctuation_is_cut_into_sentences():
    assert tokenize([Document("go " * 600)]).sentences.tolist() == [0, MAX_TOKENS, 500, 600]


@pytest.mark.parametrize("text", [(PROSE + " ") * 60, "go " * 3000, "a" + " " * 5000 + "b"])
def test_passages_of_a_long_document_equal_the_whole(monkeypatch, text):
    monkeypatch.setattr(tokenizer, "BATCH_CHARACTERS", 997)
    whole, passages = tokenize([Document(text)]), list(Tokenizer().passages([Document(text)]))
    firsts = [start for part in passages for start in part.starts[part.sentences[:-1]]]
    assert [end for part in passages for end in part.ends] == whole.ends.tolist()
    assert firsts == whole.starts[whole.sentences[:-1]].tolist()


def test_a_long_document_is_a_batch_alone():
    sizes = [5, 5, tokenizer.BATCH_CHARACTERS + 1, 5]
    assert list(map(len, batches(Document("a" * size) for size in sizes))) == [2, 1, 1]


def test_the_cache_of_word_types_is_bounded(monkeypatch):
    monkeypatch.setattr(vocabulary, "_MAX_TYPES", 20)
    stream = Tokenizer()
    parts = [next(stream.passages([Document(f"w{n}a w{n}b")])) for n in range(100)]
    assert max(len(part.vocabulary.words) for part in parts) < 25
    assert parts[3].words() == ["w3a", "w3b"]


def test_a_window_stops_at_the_sentence_edge():
    window = tokenize([Document("He left. Go")]).window([-1, 1])
    assert window.tolist() == [[-1, 1], [0, 2], [1, -1], [-1, -1]]


def test_chunks_that_look_alike_to_the_cache_keep_their_own_tokens():
    words = ["a?", "a\u20ac", "a\u00a3", "a", "a\0", "x" * 15, "x" * 16, "x" * 16 + "y", "x" * 17]
    stream, text = Tokenizer(), " ".join(words)
    for _ in range(2):
        tokens = next(stream.passages([Document(text)]))
        assert tokens.words() == TOKEN.findall(text)


def test_chunks_that_share_a_slot_keep_their_own_tokens(monkeypatch):
    expected = tokenize([Document(PROSE)]).words()
    monkeypatch.setattr(cuts, "_SLOT_BITS", 1)
    stream = Tokenizer()
    assert [next(stream.passages([Document(PROSE)])).words() for _ in range(3)] == [expected] * 3


def test_a_terminals_colours_are_no_tokens():
    text = "\x1b[1;31mThe pump\x1b[0m failed."
    tokens = tokenize([Document(text)])
    assert tokens.words() == ["The", "pump", "failed", "."]
    assert text[tokens.starts[0] : tokens.ends[1]] == "The pump"
