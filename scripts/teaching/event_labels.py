"""From the event teacher's heads, the tree and the list of event nouns to what `net` learns."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from step.analysis.attributes import forms
from step.document import CLASSES
from step.learn.features import Column
from step.syntax.parser import shipped_parser
from step.text.tokens import Tokens
from teaching.classes import by_guidelines

NAMES = ["O", *sorted(CLASSES)]
_SENTENCES_AT_ONCE = 4000


@cache
def listed_nouns() -> dict[str, int]:
    """2 for a noun that usually names a happening, and 1 for one that often does."""
    text = Path(__file__).with_name("event_nouns.txt").read_text("utf-8")
    usually, often = re.split(r"\[\w+\]", text)[1:]
    return dict.fromkeys(often.split(), 1) | dict.fromkeys(usually.split(), 2)


class Syntax(NamedTuple):
    """For each token. `listed` is as in `listed_nouns`; `classes` is a place in `NAMES`, or 0."""

    forms: np.ndarray
    is_noun: np.ndarray
    is_modifier: np.ndarray
    listed: np.ndarray
    classes: np.ndarray


def _syntax(tokens: Tokens, is_event: np.ndarray) -> Syntax:
    tree = shipped_parser().parse(tokens).tree
    events, classes = set(is_event.nonzero()[0].tolist()), np.zeros(len(tokens), np.intp)
    for token in range(len(tokens)):
        if name := by_guidelines(tree, token, events):
            classes[token] = NAMES.index(name)
    names, codes = np.unique(tree.tags[:-1], return_inverse=True)
    tags = Column(codes, names.tolist())
    return Syntax(
        forms=forms(tags),
        is_noun=tags.among("NN", "NNS"),
        is_modifier=np.equal(tree.relations[:-1], "compound"),
        listed=np.array([listed_nouns().get(lemma, 0) for lemma in tree.lemmas[:-1]]),
        classes=classes,
    )


def syntax(tokens: Tokens, is_event: np.ndarray) -> Syntax:
    parts = []
    for first in range(0, len(tokens.sentences) - 1, _SENTENCES_AT_ONCE):
        some, low = tokens.select(first, first + _SENTENCES_AT_ONCE), tokens.sentences[first]
        parts.append(_syntax(some, is_event[low : low + len(some)]))
    return Syntax(*map(np.concatenate, zip(*parts, strict=True)))


def reconciled(targets: np.ndarray, classes: np.ndarray, share: float = 1.0) -> np.ndarray:
    """(tokens, NAMES) with this share of each event's probability moved to the rules' class."""
    moved = share * (classes > 0)[:, None] * targets
    moved[:, 0] = 0
    result = targets - moved
    result[np.arange(len(result)), classes] += moved.sum(axis=1)
    return result.astype(np.float32)


def probability(logits: np.ndarray) -> np.ndarray:
    return softmax(logits, axis=1)[:, 1]
