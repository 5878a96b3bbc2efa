"""Draw training batches with noise that stands for text unlike the training text."""

from typing import NamedTuple

import numpy as np
from torch import Tensor

from step.models import word_vectors
from step.text.tokens import Tokens
from step.text.words import key
from step.training.net.device import tensor
from step.training.net.word_list import WordList

_CASINGS = (str, str.lower, str.upper, str.title)
_CASING_SHARES = (0.76, 0.08, 0.08, 0.08)
_HEADLINE_SHARE = 0.04
_LEFT_OUT_OF_HEADLINES = frozenset(["the", "a", "an", "."])


class WordBatch(NamedTuple):
    """`rows` (-1 if unknown) and `affixes` have an entry for each distinct word.

    `words` and `shapes` have one a token, and a last one for the sentence's edge.
    """

    rows: Tensor
    affixes: Tensor
    words: Tensor
    shapes: Tensor


class Draw(NamedTuple):
    """Which tokens a batch holds, those as a batch of their own, and a network's view of them."""

    at: np.ndarray
    tokens: Tokens
    words: WordBatch


def places(tokens: Tokens, sentences: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The tokens of some sentences, and for each its sentence's place among those."""
    firsts = tokens.sentences[sentences]
    lengths = tokens.sentences[sentences + 1] - firsts
    sentence = np.repeat(np.arange(len(sentences)), lengths)
    return (firsts - lengths.cumsum() + lengths)[sentence] + np.arange(len(sentence)), sentence


def _are_minor(words: list[str]) -> np.ndarray:
    return np.array([word.lower() in _LEFT_OUT_OF_HEADLINES for word in words], bool)


class Noise:
    """Changes case, hides rare words, and leaves out `is_minor` tokens as headlines do."""

    def __init__(self, word_list: WordList, tokens: Tokens, random: np.random.Generator) -> None:
        self._tokens, self._random = tokens, random
        words, listed = tokens.vocabulary.words, word_list.words
        keys = list(map(key, words))
        self._rows = word_vectors.table_rows({word: n for n, word in enumerate(listed)}, keys)
        known = [
            listed[row] if row >= 0 else own for row, own in zip(self._rows, keys, strict=True)
        ]
        self._affixes = word_vectors.affixes(known)
        self._shapes = np.array([word_vectors.shapes(list(map(case, words))) for case in _CASINGS])
        self._forgotten = 0.01 + 0.3 / (1 + word_list.counts[self._rows]) ** 0.7
        self.is_minor = tokens.describe(_are_minor)

    def draw(self, sentences: np.ndarray) -> Draw:
        tokens, random = self._tokens, self._random
        at, sentence = places(tokens, sentences)
        is_headline = random.random(len(sentences)) < _HEADLINE_SHARE
        is_headline &= np.bincount(sentence, ~self.is_minor[at]) > 2
        kept = ~(is_headline[sentence] & self.is_minor[at])
        at, sentence = at[kept], sentence[kept]
        types, bounds = tokens.types[at], sentence.searchsorted(np.arange(len(sentences) + 1))

        casing = random.choice(len(_CASINGS), len(sentences), p=_CASING_SHARES)[sentence]
        is_forgotten = random.random(len(at)) < self._forgotten[types]
        distinct, words = np.unique(np.append(2 * types + is_forgotten, 0), return_inverse=True)
        batch = WordBatch(
            rows=tensor(np.where(distinct & 1, -1, self._rows[distinct >> 1])),
            affixes=tensor(self._affixes[distinct >> 1]),
            words=tensor(words),
            shapes=tensor(self._shapes[np.append(casing, 0), np.append(types, 0)]),
        )
        return Draw(at, Tokens(tokens.vocabulary, types, at, at, bounds, bounds[[0, -1]]), batch)
