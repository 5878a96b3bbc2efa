"""An adapted model's row for a token: the networks' vectors, and features of the words near it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from step import features as feature_sets
from step.analysis import templates
from step.analysis.lexicon import SUPERSENSES, Lexicon
from step.learn.features import Feature, WordFeature
from step.learn.rows import Layout
from step.learn.softmax import MixedRows
from step.models.adapted.derivation import derivation
from step.models.adapted.view import View
from step.storage.archive import State

FEATURES: list[Feature] = [
    *feature_sets.select(["stem", "root-verb", "cluster", "prefix-3", "suffix-3", "suffix-4"]),
    *feature_sets.select(["time-chunk"]),
    *templates.TIMES.features,
    WordFeature("prefix-2", lambda word, _: word[:2].lower()),
    WordFeature("derivation", derivation),
    WordFeature("supersenses", lambda word, lexicon: lexicon.lookup(word, SUPERSENSES)),
]

Source = tuple[str, int]
"""The name of one of a view's `vectors`, and the offset of the token that it is read from."""


@dataclass(frozen=True, eq=False)
class Inputs:
    """Where an offset lies outside the sentence, the token's own vector stands in."""

    sources: Sequence[Source]
    layout: Layout

    def rows(self, view: View, at: np.ndarray) -> MixedRows:
        names, offsets = zip(*self.sources, strict=True)
        window = view.tokens.window(offsets, at)
        owners = np.where(window < 0, at[:, None], window).T
        vectors = [view.vectors[name] for name in names]
        entries = [each.entries[own] for each, own in zip(vectors, owners, strict=True)]
        return MixedRows(
            tables=[each.table for each in vectors],
            entries=np.column_stack(entries),
            slots=self.layout.rows(view, at),
            width=self.layout.width,
        )

    def state(self) -> State:
        return {"sources": self.sources, "layout": self.layout.state()}

    @classmethod
    def from_state(cls, state: State, lexicon: Lexicon) -> "Inputs":
        return cls(state["sources"], Layout.from_state(state["layout"], FEATURES, lexicon))
