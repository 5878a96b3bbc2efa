"""STEP's learner: an SVM over a window of features and the labels given to earlier words."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from step.learn.features import Context, Feature
from step.learn.rows import Layout, stack
from step.learn.sequence import Labelling, label_in_order, log_odds
from step.learn.svm import LinearSvm, Svm, svm_from_state
from step.storage.archive import State
from step.text.tokens import Tokens

DEFAULT_SLOPE = 1.5
"""Log-odds for each unit of margin, where there were too few documents to fit it."""

# A token this far on the linear stage's O side is O.
_SETTLED = 0.6


def with_history(rows: np.ndarray, previous: np.ndarray, first: int, labels: int) -> np.ndarray:
    """Append a slot for each previous label, in dimensions from `first` on."""
    return np.hstack([rows, stack(previous + 1, [labels] * previous.shape[1], first - 1)])


def labels_before(tokens: Tokens, labels: np.ndarray, at: np.ndarray, reach: int) -> np.ndarray:
    """(positions, reach) the previous labels, nearest first and -1 at the edge."""
    return np.append(labels, -1)[tokens.window(range(-1, -reach - 1, -1), at)]


@dataclass(frozen=True)
class WindowSvm:
    """`screen`, where there is one, is a linear SVM that spares the kernel the easy O tokens."""

    layout: Layout
    window: int
    label_count: int
    svm: Svm
    screen: LinearSvm | None = None
    slope: float = DEFAULT_SLOPE

    def full_rows(self, rows: np.ndarray, previous: np.ndarray) -> np.ndarray:
        return with_history(rows, previous, self.layout.width, self.label_count)

    def _further(self, min_score: float) -> float:
        """The margin that a lower threshold gives up. A lead over O is about twice a margin."""
        return max(0.0, -log_odds(min_score) / (2 * self.slope))

    def label_rows(
        self, tokens: Tokens, at: np.ndarray, rows: np.ndarray, min_score: float = 0.5
    ) -> Labelling:
        """Label the tokens `at`, whole sentences, whose rows are given."""
        if self.screen is not None:
            settled = _SETTLED + self._further(min_score)
            unsettled = self.screen.decide(rows)[:, 0] < settled
            at, rows = at[unsettled], rows[unsettled]
        outputs = self.svm.labels
        # A corpus of nothing but events has taught no O; it then stands at the margin.
        padding = [(0, 0), (int(outputs[0] != 0), 0)]

        def score(some: np.ndarray | slice, previous: np.ndarray) -> np.ndarray:
            decisions = self.svm.decide(self.full_rows(rows[some], previous))
            return self.slope * np.pad(decisions, padding, constant_values=-1)

        return label_in_order(tokens, at, score, np.union1d(0, outputs), self.window, min_score)

    def label(self, context: Context, at: np.ndarray, min_score: float) -> Labelling:
        return self.label_rows(context.tokens, at, self.layout.rows(context, at), min_score)

    def state(self) -> State:
        return {
            "layout": self.layout.state(),
            "window": self.window,
            "label_count": self.label_count,
            "svm": self.svm.state(),
            "screen": self.screen and self.screen.state(),
            "slope": self.slope,
        }

    @classmethod
    def from_state(cls, state: State, features: list[Feature], tables: Any) -> "WindowSvm":
        return cls(
            Layout.from_state(state["layout"], features, tables),
            state["window"],
            state["label_count"],
            svm_from_state(state["svm"]),
            state["screen"] and LinearSvm(**state["screen"]),
            state["slope"],
        )
