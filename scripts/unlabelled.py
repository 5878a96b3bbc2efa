"""The text that teachers label for the shipped networks, and what must stay out of training."""

import re
from collections.abc import Iterable
from functools import cache
from html import unescape

import numpy as np

import corpora
import treebank
from step import Document
from step.storage.card import phrases_of

SAMPLED_WORDS = {"novels": 120_000, "state-of-the-union": 60_000}
CREDITS = [
    f"{corpora.SILVER_CREDIT}: its text",
    "Project Gutenberg novels by way of LitBank, State of the Union addresses (public domain), "
    "GAP (Wikipedia, CC BY-SA) and OneStopEnglish (CC BY-SA 4.0): their text",
    "The teachers' encoder, roberta-base (Meta): MIT licence",
]
_SCORED = (
    "tempeval3/platinum",
    "tempeval1/test",
    "events/litbank-dev.jsonl.gz",
    "factuality/negation-dev.jsonl.gz",
    "factuality/uds-dev.jsonl.gz",
)


def headlines() -> list[Document]:
    files = sorted((corpora.root() / "tempeval3" / "silver").iterdir())
    titles = (re.search("<TITLE>(.*?)</TITLE>", f.read_text("utf-8"), re.DOTALL) for f in files)
    return [Document(unescape(title[1])) for title in titles if title]


def sample(name: str, words: int) -> list[Document]:
    """The same share of every document, from its start."""
    documents = corpora.text(name)
    share = words / sum(len(each.text.split()) for each in documents)
    cuts = (each.text.find(". ", int(share * len(each.text))) + 1 for each in documents)
    return [Document(each.text[: cut or None]) for each, cut in zip(documents, cuts, strict=True)]


def documents(sampled_words: dict[str, int] = SAMPLED_WORDS) -> list[Document]:
    """Silver comes first, with its labels."""
    whole = corpora.text("news-onestop") + corpora.text("wikipedia-gap")
    sampled = [each for name, words in sampled_words.items() for each in sample(name, words)]
    return [*corpora.silver(), *headlines(), *whole, *sampled]


@cache
def _scored_phrases() -> frozenset[int]:
    scored = [*corpora.corpus(*_SCORED), *corpora.gold()[1], *corpora.ecb_plus()[1]]
    texts = [each.text for each in scored] + list(map(treebank.text_of, treebank.read("ewt-dev")))
    texts += [record["text"] for record in corpora.records("links/tdg-dev")]
    return frozenset(np.concatenate(list(map(phrases_of, texts))).tolist())


def is_scored(sentences: Iterable[str]) -> np.ndarray:
    """(sentences,) whether half its runs of eight words are in a development or test set."""
    known = _scored_phrases()
    shares = (np.mean([n in known for n in phrases_of(each).tolist()]) for each in sentences)
    return np.fromiter(shares, float) >= 0.5
