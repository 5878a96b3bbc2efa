"""A small recurrent network that reads whole sentences and gives each a tree, run in NumPy.

Sentences of like length go through together, a word at a time and in both directions at once.
The cell is an LSTM whose input and forget gates are tied, which saves a quarter of the work.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from step.learn.outputs import Outputs
from step.learn.trees import best_trees
from step.storage.archive import State
from step.text.tokens import Tokens

REACH = 24
"""Arcs longer than this share one bias."""

# A block's temporaries stay in the processor's cache, and its padding is small.
_BLOCK_TOKENS = 1536


class Recurrent(NamedTuple):
    """One layer. Each array is (gates, directions, rows, hidden); `bias` has one row.

    The gates are update, output and candidate. All three go through tanh, and the first two are
    then moved to lie between 0 and 1.
    """

    inputs: np.ndarray
    recurrent: np.ndarray
    bias: np.ndarray

    def run(self, states: np.ndarray, mirror: np.ndarray) -> np.ndarray:
        """(length * sentences, 2 * hidden) from as many states, first words first.

        `mirror` (length, sentences) gives each row's place when its sentence is reversed.
        """
        (length, count), hidden = mirror.shape, self.bias.shape[-1]
        gates = np.stack([states, states.take(mirror.ravel(), axis=0)]) @ self.inputs
        gates += self.bias
        outputs = np.empty((2, length, count, hidden), np.float32)
        cell = np.zeros((2, count, hidden), np.float32)
        step = np.zeros((3, *cell.shape), np.float32)
        sigmoids, (update, output, candidate) = step[:2], step
        for word in range(length):
            if word:
                np.matmul(outputs[:, word - 1], self.recurrent, out=step)
            step += gates[:, :, word * count : (word + 1) * count]
            np.tanh(step, out=step)
            sigmoids += 1
            sigmoids *= 0.5
            candidate -= cell
            candidate *= update
            cell += candidate
            np.multiply(cell, output, out=outputs[:, word])
        forwards, backwards = outputs.reshape(2, -1, hidden)
        return np.hstack([forwards, backwards.take(mirror.ravel(), axis=0)])


class Trees(NamedTuple):
    """For each token: its (width,) last state, its head or -1 for a root, and its arc's label.

    Label 0 is that of a root, and of nothing else.
    """

    states: np.ndarray
    heads: np.ndarray
    labels: np.ndarray


class _Block(NamedTuple):
    """Sentences that went through together. The `real` rows of `states` are the tokens `at`."""

    firsts: np.ndarray
    lengths: np.ndarray
    states: np.ndarray
    real: np.ndarray
    at: np.ndarray


def by_length(lengths: np.ndarray, budget: int) -> Iterator[np.ndarray]:
    """Groups of sentences, longest first, each padded to about `budget` tokens."""
    order, first = np.argsort(-lengths, kind="stable"), 0
    while first < len(order):
        stop = first + max(budget // int(lengths[order[first]]), 1)
        yield order[first:stop]
        first = stop


def mirrored(lengths: np.ndarray) -> np.ndarray:
    """(longest, sentences) each row's place with its sentence reversed. Padding stays last."""
    words = np.arange(lengths.max())[:, None]
    opposite = np.where(words < lengths, lengths - 1 - words, words)
    return opposite * len(lengths) + np.arange(len(lengths))


def distances(length: int) -> np.ndarray:
    """(dependents, heads) which bias an arc gets. A root is its own head."""
    words = np.arange(length)
    return (words - words[:, None]).clip(-REACH, REACH) + REACH


@dataclass(frozen=True, eq=False)
class SentenceNetwork:
    """Residual `layers`, then an arc scorer, an arc labeller and `outputs` for each token.

    `arcs` has the outputs "dependent" and "head", whose product, with a `distance` bias, scores an
    arc. `ends` has the same two, whose sum, after a ReLU, is what `labeller` reads.
    """

    layers: list[Recurrent]
    arcs: Outputs
    distance: np.ndarray
    ends: Outputs
    labeller: Outputs
    outputs: Outputs

    @cached_property
    def width(self) -> int:
        return len(self.arcs.matrix)

    def _states(self, vectors: np.ndarray, mirror: np.ndarray) -> np.ndarray:
        states = vectors
        for layer in self.layers:
            changed = layer.run(states, mirror)
            changed[:, : states.shape[1]] += states
            states = changed
        return states

    def arc_scores(self, states: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """(sentences, dependents, heads) from states laid out as for `Recurrent.run`."""
        shape = len(states) // len(lengths), len(lengths), -1
        dependent, head = (each.reshape(shape) for each in self.arcs(states).values())
        scores = dependent.transpose(1, 0, 2) @ head.transpose(1, 2, 0)
        scores += self.distance[distances(shape[0])]
        return scores

    def _blocks(self, tokens: Tokens, vectors: np.ndarray) -> Iterator[_Block]:
        all_lengths = np.diff(tokens.sentences)
        for block in by_length(all_lengths, _BLOCK_TOKENS):
            firsts, lengths = tokens.sentences[block], all_lengths[block]
            words = np.arange(lengths[0])[:, None]
            at, real = (firsts + words).ravel(), (words < lengths).ravel().nonzero()[0]
            types = tokens.types.take(at, mode="clip")
            states = self._states(vectors.take(types, axis=0), mirrored(lengths))
            yield _Block(firsts, lengths, states, real, at[real])

    def read(self, tokens: Tokens, vectors: np.ndarray) -> np.ndarray:
        """(tokens, width) the states of `run`, without the cost of the trees."""
        states = np.empty((len(tokens), self.width), np.float32)
        for block in self._blocks(tokens, vectors):
            states[block.at] = block.states.take(block.real, axis=0)
        return states

    def run(self, tokens: Tokens, vectors: np.ndarray) -> Trees:
        """`vectors` has a row for each word type."""
        states = np.empty((len(tokens), self.width), np.float32)
        heads, labels = np.empty((2, len(tokens)), np.intp)
        for firsts, lengths, own, real, at in self._blocks(tokens, vectors):
            words = np.arange(lengths[0])[:, None]
            chosen = best_trees(self.arc_scores(own, lengths), lengths).T
            dependent, head = self.ends(own).values()
            hidden = head[(chosen * len(firsts) + np.arange(len(firsts))).ravel()] + dependent
            logits = self.labeller(np.maximum(hidden, 0, out=hidden))["labels"]
            states[at] = own.take(real, axis=0)
            heads[at] = np.where(chosen == words, -1, chosen + firsts).ravel()[real]
            labels[at] = logits[:, 1:].argmax(axis=1)[real] + 1
        labels[heads < 0] = 0
        return Trees(states, heads, labels)

    def state(self) -> State:
        named = {name: getattr(self, name).weights for name in _OUTPUTS}
        return {"layers": self.layers, "distance": self.distance, **named}

    @classmethod
    def from_state(cls, state: State) -> "SentenceNetwork":
        layers = [Recurrent(*layer) for layer in state["layers"]]
        named = {name: Outputs(state[name]) for name in _OUTPUTS}
        return cls(layers=layers, distance=state["distance"], **named)


_OUTPUTS = ("arcs", "ends", "labeller", "outputs")
