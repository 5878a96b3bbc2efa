"""The distilled network as a model."""

from dataclasses import dataclass

import numpy as np

from step.learn.archive import State
from step.learn.network import Network
from step.learn.sequence import Labelling, label_in_order, log_odds
from step.models.word_vectors import WordVectors
from step.text.tokens import Tokens

GATE_SHARE = 0.25
"""The head sees each token to which the gate gives this share of the lowest score wanted."""


@dataclass(frozen=True, eq=False)
class Net:
    """The network's first outputs are for the B/I/O labels in `outputs`; the rest are for forms."""

    vectors: WordVectors
    network: Network
    outputs: np.ndarray

    def _describe(self, words: list[str]) -> np.ndarray:
        return self.network.fold(self.vectors(words))

    def label(self, tokens: Tokens, min_score: float) -> tuple[Labelling, np.ndarray]:
        gate = log_odds(GATE_SHARE * min(min_score, 0.5))
        candidates, logits = self.network.run(tokens, tokens.vocabulary.table(self._describe), gate)
        # Labels run down the first axis here, where NumPy reduces a short one far faster.
        scores = logits[:, : len(self.outputs)].T.copy()
        best = scores[1:].max(axis=0)
        odds = best + np.log(np.exp(scores[1:] - best).sum(axis=0)) - scores[0]
        # O moves so that the best label's lead over it is the log-odds of any mention.
        scores[0] = best - odds
        labelling = label_in_order(
            tokens, candidates, lambda some, _: scores.T[some], self.outputs, 0, min_score
        )
        forms = np.zeros(len(tokens), np.intp)
        forms[candidates] = logits[:, len(self.outputs) :].argmax(axis=1)
        return labelling, forms

    def state(self) -> State:
        return {
            "vectors": self.vectors.state(),
            "network": self.network.state(),
            "outputs": self.outputs,
        }

    @classmethod
    def from_state(cls, state: State) -> "Net":
        vectors = WordVectors.from_state(state["vectors"])
        network = Network.from_state(state["network"])
        return cls(vectors, network, state["outputs"])
