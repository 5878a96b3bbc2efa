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
    steady: bool = False,
) -> None:
    """`steady` clips gradients and forgets their sizes sooner, which a high rate needs."""
    model.to(DEVICE).train()
    betas = 0.9, 0.98 if steady else 0.999
    optimizer = torch.optim.AdamW(model.parameters(), rate, betas, weight_decay=0.05, fused=True)
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (_WARM_UP * steps + 1), 1 - step / steps)
    )
    for batch in progress(batches):
        loss(batch).backward()
        if steady:
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    model.eval()
