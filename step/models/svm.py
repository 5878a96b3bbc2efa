"""STEP and its baselines as models: a learner, with the analysis that it was trained on."""

from dataclasses import dataclass

import numpy as np

from step.analysis.analyzer import Analysis, Analyzer
from step.analysis.attributes import forms
from step.features import FEATURES
from step.learn.window_svm import WindowSvm
from step.models.memorize import Memory
from step.models.model import Prediction
from step.storage.archive import State
from step.text.tokens import Tokens


@dataclass(frozen=True)
class FeatureModel:
    """Carries its own analyzer, so that a change to the shipped one cannot alter its answers."""

    analyzer: Analyzer
    learner: WindowSvm | Memory

    def predict(self, tokens: Tokens, min_score: float) -> Prediction:
        analysis = Analysis(self.analyzer, tokens)
        labelling = self.learner.label(analysis, np.arange(len(tokens)), min_score)
        return Prediction(labelling, forms(analysis.pos))

    def state(self) -> State:
        state = {"analyzer": self.analyzer.state()}
        if isinstance(self.learner, Memory):
            return state | {"memory": self.learner.state()}
        subtrees = self.learner.layout.encoder.tables.chosen
        return state | {"svm": self.learner.state(), "subtrees": subtrees}

    @classmethod
    def from_state(cls, state: State) -> "FeatureModel":
        analyzer = Analyzer.from_state(state["analyzer"])
        if "memory" in state:
            return cls(analyzer, Memory.from_state(state["memory"]))
        lexicon = analyzer.lexicon.choosing(state["subtrees"])
        return cls(analyzer, WindowSvm.from_state(state["svm"], FEATURES, lexicon))


from_state = FeatureModel.from_state
