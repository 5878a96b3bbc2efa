"""Tokens with what is known of them, and the batches that they are learnt in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from step.learn.sentence_network import by_length
from step.text.tokens import Tokens
from step.training.net.device import tensor
from step.training.net.noise import places
from teaching.encoder import spelled


@dataclass(frozen=True, eq=False)
class Supervision:
    """Each of `targets` has a row a token: a class's number, or a probability for each class.

    A row of zeros teaches nothing. "heads" holds the distance from each token to its head.
    """

    tokens: Tokens
    targets: dict[str, np.ndarray]

    @cached_property
    def sentences(self) -> list[str]:
        return spelled(self.tokens)

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.diff(self.tokens.sentences)

    def only(self, is_kept: np.ndarray) -> "Supervision":
        """Some of the sentences, as one document."""
        at, sentence = places(self.tokens, is_kept.nonzero()[0])
        bounds = sentence.searchsorted(np.arange(is_kept.sum() + 1))
        tokens = Tokens(
            self.tokens.vocabulary, self.tokens.types[at], at, at, bounds, bounds[[0, -1]]
        )
        return Supervision(tokens, {name: values[at] for name, values in self.targets.items()})

    def batches(self, epochs: float, budget: int, random: np.random.Generator) -> list[np.ndarray]:
        """Sentences of like length, longest first. Part of an epoch is a sample of its batches."""
        batches: list[np.ndarray] = []
        while epochs > 0:
            order = random.permutation(len(self.lengths))
            groups = list(by_length(self.lengths[order], budget))
            batches += [order[group] for group in groups if random.random() < epochs]
            epochs -= 1
        return batches


def shuffled(
    parts: Sequence[tuple[Supervision, float]], budget: int, random: np.random.Generator
) -> list[tuple[Supervision, np.ndarray]]:
    """The batches of several corpora, each for its own number of epochs."""
    mixed = [
        (part, batch) for part, epochs in parts for batch in part.batches(epochs, budget, random)
    ]
    return [mixed[number] for number in random.permutation(len(mixed))]


class Grid(NamedTuple):
    """A batch's tokens laid out as (longest, sentences), first words first, with padding."""

    lengths: np.ndarray
    places: Tensor

    @classmethod
    def of(cls, lengths: np.ndarray) -> "Grid":
        sentence = np.repeat(np.arange(len(lengths)), lengths)
        word = np.arange(len(sentence)) - (lengths.cumsum() - lengths)[sentence]
        return cls(lengths, tensor(word * len(lengths) + sentence))

    def spread(self, rows: Tensor) -> Tensor:
        """(longest * sentences, width) from (tokens, width)."""
        empty = rows.new_zeros(int(self.lengths.max()) * len(self.lengths), rows.shape[1])
        return torch.index_copy(empty, 0, self.places, rows)
