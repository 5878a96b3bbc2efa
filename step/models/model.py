"""What every kind of model predicts, and the events that a prediction stands for."""

from collections.abc import Sequence
from itertools import pairwise
from operator import getitem
from typing import NamedTuple, Protocol

import numpy as np

from step.analysis.attributes import read_attributes
from step.document import ATTRIBUTES, Document, Event
from step.learn.sequence import Labelling
from step.storage.archive import State
from step.text import bio
from step.text.tokens import Tokens


class Prediction(NamedTuple):
    """Each token's label, and the `Form` of each token that begins a mention."""

    labelling: Labelling
    forms: np.ndarray


class Model(Protocol):
    def predict(self, tokens: Tokens, min_score: float) -> Prediction: ...

    def state(self) -> State: ...


def attach_events(
    documents: Sequence[Document], tokens: Tokens, classes: Sequence[str], prediction: Prediction
) -> None:
    """Add to each document the events among its tokens."""
    labels, odds = prediction.labelling
    first, last, numbers = bio.decode(labels)
    if not len(first):
        return
    starts, ends = tokens.starts[first].tolist(), tokens.ends[last].tolist()
    bounds = first.searchsorted(tokens.documents)
    texts = [document.text for document in documents]
    owners = (bounds.searchsorted(np.arange(len(first)), "right") - 1).tolist()
    attributes = zip(*read_attributes(tokens, first, prediction.forms[first]), strict=True)
    events = Event.from_columns(
        start=starts,
        end=ends,
        text=map(getitem, map(texts.__getitem__, owners), map(slice, starts, ends)),
        label=map(classes.__getitem__, numbers.tolist()),
        score=(0.5 + 0.5 * np.tanh(odds[first] / 2)).round(4).tolist(),
        **dict(zip(ATTRIBUTES, attributes, strict=True)),
    )
    for document, (low, high) in zip(documents, pairwise(bounds.tolist()), strict=True):
        document.events += events[low:high]


def describe_events(documents: Sequence[Document], tokens: Tokens, forms: np.ndarray) -> None:
    """Give the events that the documents already have the attributes that they lack."""
    events, at, _ = bio.locate(tokens, [document.events for document in documents])
    if not len(tokens):
        return
    at = at.clip(max=len(tokens) - 1)
    for event, values in zip(events, read_attributes(tokens, at, forms[at]), strict=True):
        for name, value in zip(ATTRIBUTES, values, strict=True):
            if getattr(event, name) is None:
                setattr(event, name, value)
