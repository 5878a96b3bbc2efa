"""The network of `step.learn.window_network` in torch, where it can be trained, and its export."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from step.analysis.attributes import Form
from step.learn.outputs import Outputs
from step.learn.window_network import WEIGHT_GRID, Layer, WindowNetwork, on_grid
from step.models import word_vectors
from step.models.net import NetModel
from step.models.word_vectors import AFFIX_BUCKETS, SHAPE_COUNT, WordVectors
from step.training.net.word_list import OWN_VECTOR_COUNT, WordList

_LEVELS = 15
_DROPOUT = 0.1


@dataclass(frozen=True)
class Shape:
    """The width of the states, the offsets that each layer reads, and the head's width.

    Wider and deeper networks scored no higher: the limit is the labels, not the student.
    """

    width: int = 48
    convolution: tuple[int, ...] = (-2, -1, 0, 1, 2)
    head: tuple[int, ...] = (-4, -2, -1, 0, 1)
    hidden: int = 128


class StudentBatch(NamedTuple):
    """A batch. `rows` (-1 if unknown) and `affixes` have an entry for each distinct word.

    `words` and `shapes` have one a token and a last one for the edge; `windows` one a layer.
    """

    rows: Tensor
    affixes: Tensor
    words: Tensor
    shapes: Tensor
    windows: list[Tensor]


def _gather(states: Tensor, window: Tensor) -> Tensor:
    return states.index_select(0, window.flatten()).view(
        len(window), window.shape[1] * states.shape[1]
    )


def _array(tensor: Tensor) -> np.ndarray:
    return np.ascontiguousarray(tensor.detach().float().cpu().numpy())


def _with_bias(linear: nn.Linear) -> np.ndarray:
    return np.vstack([_array(linear.weight.T), _array(linear.bias)])


class Student(nn.Module):
    priors: Tensor

    def __init__(self, word_list: WordList, labels: np.ndarray, shape: Shape) -> None:
        super().__init__()
        self.word_list, self.labels, self.shape = word_list, labels, shape
        width = shape.width
        self.register_buffer("priors", torch.from_numpy(word_list.priors), persistent=False)
        self.from_priors = nn.Sequential(
            nn.Linear(self.priors.shape[1], 256), nn.ReLU(), nn.Linear(256, width)
        )
        self.common = int((word_list.counts >= OWN_VECTOR_COUNT).sum())
        self.own = nn.Embedding(self.common + 1, width, padding_idx=self.common)
        self.affixes = nn.EmbeddingBag(AFFIX_BUCKETS, width, mode="sum")
        self.shapes = nn.Embedding(SHAPE_COUNT, width)
        for table in (self.own, self.affixes, self.shapes):
            nn.init.zeros_(table.weight)
        self.convolution = nn.Linear(len(shape.convolution) * width, width)
        self.gate = nn.Linear(width, 1)
        self.head = nn.Linear(len(shape.head) * width, shape.hidden)
        sizes = {"labels": len(labels), "forms": len(Form)}
        self.outputs = nn.ModuleDict({k: nn.Linear(shape.hidden, n) for k, n in sizes.items()})

    def vectors(self, rows: Tensor, affixes: Tensor) -> Tensor:
        known = self.from_priors(self.priors[rows]) + self.own(rows.clamp(0, self.common))
        vectors: Tensor = self.affixes(affixes) + known * (rows >= 0)[:, None]
        return vectors

    def states(self, inputs: StudentBatch) -> Tensor:
        """(tokens + 1, width) after the convolution."""
        states: Tensor = self.vectors(inputs.rows, inputs.affixes).index_select(0, inputs.words)
        states = states + self.shapes(inputs.shapes)
        if self.training:
            # One mask for every few tokens costs a fraction of one for each.
            masks = functional.dropout(states.new_ones(61, states.shape[1]), _DROPOUT)
            states = states * masks.repeat(len(states) // len(masks) + 1, 1)[: len(states)]
        changed = states[:-1] + self.convolution(_gather(states, inputs.windows[0])).relu()
        return functional.pad(changed, (0, 0, 0, 1))

    def logits(self, states: Tensor, window: Tensor) -> dict[str, Tensor]:
        hidden = self.head(_gather(states, window)).relu()
        return {name: output(hidden) for name, output in self.outputs.items()}

    @torch.no_grad()
    def export(self) -> NetModel:
        """Each word's vector is computed here, once, and rounded: a rare word's to five bits."""
        words, device = self.word_list.words, self.priors.device
        affixes = torch.from_numpy(word_vectors.affixes(words).copy()).to(device)
        vectors = _array(self.vectors(torch.arange(len(words), device=device), affixes))
        levels = np.where(np.arange(len(words)) < self.common, 127, _LEVELS)
        scales = (abs(vectors).max(axis=1) / levels + 1e-6).astype(np.float16).astype(np.float32)
        table = (vectors / scales[:, None]).round().clip(-127, 127).astype(np.int8)
        rows = {word: row for row, word in enumerate(words)}
        spelling = _array(self.affixes.weight.half()), _array(self.shapes.weight)

        def layer(offsets: tuple[int, ...], linear: nn.Linear) -> Layer:
            weights = on_grid(_array(linear.weight.T), WEIGHT_GRID)
            return Layer(np.array(offsets), weights, _array(linear.bias))

        network = WindowNetwork(
            layer(self.shape.convolution, self.convolution),
            _with_bias(self.gate)[:, 0],
            layer(self.shape.head, self.head),
            Outputs({name: _with_bias(output) for name, output in self.outputs.items()}),
        )
        return NetModel(WordVectors(rows, table, scales, *spelling), network, self.labels)
