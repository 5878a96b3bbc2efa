"""The paper's first baseline: each word gets its most frequent label, and an unseen word O."""

from dataclasses import dataclass

import numpy as np

from step.analysis.analyzer import Analysis
from step.learn.features import number
from step.learn.sequence import Labelling, label_in_order
from step.storage.archive import State
from step.text.tokens import Tokens
from step.text.words import identifiers

_PRIOR = 0.1


@dataclass(frozen=True, eq=False)
class Memory:
    """`counts` (words + 1, labels) has a row for each word in `rows`, and row 0 for the rest."""

    rows: dict[str, int]
    counts: np.ndarray

    @classmethod
    def fit(cls, tokens: Tokens, labels: np.ndarray, at: np.ndarray, label_count: int) -> "Memory":
        at = at[~tokens.describe(identifiers)[at]]
        types, rows = np.unique(tokens.types[at], return_inverse=True)
        counts = np.zeros((len(types) + 1, label_count), np.int32)
        np.add.at(counts, (rows + 1, labels[at]), 1)
        return cls(number(tokens.vocabulary.words[each] for each in types), counts)

    def _describe(self, words: list[str]) -> np.ndarray:
        return np.array([self.rows.get(word, 0) for word in words], np.intp)

    def label(self, analysis: Analysis, at: np.ndarray, min_score: float) -> Labelling:
        counts = self.counts[analysis.tokens.describe(self._describe)[at]]
        was_event = counts[:, 1:].any(axis=1)
        scores = np.log(counts[was_event] + _PRIOR)
        outputs = np.arange(counts.shape[1])
        return label_in_order(
            analysis.tokens, at[was_event], lambda some, _: scores[some], outputs, 0, min_score
        )

    def state(self) -> State:
        return {"words": list(self.rows), "counts": self.counts}

    @classmethod
    def from_state(cls, state: State) -> "Memory":
        return cls(number(state["words"]), state["counts"])
