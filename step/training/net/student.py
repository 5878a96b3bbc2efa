"""The network of `step.learn.window_network` in torch, where it can be trained, and its export."""

from dataclasses import dataclass

import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from step.analysis.verb_group import Form
from step.learn.outputs import Outputs
from step.learn.window_network import WEIGHT_GRID, Layer, WindowNetwork, on_grid
from step.models.net import NetModel
from step.training.net.device import array, tensor, with_bias
from step.training.net.noise import Draw
from step.training.net.word_encoder import WordEncoder
from step.training.net.word_list import WordList

_DROPOUT = 0.1


@dataclass(frozen=True)
class Shape:
    """The width of the states, the offsets that each layer reads, and the head's width.

    A width of 48 scores within a point of this one, and tags more slowly.
    """

    width: int = 32
    convolution: tuple[int, ...] = (-2, -1, 0, 1, 2)
    head: tuple[int, ...] = (-4, -2, -1, 0, 1)
    hidden: int = 96


def _gather(states: Tensor, window: Tensor) -> Tensor:
    return states.index_select(0, window.flatten()).view(
        len(window), window.shape[1] * states.shape[1]
    )


def dropped(states: Tensor, share: float) -> Tensor:
    """Dropout with one mask for every few rows, which costs a fraction of one for each."""
    masks = functional.dropout(states.new_ones(61, states.shape[1]), share)
    return states * masks.repeat(len(states) // len(masks) + 1, 1)[: len(states)]


class Student(nn.Module):
    def __init__(self, word_list: WordList, labels: np.ndarray, shape: Shape) -> None:
        super().__init__()
        self.labels, self.shape, width = labels, shape, shape.width
        self.encoder = WordEncoder(word_list, width)
        self.convolution = nn.Linear(len(shape.convolution) * width, width)
        self.gate = nn.Linear(width, 1)
        self.head = nn.Linear(len(shape.head) * width, shape.hidden)
        sizes = {"labels": len(labels), "forms": len(Form)}
        self.outputs = nn.ModuleDict({k: nn.Linear(shape.hidden, n) for k, n in sizes.items()})

    def states(self, draw: Draw) -> Tensor:
        """(tokens + 1, width) after the convolution."""
        states = self.encoder(draw.words)
        states = dropped(states, _DROPOUT) if self.training else states
        window = tensor(draw.tokens.window(self.shape.convolution) % len(states))
        changed = states[:-1] + self.convolution(_gather(states, window)).relu()
        return functional.pad(changed, (0, 0, 0, 1))

    def logits(self, draw: Draw, states: Tensor, at: np.ndarray) -> dict[str, Tensor]:
        window = tensor(draw.tokens.window(self.shape.head, at) % len(states))
        hidden = self.head(_gather(states, window)).relu()
        return {name: output(hidden) for name, output in self.outputs.items()}

    def export(self) -> NetModel:
        def layer(offsets: tuple[int, ...], linear: nn.Linear) -> Layer:
            weights = on_grid(array(linear.weight.T), WEIGHT_GRID)
            return Layer(np.array(offsets), weights, array(linear.bias))

        network = WindowNetwork(
            convolution=layer(self.shape.convolution, self.convolution),
            gate=with_bias(self.gate)[:, 0],
            head=layer(self.shape.head, self.head),
            outputs=Outputs({name: with_bias(output) for name, output in self.outputs.items()}),
        )
        return NetModel(self.encoder.export(), network, self.labels)
