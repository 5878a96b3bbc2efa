"""From the event teacher's heads, the tree and the list of event nouns to what `net` learns."""

import re
from collections import Counter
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
from teaching.supervision import Supervision

NAMES = ["O", *sorted(CLASSES)]
_SENTENCES_AT_ONCE, _RULES_SHARE = 4000, 0.4


@cache
def listed_nouns() -> dict[str, int]:
    """2 for a noun that usually names a happening, and 1 for one that often does."""
    text = Path(__file__).with_name("event_nouns.txt").read_text("utf-8")
    usually, often = re.split(r"\[\w+\]", text)[1:]
    return dict.fromkeys(often.split(), 1) | dict.fromkeys(usually.split(), 2)


class Syntax(NamedTuple):
    """For each token. `classes` is a place in `NAMES`, or 0. "Found guilty" has a state."""

    forms: np.ndarray
    is_noun: np.ndarray
    is_verb: np.ndarray
    is_modifier: np.ndarray
    is_state: np.ndarray
    lemmas: np.ndarray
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
        is_state=tags.among("JJ", "JJR", "JJS") & np.not_equal(tree.relations[:-1], "amod"),
        lemmas=np.array(tree.lemmas[:-1], object),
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


def passed_over(gold: Supervision) -> Counter[str]:
    """How often each noun stands in TimeML's gold without being marked."""
    is_event = gold.targets["timeml"][:, 0] == 0
    read = syntax(gold.tokens, is_event)
    return Counter(read.lemmas[read.is_noun & ~is_event].tolist())


class Blend(NamedTuple):
    """How far each corpus moves a word from TimeML's opinion, as chosen on the development sets.

    TimeBank marks nouns sparsely. ECB+ has the larger of the `nouns` shares for one on which it is
    silent, and the smaller for one that it often passes over, such as "sales"; after `half_way`
    such uses the share is between the two. `listed`, `others` and the biases add to log-odds.
    """

    nouns: tuple[float, float] = (0.05, 0.62)
    half_way: int = 3
    listed: tuple[float, float, float] = (-0.7, 0.2, 1.2)
    others: float = 0.15
    states: float = 0.6
    litbank_nouns: float = 0.22
    litbank_others: float = 0.3
    verb_bias: float = 0.4
    bias: float = 0.3


def _odds(probability: np.ndarray) -> np.ndarray:
    return logit(probability.clip(0.002, 0.998))


def blended(
    own: np.ndarray, heads: dict[str, np.ndarray], read: Syntax, uses: Counter[str], lean: float
) -> np.ndarray:
    """(tokens,) the probability of an event, from its `own` by TimeML and the heads' logits.

    `uses` is as from `passed_over`, and `lean` scales each share of the `Blend`.
    """
    by, is_head_noun = Blend(), read.is_noun & ~read.is_modifier
    ecb, litbank, qanom, propbank = (
        _odds(softmax(heads[name], axis=1)[:, 1])
        for name in ("ecb", "litbank", "qanom", "propbank")
    )
    listed = np.take(by.listed, [listed_nouns().get(lemma, 0) for lemma in read.lemmas])
    other = expit(ecb + is_head_noun * (listed + by.others * (qanom + propbank) / 2))
    silence = by.half_way / (by.half_way + np.array([uses[lemma] for lemma in read.lemmas]))
    share = np.where(is_head_noun, np.interp(silence, (0, 1), by.nouns), by.states * read.is_state)
    chance = own + (lean * share).clip(max=1) * (other - own)
    # LitBank marks only what really happens, so its silence says nothing.
    share = lean * np.where(read.is_noun, by.litbank_nouns, by.litbank_others)
    chance += share * (expit(litbank) - chance).clip(0)
    return expit(logit(chance.clip(0, 1)) + np.where(read.is_verb, by.verb_bias, by.bias))


def classed(chance: np.ndarray, timeml: np.ndarray, read: Syntax) -> np.ndarray:
    """(tokens, NAMES) with each event's probability shared among the classes."""
    classes = timeml[:, 1:] + 1e-4 * np.equal(NAMES[1:], "OCCURRENCE")
    classes *= (chance / classes.sum(axis=1))[:, None]
    return reconciled(np.column_stack([1 - chance, classes]), read.classes, _RULES_SHARE)
