"""The adapted model: two linear classifiers over what the shipped networks know of each token.

One finds the mentions, whatever their class, so that all the classes teach it together. The other
sees only their tokens, and gives each mention its class.
"""

from dataclasses import dataclass

import numpy as np

from step.analysis.attributes import forms
from step.learn.sequence import Labelling
from step.learn.softmax import Softmax
from step.learn.spans import SpanFinder
from step.models.adapted.inputs import Inputs
from step.models.adapted.networks import Networks
from step.models.adapted.view import View
from step.models.model import Prediction
from step.storage.archive import State
from step.text.tokens import Tokens


@dataclass(frozen=True, eq=False)
class AdaptedModel:
    networks: Networks
    inputs: Inputs
    finder: SpanFinder
    classifier: Softmax

    def predict(self, tokens: Tokens, min_score: float) -> Prediction:
        return self.label(View(self.networks, tokens), np.arange(len(tokens)), min_score)

    def label(self, view: View, at: np.ndarray, min_score: float) -> Prediction:
        """Label the tokens `at`, whole sentences in order. The others are O."""
        rows = self.inputs.rows(view, at)
        found = self.finder.find(view.tokens, at, rows, min_score)
        members, owners = found.members()
        votes = self.classifier.logits(rows[at.searchsorted(members)])
        classes = np.add.reduceat(votes, members.searchsorted(found.first)).argmax(axis=1)
        labels, odds = np.zeros(len(view.tokens), np.intp), np.full(len(view.tokens), -np.inf)
        labels[members], odds[members] = 2 * classes[owners] + 2, found.odds[owners]
        labels[found.first] -= 1
        return Prediction(Labelling(labels, odds), forms(view.pos))

    def state(self) -> State:
        parts = ("networks", "inputs", "finder", "classifier")
        return {part: getattr(self, part).state() for part in parts}

    @classmethod
    def from_state(cls, state: State) -> "AdaptedModel":
        networks = Networks.from_state(state["networks"])
        return cls(
            networks=networks,
            inputs=Inputs.from_state(state["inputs"], networks.lexicon),
            finder=SpanFinder.from_state(state["finder"]),
            classifier=Softmax(**state["classifier"]),
        )


from_state = AdaptedModel.from_state
