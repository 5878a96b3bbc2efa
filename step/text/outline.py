"""Where a text's sentences lie, and how many words it has."""

from collections.abc import Sequence

import numpy as np

from step.text.tokenizer import TOKENIZER, Text


def sentence_spans(batch: Sequence[Text]) -> list[list[tuple[int, int]]]:
    """For each text of a batch, the start and end of each sentence."""
    spans: list[list[tuple[int, int]]] = [[] for _ in batch]
    for tokens in TOKENIZER.passages(batch):
        firsts, lasts = tokens.sentences[:-1], tokens.sentences[1:] - 1
        columns = tokens.document_of[firsts], tokens.starts[firsts], tokens.ends[lasts]
        for owner, start, end in zip(*(column.tolist() for column in columns), strict=True):
            spans[owner].append((start, end))
    return spans


def _are_words(words: list[str]) -> np.ndarray:
    return np.array([any(map(str.isalnum, word)) for word in words], bool)


def word_count(text: Text) -> int:
    return sum(int(tokens.describe(_are_words).sum()) for tokens in TOKENIZER.passages([text]))
