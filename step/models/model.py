"""What every kind of model provides, and the events that its labels stand for."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Protocol

import numpy as np

from step.analysis.attributes import read_attributes
from step.document import Document, Event
from step.learn.archive import State
from step.learn.sequence import Labelling
from step.text import bio
from step.text.tokens import Tokens


class Model(Protocol):
    def label(self, tokens: Tokens, min_score: float) -> tuple[Labelling, np.ndarray]:
        """Each token's label, and the `Form` of each one that begins a mention."""

    def state(self) -> State: ...


def model_from_state(kind: str, state: State) -> Model:
    """Imports are here because the network needs none of the analysis, and starts faster."""
    if kind == "net":
        from step.models.net import Net

        return Net.from_state(state)
    from step.models.svm import Analysed

    return Analysed.from_state(state)


def attach_events(
    documents: Sequence[Document],
    tokens: Tokens,
    classes: Sequence[str],
    labelling: Labelling,
    forms: np.ndarray,
) -> None:
    """Add to each document the events among its tokens."""
    first, last, numbers = bio.decode(labelling.labels)
    if not len(first):
        return
    starts, ends = tokens.starts[first].tolist(), tokens.ends[last].tolist()
    bounds = first.searchsorted(tokens.documents)
    texts = [document.text for document in documents]
    owners = map(
        texts.__getitem__, (bounds.searchsorted(np.arange(len(first)), "right") - 1).tolist()
    )
    labels = map(classes.__getitem__, numbers.tolist())
    scores = (0.5 + 0.5 * np.tanh(labelling.odds[first] / 2)).round(4).tolist()
    attributes = read_attributes(tokens, first, forms[first])
    events = [
        Event(start, end, text[start:end], label, score, tense, aspect, polarity, modality)
        for text, start, end, label, score, (tense, aspect, polarity, modality) in zip(
            owners, starts, ends, labels, scores, attributes, strict=True
        )
    ]
    for document, (low, high) in zip(documents, pairwise(bounds.tolist()), strict=True):
        document.events += events[low:high]
