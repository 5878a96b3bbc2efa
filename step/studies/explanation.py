"""Show how features act: in a small decision tree, or in the SVM's decision on one word."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.tree import DecisionTreeClassifier

from step.analysis.analyzer import Analysis
from step.document import Document
from step.errors import StepError
from step.features import SET_OF
from step.learn.window_svm import WindowSvm, labels_before
from step.models.svm import FeatureModel
from step.tagger import DEFAULT_MIN_SCORE, Tagger
from step.text import bio
from step.text.tokenizer import tokenize
from step.training import Settings, svm
from step.training.examples import Examples

_HISTORY = "previous labels"


@dataclass(frozen=True)
class Node:
    """`share` of the node's `examples` have its `label`. A leaf has no `question`."""

    label: str
    share: float
    examples: int
    question: str | None = None
    yes: "Node | None" = None
    no: "Node | None" = None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def lines(self, answer: str = "", indent: str = "") -> Iterator[str]:
        if self.yes and self.no:
            yield f"{indent}{answer}{self.question}?"
            yield from self.yes.lines("yes: ", indent + "    ")
            yield from self.no.lines("no:  ", indent + "    ")
        else:
            yield f"{indent}{answer}{self.label} ({self.share:.0%} of {self.examples})"


def decision_tree(records: Sequence[dict[str, str]], labels: Sequence[str], depth: int) -> Node:
    """A tree over named values, for any task."""
    vectorizer = DictVectorizer(separator=" = ")
    matrix = vectorizer.fit_transform([record or {"nothing": "known"} for record in records])
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    fitted = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(matrix, labels)
    tree, names = fitted.tree_, vectorizer.feature_names_

    def node(index: int) -> Node:
        shares = tree.value[index, 0]
        label, size = str(fitted.classes_[shares.argmax()]), int(tree.n_node_samples[index])
        if tree.children_left[index] < 0:
            return Node(label, float(shares.max()), size)
        yes, no = node(tree.children_right[index]), node(tree.children_left[index])
        return Node(label, float(shares.max()), size, names[tree.feature[index]], yes, no)

    return node(0)


def event_tree(documents: Sequence[Document], settings: Settings, depth: int = 3) -> Node:
    """A tree that predicts each word's label from the settings' features and window."""
    examples = Examples(documents, settings.task)
    layout = svm.fit_layout(examples, settings, np.arange(len(examples.tokens)))
    names = [f"{name}[{offset:+}]" if offset else name for name, offset in layout.cells]
    records = [
        {name: value for name, value in zip(names, values, strict=True) if value}
        for values in layout.values(layout.rows(examples.analysis))
    ]
    return decision_tree(records, [examples.scheme.names[n] for n in examples.labels], depth)


@dataclass(frozen=True)
class Decision:
    """Why a word got `label` and not `rival`: O for an event, else the best event label.

    `effects` is how much of the `margin` between the two goes when each feature set is blanked.
    `features` has the values that the model knows, by offset and name.
    """

    word: str
    label: str
    rival: str
    margin: float
    effects: dict[str, float]
    features: dict[int, dict[str, str]]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def explain_word(tagger: Tagger, text: str, word: str, occurrence: int = 1) -> Decision:
    model = tagger.model
    if not isinstance(model, FeatureModel) or not isinstance(learner := model.learner, WindowSvm):
        raise StepError(f"a {tagger.card.kind} model has no feature sets to explain; use an SVM")
    tokens = tokenize([Document(text)])
    words = [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]
    places = [place for place, each in enumerate(words) if each.casefold() == word.casefold()]
    if not 0 < occurrence <= len(places):
        raise StepError(
            f"{word!r} occurs {len(places)} time(s) among the words {' '.join(words)!r:.200}; "
            "choose one of them"
        )
    at, analysis = np.array([places[occurrence - 1]]), Analysis(model.analyzer, tokens)
    labels = learner.label(analysis, np.arange(len(tokens)), DEFAULT_MIN_SCORE).labels
    own = learner.layout.rows(analysis, at)
    row = learner.full_rows(own, labels_before(tokens, labels, at, learner.window))
    sets = [SET_OF[name] for name, _ in learner.layout.cells] + [_HISTORY] * learner.window
    groups = list(dict.fromkeys(sets))
    blanked = [row * (np.array(sets) != group) for group in groups]
    decisions, outputs = learner.svm.decide(np.vstack([row, *blanked])), learner.svm.labels
    chosen = int(outputs.searchsorted(labels[at[0]]))
    rival = 0 if chosen or len(outputs) == 1 else 1 + int(decisions[0, 1:].argmax())
    margin, *without = (decisions[:, chosen] - decisions[:, rival]).tolist()
    effects = {group: margin - left for group, left in zip(groups, without, strict=True)}
    features: dict[int, dict[str, str]] = {}
    for (name, offset), value in zip(
        learner.layout.cells, learner.layout.values(own)[0], strict=True
    ):
        if value:
            features.setdefault(offset, {})[name] = value
    names = bio.Scheme(tagger.card.labels).names
    ranked = dict(sorted(effects.items(), key=lambda effect: -effect[1]))
    return Decision(
        words[at[0]], names[outputs[chosen]], names[outputs[rival]], margin, ranked, features
    )
