"""The distilled network as a model."""

from dataclasses import dataclass

import numpy as np

from step.learn.sequence import label_in_order, log_odds
from step.learn.window_network import WindowNetwork
from step.models.model import Prediction
from step.models.word_vectors import WordVectors
from step.storage.archive import State
from step.text.tokens import Tokens

GATE_SHARE = 0.25
"""The head sees each token to which the gate gives this share of the lowest score wanted."""


@dataclass(frozen=True, eq=False)
class NetModel:
    """The network's outputs are "forms", and "labels" with a column for each B/I/O label listed."""

    vectors: WordVectors
    network: WindowNetwork
    labels: np.ndarray

    def _describe(self, words: list[str]) -> np.ndarray:
        return self.network.fold(self.vectors(words))

    def read(self, tokens: Tokens) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """Every token's state and logits, for a model that builds on this one."""
        return self.network.read(tokens, tokens.vocabulary.table(self._describe))

    def predict(self, tokens: Tokens, min_score: float) -> Prediction:
        gate = log_odds(GATE_SHARE * min(min_score, 0.5))
        candidates, logits = self.network.run(tokens, tokens.vocabulary.table(self._describe), gate)
        # Labels run down the first axis here, where NumPy reduces a short one far faster.
        scores = logits["labels"].T.copy()
        best = scores[1:].max(axis=0)
        odds = best + np.log(np.exp(scores[1:] - best).sum(axis=0)) - scores[0]
        # O moves so that the best label's lead over it is the log-odds of any mention.
        scores[0] = best - odds
        labelling = label_in_order(
            tokens, candidates, lambda some, _: scores.T[some], self.labels, 0, min_score
        )
        forms = np.zeros(len(tokens), np.intp)
        forms[candidates] = logits["forms"].argmax(axis=1)
        return Prediction(labelling, forms)

    def state(self) -> State:
        return {
            "vectors": self.vectors.state(),
            "network": self.network.state(),
            "labels": self.labels,
        }

    @classmethod
    def from_state(cls, state: State) -> "NetModel":
        vectors = WordVectors.from_state(state["vectors"])
        network = WindowNetwork.from_state(state["network"])
        return cls(vectors, network, state["labels"])


from_state = NetModel.from_state
