"""From the event teacher's heads, the tree and the list of event nouns to what `net` learns."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, softmax

from step.analysis.attributes import forms
from step.document import CLASSES
from step.learn.features import Column
from step.syntax.parser import shipped_parser
from step.text.tokens import Tokens
from teaching.classes import by_guidelines

NAMES = ["O", *sorted(CLASSES)]
_SENTENCES_AT_ONCE, _RULES_SHARE = 4000, 0.7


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
    is_verb: np.ndarray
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
        is_verb=tags.among("VB", "VBD", "VBG", "VBN", "VBP", "VBZ"),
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


class Blend(NamedTuple):
    """The weights of the evidence, chosen on the development sets. All act on log-odds.

    TimeBank marks nouns sparsely, so a noun is judged by the other corpora too, and by the list.
    """

    ecb: float = 0.25
    litbank: float = 0.55
    others: float = 0.03
    listed: tuple[float, float, float] = (0.0, 0.7, 1.5)
    verb_ecb: float = 0.08
    verb_litbank: float = 0.35


def _odds(probability: np.ndarray) -> np.ndarray:
    return logit(probability.clip(0.002, 0.998))


def blended(
    timeml: np.ndarray, heads: dict[str, np.ndarray], read: Syntax, by: Blend, lean: float
) -> np.ndarray:
    """(tokens,) log-odds of an event, from (tokens, NAMES) by TimeML and the heads' logits."""
    own = _odds(1 - timeml[:, 0])
    ecb, litbank, qanom, propbank = (
        _odds(softmax(heads[name], axis=1)[:, 1])
        for name in ("ecb", "litbank", "qanom", "propbank")
    )
    nouns = own + by.ecb * (ecb - own) + by.others * ((qanom + propbank) / 2 - own)
    # The list speaks only where some corpus sees an event: "fire" may be in the hearth.
    is_plausible = ~read.is_modifier & (np.maximum(ecb, litbank) > -2)
    nouns += np.take(by.listed, read.listed) * is_plausible
    odds = np.where(read.is_noun, nouns, own + by.verb_ecb * (ecb - own))
    # LitBank marks only what really happens, so its silence says nothing.
    odds += (
        np.where(read.is_noun, by.litbank, by.verb_litbank)
        * (litbank - odds).clip(0)
        * (litbank > 0)
    )
    return own + lean * (odds - own)


def classed(odds: np.ndarray, timeml: np.ndarray, read: Syntax) -> np.ndarray:
    """(tokens, NAMES) with each event's probability shared among the classes."""
    classes = timeml[:, 1:] + 1e-4 * np.equal(NAMES[1:], "OCCURRENCE")
    chance = expit(odds)[:, None]
    targets = np.hstack([1 - chance, chance * classes / classes.sum(axis=1, keepdims=True)])
    return reconciled(targets, read.classes, _RULES_SHARE)
