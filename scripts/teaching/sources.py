"""Each corpus as `Supervision`, less any sentence that is also in a development or test set."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

import corpora
import treebank
import unlabelled
from step import Document
from step.text import bio
from step.text.tokenizer import tokenize
from step.text.tokens import Tokens
from step.text.vocabulary import Vocabulary
from teaching.supervision import Supervision

VOCABULARY = Vocabulary()
"""Shared by all the corpora, so that they can be counted together."""

Judged = Callable[[dict[str, Any]], Iterable[tuple[dict[str, Any], Sequence[float]]]]
"""From a record to the spans that it judges, each with a probability for each class."""


def unscored(tokens: Tokens, **targets: np.ndarray) -> Supervision:
    whole = Supervision(tokens, targets)
    return whole.only(~unlabelled.is_scored(whole.sentences))


def trees(sentences: list[treebank.Sentence], tags: list[str], relations: list[str]) -> Supervision:
    words = [word for sentence in sentences for word in sentence]
    document = Document.from_tokens([[word.form for word in own] for own in sentences])
    targets = {
        "tags": treebank.column([word.tag for word in words], tags).codes,
        "relations": treebank.column([word.relation for word in words], relations).codes,
        "heads": np.array([(word.head or word).place - word.place for word in words]),
    }
    return Supervision(tokenize([document], VOCABULARY), targets)


def spans(output: str, documents: list[Document]) -> Supervision:
    """A corpus in which every word outside an event is none."""
    tokens = tokenize(documents, VOCABULARY)
    labels = bio.Scheme([""]).encode(tokens, [document.events for document in documents])
    return unscored(tokens, **{output: (labels > 0).astype(np.int64)})


def as_spaced(text: str) -> Document:
    """A text that has a space between tokens and a line end between sentences."""
    lines = (line.span() for line in re.finditer(r".*\S", text))
    word = re.compile(r"\S+")
    return Document(text, tokens=[[w.span() for w in word.finditer(text, *at)] for at in lines])


def judgements(
    output: str, name: str, judged: Judged, read: Callable[[str], Document] = Document
) -> Supervision:
    """A corpus that judges some words, and says nothing of the others."""
    records = corpora.records(name)
    tokens = tokenize([read(record["text"]) for record in records], VOCABULARY)
    ends = (tokens.document_of << 32) + tokens.ends
    pairs = [((n << 32) + span["start"], p) for n, r in enumerate(records) for span, p in judged(r)]
    starts, rows = zip(*pairs, strict=True)
    targets = np.zeros((len(tokens), len(rows[0])), np.float32)
    targets[ends.searchsorted(starts, "right")] = rows
    return unscored(tokens, **{output: targets})
