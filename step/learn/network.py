"""A small convolutional network over word vectors, run in NumPy.

Three things make it fast. The first layer is linear in the word vectors before its ReLU, so it is
computed once a word type and then only added up. A gate after the convolutions rules out the
tokens that are plainly O. The wide head, which holds most of the weights, sees only the rest.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from step.learn.archive import State
from step.text.tokens import Tokens

WEIGHT_GRID = 1024

_VECTOR_GRID = 128
_BLOCK = 512


def on_grid(values: np.ndarray, steps: int) -> np.ndarray:
    return np.rint(values * steps) / steps


class Layer(NamedTuple):
    """Reads the tokens at `offsets`. `weights` is (offsets * inputs, outputs)."""

    offsets: np.ndarray
    weights: np.ndarray
    bias: np.ndarray

    def apply(self, states: np.ndarray, window: np.ndarray) -> np.ndarray:
        """(positions, outputs) from states (tokens + 1, inputs) and (positions, offsets)."""
        inputs = states.take(window, axis=0).reshape(len(window), len(self.weights))
        outputs: np.ndarray = inputs @ self.weights
        outputs += self.bias
        return np.maximum(outputs, 0, out=outputs)


def _blocks(size: int) -> list[slice]:
    """Runs of rows whose temporaries stay in the processor's cache."""
    return [slice(first, min(first + _BLOCK, size)) for first in range(0, size, _BLOCK)]


@dataclass(frozen=True)
class Network:
    """Residual `convolutions`, then `head`. `gate` is (width + 1,), `output` (hidden + 1, outputs).

    The last entry of each of those two is its bias. Beyond a sentence's edge the first convolution
    reads the empty word's vector, and later layers read zeros.
    """

    convolutions: list[Layer]
    gate: np.ndarray
    head: Layer
    output: np.ndarray

    def fold(self, vectors: np.ndarray) -> np.ndarray:
        """(words, offsets + 1, width) what a word adds at each offset, then its own vector.

        On their grids, vectors and weights multiply and add exactly. So a word's row cannot depend
        on the words that it was first seen with, and every process gives the same output.
        """
        vectors = on_grid(vectors, _VECTOR_GRID)
        first, width = self.convolutions[0], vectors.shape[1]
        folded = np.empty((len(vectors), len(first.offsets) + 1, width), np.float32)
        for place, weights in enumerate(first.weights.reshape(-1, width, width)):
            np.matmul(vectors, weights, out=folded[:, place])
        folded[:, 0] += first.bias
        folded[:, -1] = vectors
        return folded

    def _first_states(self, tokens: Tokens, folded: np.ndarray) -> np.ndarray:
        _, slots, width = folded.shape
        window = tokens.window(np.append(self.convolutions[0].offsets, 0)).T
        rows = np.append(tokens.types * slots, 0).take(window) + np.arange(slots)[:, None]
        table = folded.reshape(-1, width)
        states = np.empty((len(tokens) + 1, width), np.float32)
        states[-1] = 0
        for block in _blocks(len(tokens)):
            parts = table.take(rows[:, block], axis=0)
            total = parts[0]
            for part in parts[1:-1]:
                total += part
            np.add(np.maximum(total, 0, out=total), parts[-1], out=states[block])
        return states

    def run(self, tokens: Tokens, folded: np.ndarray, gate: float) -> tuple[np.ndarray, np.ndarray]:
        """The tokens whose gate's log-odds pass `gate`, and their (candidates, outputs) logits.

        `folded` is the table of `fold` for the tokens' word types.
        """
        states = self._first_states(tokens, folded)
        for layer in self.convolutions[1:]:
            window, later = tokens.window(layer.offsets), np.empty_like(states)
            later[-1] = 0
            for block in _blocks(len(tokens)):
                np.add(states[block], layer.apply(states, window[block]), out=later[block])
            states = later
        candidates = (states[:-1] @ self.gate[:-1] > gate - float(self.gate[-1])).nonzero()[0]
        window = tokens.window(self.head.offsets, candidates)
        logits = np.empty((len(candidates), self.output.shape[1]), np.float32)
        for block in _blocks(len(candidates)):
            np.matmul(self.head.apply(states, window[block]), self.output[:-1], out=logits[block])
        logits += self.output[-1]
        return candidates, logits

    def state(self) -> State:
        return {name: getattr(self, name) for name in ("convolutions", "gate", "head", "output")}

    @classmethod
    def from_state(cls, state: State) -> "Network":
        convolutions = [Layer(*layer) for layer in state["convolutions"]]
        return cls(convolutions, state["gate"], Layer(*state["head"]), state["output"])
