"""A linear SVM that gives every token a tag from its window: parts of speech, chunks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from step.learn.features import Column, Context, Feature
from step.learn.rows import Cell, Layout
from step.learn.svm import LinearSvm, predict
from step.storage.archive import State


@dataclass(frozen=True)
class Template:
    """What a tagger looks at, and how it is regularised."""

    features: Sequence[Feature]
    cells: Sequence[Cell]
    pairs: Sequence[tuple[Cell, Cell]]
    C: float
    smallest_weight: float


@dataclass(frozen=True)
class LinearTagger:
    layout: Layout
    svm: LinearSvm
    tags: list[str]

    @classmethod
    def fit(cls, template: Template, tables: Any, context: Context, gold: Column) -> "LinearTagger":
        from step.learn.svm_training import fit_linear

        at = np.arange(len(context.tokens))
        layout = Layout.fit(
            template.features, tables, context, at, template.cells, template.pairs, least=2
        )
        svm = fit_linear(
            layout.rows(context), gold.codes, layout.width, template.C, "squared_hinge"
        )
        return cls(layout, svm.pruned(template.smallest_weight), list(gold.names))

    def tag(self, context: Context) -> Column:
        return Column(predict(self.svm, self.layout.rows(context)), self.tags)

    def state(self) -> State:
        return {"layout": self.layout.state(), "svm": self.svm.state(), "tags": self.tags}

    @classmethod
    def from_state(cls, state: State, template: Template, tables: Any) -> "LinearTagger":
        layout = Layout.from_state(state["layout"], template.features, tables)
        return cls(layout, LinearSvm(**state["svm"]), state["tags"])
