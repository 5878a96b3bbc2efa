"""What a model file says of itself: its settings, its sources and the documents that it saw."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Self

import numpy as np

from step.document import Document

_PHRASE_WORDS = 8
_PHRASES = 6
_ENOUGH_PHRASES = 4
_WORD = re.compile(r"[^\W_]+")
_MULTIPLIERS = np.full(_PHRASE_WORDS, 0x9E3779B97F4A7C15, np.uint64).cumprod()


def phrases_of(text: str) -> np.ndarray:
    """Sorted hashes of every run of eight words, blind to case, spacing and punctuation."""
    words = [zlib.crc32(word.encode()) for word in _WORD.findall(text.lower())]
    padded = np.array(words + [0] * (_PHRASE_WORDS - len(words)), np.uint64)
    return np.unique(np.lib.stride_tricks.sliding_window_view(padded, _PHRASE_WORDS) @ _MULTIPLIERS)


def fingerprints(documents: Iterable[Document]) -> np.ndarray:
    """(documents, phrases) each one's smallest hashes, which another edition mostly shares."""
    rows = [np.resize(phrases_of(document.text), _PHRASES) for document in documents]
    return np.array(rows, np.uint64).reshape(-1, _PHRASES)


def recognised(known: np.ndarray, documents: Sequence[Document]) -> list[Document]:
    """The documents that match one of the `known` fingerprints."""
    owners = defaultdict(list)
    for owner, row in enumerate(known.tolist()):
        for phrase in row:
            owners[phrase].append(owner)

    def is_known(document: Document) -> bool:
        phrases = phrases_of(document.text).tolist()
        shared = Counter(owner for phrase in phrases for owner in owners.get(phrase, ()))
        return max(shared.values(), default=0) >= _ENOUGH_PHRASES

    return list(filter(is_known, documents))


@dataclass
class Card:
    """`words` are the lower-case words of the labelled training documents, less identifiers."""

    kind: str
    task: str
    labels: list[str]
    settings: dict[str, Any]
    documents: int
    fingerprints: np.ndarray = field(repr=False)
    words: list[str] = field(default_factory=list, repr=False)
    sources: list[str] = field(default_factory=list)
    terms: str = ""
    scores: dict[str, float] = field(default_factory=dict)

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        """A later release may say more of its models, which is no sign of damage."""
        return cls(**{each.name: state[each.name] for each in fields(cls) if each.name in state})

    def summary(self) -> dict[str, Any]:
        return {k: v for k, v in vars(self).items() if k not in ("fingerprints", "words")}
