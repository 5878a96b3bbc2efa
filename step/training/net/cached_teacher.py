"""The teachers' part of distillation, in stages that are kept on disk and so can be resumed."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch

from step.learn.progress import Progress, silent
from step.storage.atomic import private_folder, replacing
from step.text.tokens import Tokens
from step.training.net.teacher import Teacher

_SHARD_SENTENCES = 2000


def digest(*values: object) -> str:
    """A name for a stage's result, from all that the result depends on."""
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:20]


def sentences_of(tokens: Tokens) -> list[list[str]]:
    words = tokens.words()
    return [words[first:stop] for first, stop in pairwise(tokens.sentences.tolist())]


@dataclass
class CachedTeacher:
    """One teacher, fine-tuned on `gold` when first needed. Results are kept under `cache`."""

    name: str
    gold: Tokens
    labels: np.ndarray
    label_count: int
    epochs: int
    seed: int
    cache: Path
    progress: Progress = silent

    @cached_property
    def folder(self) -> Path:
        given = sentences_of(self.gold), self.labels.tolist(), self.label_count
        name = f"teacher-{digest(self.name, self.epochs, self.seed, *given)}"
        return private_folder(self.cache, name)

    @cached_property
    def teacher(self) -> Teacher:
        weights = self.folder / "weights"
        if weights.exists():
            return Teacher(weights, self.label_count)
        torch.manual_seed(self.seed)
        teacher = Teacher(self.name, self.label_count)
        labels = np.split(self.labels, self.gold.sentences[1:-1])
        teacher.fit(sentences_of(self.gold), labels, self.epochs, self.seed, self.progress)
        teacher.save(self.folder / "unfinished")
        (self.folder / "unfinished").rename(weights)
        return teacher

    def logits(self, tokens: Tokens) -> np.ndarray:
        """(tokens, labels) the teacher's opinion of each token."""
        sentences = sentences_of(tokens)
        shards = [np.empty((0, self.label_count), np.float16)]
        for first in self.progress(range(0, len(sentences), _SHARD_SENTENCES), "labelling text"):
            shard = sentences[first : first + _SHARD_SENTENCES]
            path = self.folder / f"logits-{digest(shard)}.npy"
            if not path.exists():
                logits = self.teacher.label(shard)
                with replacing(path) as file:
                    np.save(file, logits)
            shards.append(np.load(path))
        return np.concatenate(shards)
