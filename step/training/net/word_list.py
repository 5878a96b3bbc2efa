"""Choose the words that get a vector, and gather what is known of each before training."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from sklearn.decomposition import PCA

from step.analysis.lexicon import CLASSES, ROOT, SUPERSENSES, Lexicon
from step.text.tokens import Tokens
from step.text.words import is_address, key
from step.training.net.teacher import Teacher

OWN_VECTOR_COUNT = 4

_EVENTFUL = ("verb.", "noun.act", "noun.event", "noun.process", "noun.phenomenon")
_WORD_WIDTH, _STEM_WIDTH = 192, 64


@dataclass(frozen=True)
class WordList:
    """Words, commonest first, with their `counts` in training and (words, priors) `priors`."""

    words: list[str]
    counts: np.ndarray
    priors: np.ndarray


def _choose(tokens: Tokens, lexicon: Lexicon, teacher: Teacher) -> Counter[str]:
    """The text's words, and those of the lexicon that may be events or that the teacher knows."""
    seen: Counter[str] = Counter()
    per_type = np.bincount(tokens.types).tolist()
    for word, count in zip(tokens.vocabulary.words, per_type, strict=False):
        # A key has no digit but 0, so only an address could tell of someone.
        if not is_address(word):
            seen[key(word)] += count
    seen[""] = len(tokens)
    counts = Counter({w: n for w, n in seen.items() if n > 2 or w in lexicon.rows})
    whole = teacher.whole_words()
    for word in lexicon.rows:
        is_eventful = any(name in lexicon.lookup(word, SUPERSENSES) for name in _EVENTFUL)
        if word in whole or (is_eventful and "-" not in word):
            counts[word] += 0
    return counts


def _reduced(teacher: Teacher, words: list[str], width: int) -> np.ndarray:
    vectors = teacher.word_vectors(words)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    reduced = PCA(min(width, *vectors.shape), random_state=0).fit_transform(vectors)
    return reduced / reduced.std()


def _flags(words: list[str], lexicon: Lexicon) -> np.ndarray:
    """(words, flags) word classes and supersenses; the likeliest of each counts double."""
    columns: dict[str, int] = {}
    entries = [
        (row, columns.setdefault(name, len(columns)), 1 if rank else 2)
        for row, word in enumerate(words)
        for column in (CLASSES, SUPERSENSES)
        for rank, name in enumerate(lexicon.lookup(word, column).split() or ["unknown"])
    ]
    rows, places, values = np.array(entries).T
    flags = np.zeros((len(words), len(columns)), np.float32)
    flags[rows, places] = 2 * values
    return flags


def build(tokens: Tokens, lexicon: Lexicon, teacher: Teacher) -> WordList:
    counts = _choose(tokens, lexicon, teacher)
    words = sorted(counts, key=lambda word: (counts[word] < OWN_VECTOR_COUNT, word))
    stems = [lexicon.lookup(word, ROOT) or lexicon.stem(word) for word in words]
    parts = [_reduced(teacher, words, _WORD_WIDTH), _reduced(teacher, stems, _STEM_WIDTH)]
    priors = np.hstack([*parts, _flags(words, lexicon)], dtype=np.float32)
    return WordList(words, np.array([counts[word] for word in words]), priors)
