"""Labelled documents as tokens and labels."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from step.analysis.analyzer import Analysis, shipped_analyzer
from step.document import SPAN_LABEL, Document
from step.errors import StepError
from step.formats.corpus import checked
from step.formats.labels import labels_of, warn_of_lookalikes
from step.models.model import Prediction, attach_events
from step.storage.card import Card, fingerprints
from step.text import bio
from step.text.tokenizer import tokenize
from step.text.words import identifiers


class Examples:
    """Labelled documents, tokenized and analysed once, however many models learn from them.

    Its methods take `at`: the tokens of the documents to learn from, or to tag.
    """

    def __init__(self, documents: Iterable[Document], task: str) -> None:
        self.documents = checked(documents)
        classes = sorted(labels_of(self.documents))
        if not classes:
            raise StepError("these documents have no events to learn from; label some")
        warn_of_lookalikes(classes)
        self.scheme = bio.Scheme([SPAN_LABEL] if task == "span" else classes)
        self.tokens = tokenize(self.documents)
        self.labels = self.scheme.encode(self.tokens, [each.events for each in self.documents])

    @cached_property
    def analysis(self) -> Analysis:
        return Analysis(shipped_analyzer(), self.tokens)

    def tokens_of(self, documents: Sequence[int] | np.ndarray) -> np.ndarray:
        return np.isin(self.tokens.document_of, documents).nonzero()[0]

    def words(self, at: np.ndarray) -> list[str]:
        """In lower case, and less identifiers, since a model's card lists them."""
        known, at = self.tokens.vocabulary.words, at[~self.tokens.describe(identifiers)[at]]
        return sorted({known[each].lower() for each in np.unique(self.tokens.types[at])})

    def predicted(self, prediction: Prediction, numbers: Iterable[int]) -> list[Document]:
        """Some of the documents, with the events that a prediction gives them."""
        blank = [Document(each.text, id=each.id, tokens=each.tokens) for each in self.documents]
        attach_events(blank, self.tokens, self.scheme.classes, prediction)
        return [blank[number] for number in numbers]

    def card(self, kind: str, task: str, settings: dict[str, Any]) -> Card:
        return Card(
            kind=kind,
            task=task,
            labels=self.scheme.classes,
            settings=settings,
            documents=len(self.documents),
            fingerprints=fingerprints(self.documents),
            words=self.words(np.arange(len(self.tokens))),
            sources=list(self.analysis.analyzer.credits),
        )
