"""A small windowed network over word vectors, run in NumPy.

Three things make it fast. The convolution is linear in the word vectors before its ReLU, so it is
computed once a word type and then only added up, in 16-bit integers. A gate after it rules out the
tokens that are plainly O. The wide head, which holds most of the weights, sees only the rest.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from step.learn.outputs import Outputs
from step.storage.archive import State
from step.text.tokens import Tokens

WEIGHT_GRID = 1024

_VECTOR_GRID = 128
_STATE_GRID = 256
_BLOCK = 1024


def on_grid(values: np.ndarray, steps: int) -> np.ndarray:
    return np.rint(values * steps) / steps


class Layer(NamedTuple):
    """Reads the tokens at `offsets`. `weights` is (offsets * inputs, outputs)."""

    offsets: np.ndarray
    weights: np.ndarray
    bias: np.ndarray


def _blocks(size: int) -> list[slice]:
    """Runs of rows whose temporaries stay in the processor's cache."""
    return [slice(first, min(first + _BLOCK, size)) for first in range(0, size, _BLOCK)]


@dataclass(frozen=True)
class WindowNetwork:
    """Residual `convolution`, then `head`. `gate` is (width + 1,), with its bias last.

    Beyond a sentence's edge the convolution reads the empty word's vector, and the head zeros.
    """

    convolution: Layer
    gate: np.ndarray
    head: Layer
    outputs: Outputs

    @cached_property
    def _folding(self) -> np.ndarray:
        """(width, slots * width) the convolution's weights by offset, then the identity."""
        width = len(self.gate) - 1
        parts = [*self.convolution.weights.reshape(-1, width, width), np.eye(width)]
        return np.hstack(parts, dtype=np.float32) * _STATE_GRID

    @cached_property
    def _head_weights(self) -> np.ndarray:
        return self.head.weights / _STATE_GRID

    def fold(self, vectors: np.ndarray) -> np.ndarray:
        """(words, slots, width) what a word adds at each offset, then its own vector.

        On their grids, vectors and weights multiply and add exactly. So a word's row cannot depend
        on the words that it was first seen with, and every process gives the same output.
        """
        folded = on_grid(vectors, _VECTOR_GRID) @ self._folding
        folded = folded.reshape(len(vectors), -1, vectors.shape[1])
        folded[:, 0] += self.convolution.bias * _STATE_GRID
        most = np.iinfo(np.int16).max // folded.shape[1]
        return np.rint(folded, out=folded).clip(-most, most, out=folded).astype(np.int16)

    def _convolve(self, tokens: Tokens, folded: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """(tokens + 1, width) states, and (tokens,) the gate's log-odds."""
        _, slots, width = folded.shape
        window = tokens.window(np.append(self.convolution.offsets, 0)).T
        rows = np.append(tokens.types * slots, 0).take(window) + np.arange(slots)[:, None]
        table = folded.reshape(-1, width)
        states = np.empty((len(tokens) + 1, width), np.int16)
        states[-1] = 0
        odds = np.empty(len(tokens), np.float32)
        zeros = np.zeros((min(len(tokens), _BLOCK), width), np.int16)
        for block in _blocks(len(tokens)):
            total, *others, own = table.take(rows[:, block], axis=0)
            for other in others:
                total += other
            # NumPy's integer maximum is far faster against an array than against a scalar.
            np.add(np.maximum(total, zeros[: len(total)], out=total), own, out=states[block])
            np.matmul(states[block].astype(np.float32), self.gate[:-1], out=odds[block])
        return states, odds / _STATE_GRID + self.gate[-1]

    def _head(self, tokens: Tokens, states: np.ndarray, at: np.ndarray) -> dict[str, np.ndarray]:
        window = tokens.window(self.head.offsets, at)
        logits = np.empty((len(at), self.outputs.matrix.shape[1]), np.float32)
        for block in _blocks(len(at)):
            inputs = states.take(window[block], axis=0).reshape(-1, len(self.head.weights))
            hidden = inputs.astype(np.float32) @ self._head_weights
            hidden += self.head.bias
            np.matmul(np.maximum(hidden, 0, out=hidden), self.outputs.matrix, out=logits[block])
        return self.outputs.named(logits)

    def run(
        self, tokens: Tokens, folded: np.ndarray, gate: float
    ) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """The tokens whose gate's log-odds pass `gate`, and each output's logits for them.

        `folded` is the table of `fold` for the tokens' word types.
        """
        states, odds = self._convolve(tokens, folded)
        candidates = (odds > gate).nonzero()[0]
        return candidates, self._head(tokens, states, candidates)

    def read(self, tokens: Tokens, folded: np.ndarray) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """(tokens, width) states, on their grid, and each output's logits, with no gate."""
        states, _ = self._convolve(tokens, folded)
        return states[:-1], self._head(tokens, states, np.arange(len(tokens)))

    def state(self) -> State:
        layers = {name: getattr(self, name) for name in ("convolution", "gate", "head")}
        return layers | {"outputs": self.outputs.weights}

    @classmethod
    def from_state(cls, state: State) -> "WindowNetwork":
        convolution, head = Layer(*state["convolution"]), Layer(*state["head"])
        return cls(convolution, state["gate"], head, Outputs(state["outputs"]))
