"""What the networks know of each token of a batch, in its sentence."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from step.learn.features import Column
from step.models.adapted.networks import Networks
from step.text.tokens import Tokens


class Vectors(NamedTuple):
    """A token's vector is the row of `table` that `entries` (tokens,) gives it."""

    table: np.ndarray
    entries: np.ndarray


def _probabilities(outputs: list[np.ndarray]) -> np.ndarray:
    """(tokens, classes) from several outputs' logits, side by side."""
    # Classes run down the first axis here, where NumPy reduces a short one far faster.
    weights = [np.exp(own - own.max(axis=0)) for logits in outputs for own in [logits.T.copy()]]
    return np.vstack([own / own.sum(axis=0) for own in weights]).T.copy()


class View:
    """`vectors` are by name, and a model file holds those names: each must keep its meaning."""

    def __init__(self, networks: Networks, tokens: Tokens) -> None:
        self.networks, self.tokens = networks, tokens
        words, own = tokens.vocabulary.table(networks.describe), np.arange(len(tokens))
        states = networks.parser.read(tokens, words)
        logits = networks.parser.outputs(states)
        net_states, net_logits = networks.net.read(tokens)
        self.pos = Column(logits.pop("tags").argmax(axis=1), networks.tags)
        self.vectors = {
            "word": Vectors(words, tokens.types),
            "parser-state": Vectors(states, own),
            "parser-outputs": Vectors(_probabilities(list(logits.values())), own),
            "net-state": Vectors(net_states, own),
            "net-labels": Vectors(_probabilities([net_logits["labels"]]), own),
        }

    @cached_property
    def times(self) -> Column:
        """B/I/O time expressions."""
        return self.networks.times.tag(self)
