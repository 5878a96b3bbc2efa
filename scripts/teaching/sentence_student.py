"""`SentenceNetwork` in torch, where it can be trained, and its export."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm

from step.learn.outputs import Outputs
from step.learn.sentence_network import Recurrent, SentenceNetwork, mirrored
from step.training.net.descent import descend
from step.training.net.device import array, tensor, with_bias
from step.training.net.noise import Draw, Noise
from step.training.net.student import dropped
from step.training.net.word_encoder import WordEncoder
from step.training.net.word_list import WordList
from teaching.heads import Heads
from teaching.supervision import Grid, Supervision, shuffled

_WORD_WIDTH, _HIDDEN, _DEPTH = 96, 64, 3
_DROPOUT, _RATE, _BATCH_TOKENS = 0.1, 8e-3, 2000


class _Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()

        def weights(rows: int) -> nn.Parameter:
            return nn.Parameter(torch.randn(2, rows, 3 * _HIDDEN) * 0.5 / rows**0.5)

        self.inputs, self.recurrent = weights(width), weights(_HIDDEN)
        self.bias = nn.Parameter(torch.zeros(2, 1, 3 * _HIDDEN))

    def forward(self, states: Tensor, mirror: Tensor) -> Tensor:
        length, count = mirror.shape
        both = torch.stack([states, states.index_select(0, mirror.flatten())])
        gates = torch.baddbmm(self.bias, both, self.inputs).view(2, length, count, -1)
        cell = output = states.new_zeros(2, count, _HIDDEN)
        outputs = []
        for word in gates.unbind(1):
            update, gate, candidate = (
                torch.baddbmm(word, output, self.recurrent).sigmoid().chunk(3, 2)
            )
            cell = torch.lerp(cell, 2 * candidate - 1, update)
            outputs.append(output := cell * gate)
        forwards, backwards = torch.stack(outputs, dim=1).flatten(1, 2)
        return torch.cat([forwards, backwards.index_select(0, mirror.flatten())], dim=1)

    def export(self) -> Recurrent:
        """The weights are halved, since 2 sigmoid(x) - 1 is tanh(x / 2)."""
        weights = (self.inputs, self.recurrent, self.bias)
        return Recurrent(*(array(torch.stack(each.chunk(3, 2)) / 2) for each in weights))


class SentenceStudent(nn.Module):
    def __init__(self, word_list: WordList, sizes: dict[str, int]) -> None:
        super().__init__()
        self.encoder = WordEncoder(word_list, _WORD_WIDTH)
        self.layers = nn.ModuleList(map(_Layer, [_WORD_WIDTH] + [2 * _HIDDEN] * (_DEPTH - 1)))
        self.heads = Heads(2 * _HIDDEN, sizes, arc=64, hidden=80)

    def states(self, draw: Draw) -> tuple[Tensor, Grid]:
        grid = Grid.of(np.diff(draw.tokens.sentences))
        mirror = tensor(mirrored(grid.lengths))
        states = grid.spread(self.encoder(draw.words)[:-1])
        states = dropped(states, _DROPOUT) if self.training else states
        for layer in self.layers:
            changed = layer(states, mirror)
            changed = dropped(changed, _DROPOUT) if self.training else changed
            states = changed + functional.pad(states, (0, 2 * _HIDDEN - states.shape[1]))
        return states, grid

    def fit(
        self,
        parts: Sequence[tuple[Supervision, float]],
        weights: dict[str, float],
        minor: dict[Supervision, np.ndarray],
    ) -> None:
        """As for a teacher. `minor` has the further tokens that a headline would leave out."""
        random, noises = np.random.default_rng(0), {}
        for part, _ in parts:
            noise = noises[part] = Noise(self.encoder.word_list, part.tokens, random)
            noise.is_minor |= minor[part]
            noise.is_minor[np.arange(len(part.tokens)) + part.targets["heads"]] = False

        def loss(batch: tuple[Supervision, np.ndarray]) -> Tensor:
            part, sentences = batch
            draw = noises[part].draw(sentences)
            targets = {name: values[draw.at] for name, values in part.targets.items()}
            order = draw.at.argsort()
            heads = order[draw.at.searchsorted(draw.at + targets["heads"], sorter=order)]
            targets["heads"] = heads - np.arange(len(heads))
            given = {name: tensor(values) for name, values in targets.items()}
            return self.heads.loss(*self.states(draw), given, weights)

        batches = shuffled(parts, _BATCH_TOKENS, random)
        descend(self, loss, batches, _RATE, partial(tqdm, desc="the student", mininterval=10), True)

    def export(self) -> SentenceNetwork:
        def named(linears: nn.ModuleDict) -> Outputs:
            return Outputs({name: with_bias(linear) for name, linear in linears.items()})

        return SentenceNetwork(
            layers=[layer.export() for layer in self.layers],
            arcs=named(self.heads.arcs),
            distance=array(self.heads.distance),
            ends=named(self.heads.ends),
            labeller=Outputs({"labels": with_bias(self.heads.labeller)}),
            outputs=named(self.heads.outputs),
        )
