"""`WordVectors` in torch, where they can be trained, and their export."""

import numpy as np
import torch
from torch import Tensor, nn

from step.models import word_vectors
from step.models.word_vectors import AFFIX_BUCKETS, SHAPE_COUNT, WordVectors
from step.training.net.device import array, tensor
from step.training.net.noise import WordBatch
from step.training.net.word_list import OWN_VECTOR_COUNT, WordList

_LEVELS = 15


class WordEncoder(nn.Module):
    """A word's vector: from what was known of it, its spelling, and its own if it is common."""

    priors: Tensor

    def __init__(self, word_list: WordList, width: int) -> None:
        super().__init__()
        self.word_list = word_list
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

    def _vectors(self, rows: Tensor, affixes: Tensor) -> Tensor:
        known = self.from_priors(self.priors[rows]) + self.own(rows.clamp(0, self.common))
        return self.affixes(affixes) + known * (rows >= 0)[:, None]

    def forward(self, batch: WordBatch) -> Tensor:
        """(tokens + 1, width)"""
        vectors = self._vectors(batch.rows, batch.affixes).index_select(0, batch.words)
        return vectors + self.shapes(batch.shapes)

    @torch.no_grad()
    def export(self) -> WordVectors:
        """Each word's vector is computed here, once, and rounded: a rare word's to five bits."""
        words = self.word_list.words
        rows = np.arange(len(words))
        vectors = array(self._vectors(tensor(rows), tensor(word_vectors.affixes(words))))
        levels = np.where(rows < self.common, 127, _LEVELS)
        scales = (abs(vectors).max(axis=1) / levels + 1e-6).astype(np.float16).astype(np.float32)
        return WordVectors(
            rows={word: row for row, word in enumerate(words)},
            table=(vectors / scales[:, None]).round().clip(-127, 127).astype(np.int8),
            scales=scales,
            affixes=array(self.affixes.weight.half()),
            shapes=array(self.shapes.weight),
        )
