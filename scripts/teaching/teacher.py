"""A teacher: a BiLSTM over the frozen encoder's states, with a head for each corpus's labels."""

import hashlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from step.learn.sentence_network import by_length, mirrored
from step.training.net.descent import descend
from step.training.net.device import DEVICE, mixed_precision, tensor
from step.training.net.noise import places
from step.training.net.student import dropped
from teaching.encoder import WIDTH, Encoder
from teaching.heads import Heads
from teaching.supervision import Grid, Supervision, shuffled

_HIDDEN, _DEPTH, _DROPOUT, _RATE, _BATCH_TOKENS = 160, 2, 0.25, 2e-3, 800


class Teacher(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, encoder: Encoder, sizes: dict[str, int]) -> None:
        super().__init__()
        self.encoder = encoder
        self.register_buffer("mean", torch.zeros(WIDTH))
        self.register_buffer("spread", torch.ones(WIDTH))
        self.narrow = nn.Linear(WIDTH, 2 * _HIDDEN)
        self.directions = nn.ModuleList(nn.LSTM(2 * _HIDDEN, _HIDDEN) for _ in range(2 * _DEPTH))
        self.heads = Heads(2 * _HIDDEN, sizes, arc=128, hidden=160)

    def _states(self, part: Supervision, sentences: np.ndarray) -> tuple[Tensor, Grid]:
        def drop(states: Tensor) -> Tensor:
            return dropped(states, _DROPOUT) if self.training else states

        grid = Grid.of(part.lengths[sentences])
        mirror = tensor(mirrored(grid.lengths))
        encoded = tensor(self.encoder.states([part.sentences[n] for n in sentences])).float()
        states = grid.spread(self.narrow(drop((encoded - self.mean) / self.spread)).relu())
        for forwards, backwards in zip(self.directions[::2], self.directions[1::2], strict=True):
            inputs = drop(states)
            ahead = forwards(inputs.view(*mirror.shape, -1))[0].flatten(0, 1)
            behind = backwards(inputs[mirror])[0].flatten(0, 1).index_select(0, mirror.flatten())
            states = states + torch.cat([ahead, behind], dim=1)
        return drop(states), grid

    def fit(self, parts: Sequence[tuple[Supervision, float]], weights: dict[str, float]) -> None:
        """`parts` are corpora with their epochs; `weights` are those of the outputs' losses."""

        def loss(batch: tuple[Supervision, np.ndarray]) -> Tensor:
            part, sentences = batch
            at, _ = places(part.tokens, sentences)
            targets = {name: tensor(values[at]) for name, values in part.targets.items()}
            with mixed_precision():
                states, grid = self._states(part, sentences)
            return self.heads.loss(states.float(), grid, targets, weights)

        self.encoder.prepare([sentence for part, _ in parts for sentence in part.sentences])
        sample = tensor(self.encoder.states(parts[0][0].sentences[:2000])).float()
        self.mean, self.spread = sample.mean(dim=0), sample.std(dim=0)
        batches = shuffled(parts, _BATCH_TOKENS, np.random.default_rng(0))
        descend(self, loss, batches, _RATE, partial(tqdm, desc="a teacher", mininterval=10))

    @torch.no_grad()
    def label(self, part: Supervision) -> dict[str, np.ndarray]:
        """What `Heads.predict` gives, for all the tokens."""
        self.encoder.prepare(part.sentences)
        found: dict[str, np.ndarray] = {}
        for sentences in tqdm(list(by_length(part.lengths, 2000)), "labelling", mininterval=10):
            at, _ = places(part.tokens, sentences)
            for name, values in self.heads.predict(*self._states(part, sentences)).items():
                shape = len(part.tokens), *values.shape[1:]
                found.setdefault(name, np.empty(shape, values.dtype))[at] = values
        return found


def trained(
    cache: Path,
    sizes: dict[str, int],
    parts: Sequence[tuple[Supervision, float]],
    weights: dict[str, float],
) -> Teacher:
    """A teacher that has learnt these parts: from the cache, if one there has."""
    digest = hashlib.sha256(repr([sizes, weights]).encode())
    for part, epochs in parts:
        digest.update(repr([part.sentences, epochs]).encode())
        digest.update(b"".join(values.tobytes() for values in part.targets.values()))
    path = cache / f"teacher-{digest.hexdigest()[:20]}.pt"
    torch.manual_seed(0)
    teacher = Teacher(Encoder(cache), sizes).to(DEVICE)
    if path.exists():
        teacher.load_state_dict(torch.load(path))
    else:
        teacher.fit(parts, weights)
        torch.save(teacher.state_dict(), path)
    return teacher.eval()
