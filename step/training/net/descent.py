"""Gradient descent, with a short warm-up and then a rate that falls to nothing."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import torch

from step.training.net.device import DEVICE

Batch = TypeVar("Batch")
_WARM_UP = 0.03


def descend(
    model: torch.nn.Module,
    loss: Callable[[Batch], torch.Tensor],
    batches: Sequence[Batch],
    rate: float,
    progress: Callable[[Sequence[Batch]], Iterable[Batch]],
) -> None:
    model.to(DEVICE).train()
    optimizer = torch.optim.AdamW(model.parameters(), rate, weight_decay=0.05, fused=True)
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (_WARM_UP * steps + 1), 1 - step / steps)
    )
    for batch in progress(batches):
        loss(batch).backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    model.eval()
