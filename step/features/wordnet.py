"""Ten flags: does any sense of the word lie under this synset? Training chooses the ten."""

from collections import defaultdict

import numpy as np

from step.analysis.lexicon import Lexicon
from step.learn.features import Feature, WordFeature
from step.text.tokens import Tokens

FLAGS = 10

_NEAR_TWIN = 0.7


def _flag(rank: int) -> WordFeature:
    def value(word: str, lexicon: Lexicon) -> str:
        subtree = lexicon.chosen[rank] if rank < len(lexicon.chosen) else ""
        return subtree if subtree and lexicon.lies_under(word, subtree) else ""

    return WordFeature(f"subtree-{rank + 1}", value)


FEATURES: list[Feature] = [_flag(rank) for rank in range(FLAGS)]


def _entropy(events: float, total: float) -> float:
    """In nats, summed over `total` words of which `events` are events."""
    return -sum(part * float(np.log(part / total)) for part in (events, total - events) if part)


def choose_subtrees(
    lexicon: Lexicon, tokens: Tokens, at: np.ndarray, is_event: np.ndarray
) -> list[str]:
    """The subtrees that tell most about whether the tokens `at` are events.

    Information gain rates a subtree and its negation alike. One that covers much the same tokens
    as a better one is passed over.
    """
    words = tokens.vocabulary.words
    totals = np.bincount(tokens.types[at], minlength=len(words))
    events = np.bincount(tokens.types[at[is_event]], minlength=len(words))
    members = defaultdict(list)
    for word_type in totals.nonzero()[0].tolist():
        for subtree in lexicon.subtrees(words[word_type]):
            members[subtree].append(word_type)

    def entropy_left(subtree: str) -> tuple[float, str]:
        inside = events[members[subtree]].sum(), totals[members[subtree]].sum()
        outside = events.sum() - inside[0], len(at) - inside[1]
        return _entropy(*inside) + _entropy(*outside), subtree

    def likeness(one: str, other: str) -> float:
        both = np.intersect1d(members[one], members[other])
        return float(totals[both].sum() / totals[np.union1d(members[one], members[other])].sum())

    chosen: list[str] = []
    for subtree in sorted(members, key=entropy_left):
        if len(chosen) < FLAGS and all(likeness(subtree, best) < _NEAR_TWIN for best in chosen):
            chosen.append(subtree)
    return chosen
