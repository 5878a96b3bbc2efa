"""Train the student on soft labels, with noise that stands for text unlike the training text."""

from dataclasses import dataclass

import numpy as np
import torch
from torch.nn import functional

from step.learn.progress import Progress, silent
from step.models import word_vectors
from step.text.tokens import Tokens
from step.text.words import key
from step.training.net.device import DEVICE
from step.training.net.student import Student, StudentBatch

_BATCH_SENTENCES = 128
_LEARNING_RATE = 4e-3
_CASINGS = (str, str.lower, str.upper, str.title)
_CASING_SHARES = (0.76, 0.08, 0.08, 0.08)
_HEADLINE_SHARE = 0.04
_LEFT_OUT_OF_HEADLINES = frozenset(["the", "a", "an", "."])
_HEAD_LOG_ODDS = -4.5
_FORM_WEIGHT = 0.3


@dataclass(frozen=True)
class SoftLabels:
    """(tokens, outputs) `targets` for the labels, and (tokens,) `forms`."""

    tokens: Tokens
    targets: np.ndarray
    forms: np.ndarray


class _Noise:
    """Draws batches in which case is changed, rare words are unknown and articles go missing."""

    def __init__(self, student: Student, tokens: Tokens, random: np.random.Generator) -> None:
        self._tokens, self._random = tokens, random
        self._offsets = student.shape.convolution, student.shape.head
        words, listed = tokens.vocabulary.words, student.word_list.words
        keys = list(map(key, words))
        self._rows = word_vectors.table_rows({word: n for n, word in enumerate(listed)}, keys)
        known = [
            listed[row] if row >= 0 else own for row, own in zip(self._rows, keys, strict=True)
        ]
        self._affixes = word_vectors.affixes(known)
        self._shapes = np.array([word_vectors.shapes(list(map(case, words))) for case in _CASINGS])
        self._forgotten = 0.01 + 0.3 / (1 + student.word_list.counts[self._rows]) ** 0.7
        self._is_minor = np.array([own in _LEFT_OUT_OF_HEADLINES for own in keys])

    def draw(self, sentences: np.ndarray) -> tuple[np.ndarray, StudentBatch]:
        """Which tokens the batch holds, and the student's view of them."""
        tokens, random = self._tokens, self._random
        firsts = tokens.sentences[sentences]
        lengths = tokens.sentences[sentences + 1] - firsts
        sentence = np.repeat(np.arange(len(sentences)), lengths)
        at = (firsts - lengths.cumsum() + lengths)[sentence] + np.arange(len(sentence))
        is_headline = (random.random(len(sentences)) < _HEADLINE_SHARE) & (lengths > 3)
        kept = ~(is_headline[sentence] & self._is_minor[tokens.types[at]])
        at, sentence = at[kept], sentence[kept]
        types, bounds = tokens.types[at], sentence.searchsorted(np.arange(len(sentences) + 1))
        batch = Tokens(tokens.vocabulary, types, at, at, bounds, bounds[[0, -1]])
        casing = random.choice(len(_CASINGS), len(sentences), p=_CASING_SHARES)[sentence]
        is_forgotten = random.random(len(at)) < self._forgotten[types]
        distinct, words = np.unique(np.append(2 * types + is_forgotten, 0), return_inverse=True)
        arrays = (
            np.where(distinct & 1, -1, self._rows[distinct >> 1]),
            self._affixes[distinct >> 1],
            words,
            self._shapes[np.append(casing, 0), np.append(types, 0)],
        )
        windows = [_tensor(batch.window(offsets) % (len(at) + 1)) for offsets in self._offsets]
        rows, affixes, numbers, shapes = map(_tensor, arrays)
        return at, StudentBatch(rows, affixes, numbers, shapes, windows)


def _tensor(array: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(np.ascontiguousarray(array)).to(DEVICE)


def _loss(
    student: Student, inputs: StudentBatch, targets: torch.Tensor, forms: torch.Tensor
) -> torch.Tensor:
    """The gate learns from every token; the head from those that it may be shown."""
    states = student.states(inputs)
    gate, is_event = student.gate(states[:-1])[:, 0], 1 - targets[:, 0]
    shown = (gate > _HEAD_LOG_ODDS) | (is_event > 0.1)
    logits = student.logits(states, inputs.windows[-1][shown])
    form_losses = functional.cross_entropy(logits["forms"], forms[shown], reduction="none")
    total = (
        0.5 * functional.binary_cross_entropy_with_logits(gate, is_event, reduction="sum")
        + functional.cross_entropy(logits["labels"], targets[shown], reduction="sum")
        + _FORM_WEIGHT * form_losses.sum()
    )
    return total / max(len(targets), 1)


def teach(
    student: Student, soft_labels: SoftLabels, epochs: int, seed: int, progress: Progress = silent
) -> None:
    random = np.random.default_rng(seed)
    noise = _Noise(student, soft_labels.tokens, random)
    order = np.concatenate(
        [random.permutation(len(soft_labels.tokens.sentences) - 1) for _ in range(epochs)]
    )
    steps = range(0, len(order), _BATCH_SENTENCES)
    student.to(DEVICE).train()
    optimizer = torch.optim.AdamW(
        student.parameters(), _LEARNING_RATE, weight_decay=0.05, fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.03 * len(steps) + 1), 1 - step / len(steps))
    )
    for first in progress(steps, "training the student"):
        at, inputs = noise.draw(order[first : first + _BATCH_SENTENCES])
        _loss(
            student, inputs, _tensor(soft_labels.targets[at]), _tensor(soft_labels.forms[at])
        ).backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    student.eval()
