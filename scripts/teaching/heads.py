"""What a sentence network does with its last states, in torch: arcs, labels and other outputs."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from step.learn.sentence_network import REACH, distances
from step.learn.trees import best_trees
from step.training.net.device import array, tensor
from teaching.supervision import Grid

_ENDS = ("dependent", "head")


class Heads(nn.Module):
    """`sizes` has the classes of each output. With "relations" among them, it parses too."""

    def __init__(self, width: int, sizes: dict[str, int], arc: int, hidden: int) -> None:
        super().__init__()
        self.arcs = nn.ModuleDict({end: nn.Linear(width, arc) for end in _ENDS})
        self.distance = nn.Parameter(torch.zeros(2 * REACH + 1))
        self.ends = nn.ModuleDict({end: nn.Linear(width, hidden) for end in _ENDS})
        self.labeller = nn.Linear(hidden, sizes["relations"]) if "relations" in sizes else None
        self.outputs = nn.ModuleDict(
            {name: nn.Linear(width, size) for name, size in sizes.items() if name != "relations"}
        )

    def arc_scores(self, states: Tensor, grid: Grid) -> Tensor:
        """(dependents, sentences, heads)"""
        shape = int(grid.lengths.max()), len(grid.lengths), -1
        dependent, head = (self.arcs[end](states).view(shape) for end in _ENDS)
        scores = (dependent.transpose(0, 1) @ head.permute(1, 2, 0)).transpose(0, 1)
        padding = tensor(np.arange(shape[0]) >= grid.lengths[:, None]) * -1e4
        return scores + self.distance[tensor(distances(shape[0]))][:, None] + padding

    def _relations(self, states: Tensor, grid: Grid, offsets: Tensor) -> Tensor:
        assert self.labeller is not None
        places = grid.places, grid.places + offsets * len(grid.lengths)
        pairs = zip(_ENDS, places, strict=True)
        dependent, head = (self.ends[end](states.index_select(0, at)) for end, at in pairs)
        return self.labeller((dependent + head).relu())

    def loss(
        self, states: Tensor, grid: Grid, targets: dict[str, Tensor], weights: dict[str, float]
    ) -> Tensor:
        """A mean over the batch's tokens."""
        own, total = states.index_select(0, grid.places), states.new_zeros(())
        for name, target in targets.items():
            if name == "heads":
                logits = self.arc_scores(states, grid).flatten(0, 1).index_select(0, grid.places)
                target = grid.places // len(grid.lengths) + target
            elif name == "relations":
                logits = self._relations(states, grid, targets["heads"])
            else:
                logits = self.outputs[name](own)
            total = total + weights.get(name, 1) * functional.cross_entropy(logits, target)
        return total

    def predict(self, states: Tensor, grid: Grid) -> dict[str, np.ndarray]:
        """Each output's logits for each token, and any tree in the form of targets."""
        own = states.index_select(0, grid.places)
        found = {name: array(output(own)) for name, output in self.outputs.items()}
        if self.labeller is not None:
            heads = best_trees(array(self.arc_scores(states, grid).transpose(0, 1)), grid.lengths)
            offsets = (heads - np.arange(heads.shape[1])).T.ravel()[grid.places.cpu().numpy()]
            labels = array(self._relations(states, grid, tensor(offsets)))[:, 1:].argmax(axis=1)
            found |= {"heads": offsets, "relations": (labels + 1) * (offsets != 0)}
        return found
