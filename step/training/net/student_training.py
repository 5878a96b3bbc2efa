"""Train the student on soft labels."""

from dataclasses import dataclass

import numpy as np
import torch
from torch.nn import functional

from step.learn.progress import Progress, silent
from step.text.tokens import Tokens
from step.training.net.descent import descend
from step.training.net.device import tensor
from step.training.net.noise import Draw, Noise
from step.training.net.student import Student

_BATCH_SENTENCES = 128
_LEARNING_RATE = 4e-3
_HEAD_LOG_ODDS = -4.5
_FORM_WEIGHT = 0.3


@dataclass(frozen=True)
class SoftLabels:
    """(tokens, outputs) `targets` for the labels, and (tokens,) `forms`."""

    tokens: Tokens
    targets: np.ndarray
    forms: np.ndarray


def _loss(student: Student, soft_labels: SoftLabels, draw: Draw) -> torch.Tensor:
    """The gate learns from every token; the head from those that it may be shown."""
    targets, forms = tensor(soft_labels.targets[draw.at]), tensor(soft_labels.forms[draw.at])
    states = student.states(draw)
    gate, is_event = student.gate(states[:-1])[:, 0], 1 - targets[:, 0]
    shown = (gate > _HEAD_LOG_ODDS) | (is_event > 0.1)
    logits = student.logits(draw, states, shown.cpu().numpy().nonzero()[0])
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
    noise = Noise(student.encoder.word_list, soft_labels.tokens, random)
    count = len(soft_labels.tokens.sentences) - 1
    order = np.concatenate([random.permutation(count) for _ in range(epochs)])
    descend(
        student,
        lambda sentences: _loss(student, soft_labels, noise.draw(sentences)),
        np.split(order, range(_BATCH_SENTENCES, len(order), _BATCH_SENTENCES)),
        _LEARNING_RATE,
        lambda batches: progress(batches, "training the student"),
    )
