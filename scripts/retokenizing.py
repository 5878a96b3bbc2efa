"""Carry a treebank's trees over to the tokens that our own tokenizer cuts from the same text."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise

from step import Document
from step.text.tokenizer import tokenize
from treebank import Sentence, Word, text_of


def spans_of(sentence: Sentence) -> list[tuple[int, int]]:
    """Where each word lies in `text_of` the sentence."""
    starts = accumulate((len(word.form) + (not word.joined) for word in sentence), initial=0)
    return [(start, start + len(word.form)) for start, word in zip(starts, sentence, strict=False)]


def _depth(word: Word) -> int:
    return 0 if word.head is None else 1 + _depth(word.head)


def _carried(sentence: Sentence, spans: list[tuple[int, int]]) -> Sentence | None:
    """A token that joins words takes the place of the highest; None if that leaves no tree.

    The pieces of a word that we split hang on its first piece that has a letter or a digit.
    """
    text, theirs = text_of(sentence), spans_of(sentence)
    words, sources = [], []
    carrier: dict[Word, Word] = {}
    for place, (start, end) in enumerate(spans):
        parts = [
            w for w, (low, high) in zip(sentence, theirs, strict=True) if low < end and start < high
        ]
        top = min(reversed(parts), key=_depth)
        words.append(word := replace(top, form=text[start:end], place=place))
        if len(parts) > 1 and top.relation in ("amod", "compound") and top.kind == "VERB":
            word.kind, word.tag = "ADJ", "JJ"
        sources.append(top)
        for part in parts:
            if part not in carrier or not any(map(str.isalnum, carrier[part].form)):
                carrier[part] = word
    if len(carrier) < len(sentence):
        return None
    for word, source in zip(words, sources, strict=True):
        if carrier[source] is word:
            word.head = source.head and carrier[source.head]
        else:
            is_word = any(map(str.isalnum, word.form))
            word.head, word.relation = carrier[source], "flat" if is_word else "punct"
            word.tag = word.tag if is_word else "HYPH" if word.form == "-" else "SYM"
    is_tree = all(word.head is not word for word in words)
    return words if is_tree and sum(word.head is None for word in words) == 1 else None


def retokenized(sentences: list[Sentence]) -> Iterator[Sentence]:
    """The sentences that we would cut otherwise, cut our way."""
    tokens = tokenize([Document(text_of(sentence)) for sentence in sentences])
    spans = list(zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True))
    for sentence, (first, stop) in zip(sentences, pairwise(tokens.documents), strict=True):
        if spans[first:stop] != spans_of(sentence) and (
            own := _carried(sentence, spans[first:stop])
        ):
            yield own
