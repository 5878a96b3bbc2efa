"""The learned part of linking: logistic models over the parser's states and a few named values."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, repeat
from typing import NamedTuple, Self

import numpy as np

from step.storage import archive
from step.storage.card import Card
from step.syntax.mood import auxiliaries
from step.syntax.tree import Tree


class Description(NamedTuple):
    """What the models see of an event, beside its state. `form` is its verb group."""

    form: str
    status: str
    lemma: str
    place: str
    governor: str


def describe(tree: Tree, token: int, status: str) -> Description:
    form = tree.tags[token]
    for each in auxiliaries(tree, token):
        form += f" {tree.lemmas[each]} {tree.tags[each]}"
    place = f"{tree.relations[token]} {tree.markers[token]}"
    return Description(form, status, tree.lemmas[token], place, tree.lemmas[tree.heads[token]])


def of_pair(first: Description, second: Description, path: str) -> tuple[str, ...]:
    """`path` says how the two are joined: by a relation of the tree, or as sentences."""
    forms, statuses = f"{first.form}|{second.form}", f"{first.status}|{second.status}"
    return *first, *second, forms, statuses, path, f"{path}|{forms}"


@dataclass(eq=False)
class Logistic:
    """`values` lists what each slot may hold. `weights` has a row for each of those, after the
    bias and a row for the unknown. `dense` is (width of the states, labels)."""

    labels: list[str]
    values: list[list[str]]
    weights: np.ndarray
    dense: np.ndarray

    @cached_property
    def _rows(self) -> list[dict[str, int]]:
        firsts = accumulate(map(len, self.values), initial=2)
        return [
            {v: n for n, v in enumerate(own, first)}
            for own, first in zip(self.values, firsts, strict=False)
        ]

    def rows(self, described: Sequence[tuple[str, ...]]) -> np.ndarray:
        """(slots, examples) rows of `weights`."""
        slots = zip(self._rows, zip(*described, strict=True), strict=False)
        return np.array([list(map(known.get, own, repeat(1))) for known, own in slots], np.intp)

    def predict(
        self, states: np.ndarray, described: Sequence[tuple[str, ...]]
    ) -> tuple[list[str], list[float]]:
        """The likeliest label of each example, and its probability."""
        if not described:
            return [], []
        logits = states @ self.dense + self.weights[self.rows(described)].sum(axis=0)
        logits += self.weights[0]
        chances = 1 / np.exp(logits - logits.max(axis=1, keepdims=True)).sum(axis=1)
        return [self.labels[n] for n in logits.argmax(axis=1).tolist()], chances.tolist()


@dataclass(eq=False)
class LinkModel(archive.Stored):
    """`writing` links an event to the time of writing, and `order` links two events."""

    card: Card
    writing: Logistic
    order: Logistic

    def state(self) -> archive.State:
        names = ("labels", "values", "weights", "dense")
        parts = {"writing": self.writing, "order": self.order}
        states = {part: {n: getattr(own, n) for n in names} for part, own in parts.items()}
        return {"card": vars(self.card), **states}

    @classmethod
    def from_state(cls, state: archive.State) -> Self:
        return cls(Card(**state["card"]), Logistic(**state["writing"]), Logistic(**state["order"]))


@cache
def shipped_link_model() -> LinkModel:
    return LinkModel.open("links")
