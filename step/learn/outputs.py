"""A network's last layer: several named outputs, computed in one product."""

from itertools import accumulate, pairwise

import numpy as np


class Outputs:
    """`weights` has an (inputs + 1, size) matrix for each name, whose last row is the bias."""

    def __init__(self, weights: dict[str, np.ndarray]) -> None:
        self.weights = weights
        joined = np.ascontiguousarray(np.hstack(list(weights.values()), dtype=np.float32))
        self.matrix, self._bias = joined[:-1], joined[-1]
        self._bounds = list(pairwise([0, *accumulate(own.shape[1] for own in weights.values())]))

    def named(self, products: np.ndarray) -> dict[str, np.ndarray]:
        """(rows, size) logits by name, from the inputs' product with `matrix`, which is used up."""
        products += self._bias
        parts = (products[:, first:stop] for first, stop in self._bounds)
        return dict(zip(self.weights, parts, strict=True))

    def __call__(self, inputs: np.ndarray) -> dict[str, np.ndarray]:
        return self.named(inputs @ self.matrix)
