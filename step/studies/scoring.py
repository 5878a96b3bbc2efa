"""Count where predicted events agree with gold ones. Every figure comes from these counts."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from step.document import Document, Event, Mark
from step.studies.status_scoring import has_status, status_counts
from step.text import bio
from step.text.tokenizer import tokenize
from step.text.tokens import Tokens

Match = tuple[Event, Event]

_FEWEST_TO_JUDGE = 5


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, counts: np.ndarray) -> "Score":
        """From (..., 3) counts: right, predicted, gold."""
        total = counts.reshape(-1, 3).sum(axis=0)
        right, predicted, gold = total.tolist()
        return cls(right / (predicted or 1), right / (gold or 1), float(f1(total)))


def f1(counts: np.ndarray) -> np.ndarray:
    """(...) from (..., 3) counts."""
    return 2 * counts[..., 0] / np.maximum(counts[..., 1] + counts[..., 2], 1)


def exact_pairs(gold: Document, predicted: Document) -> list[Match]:
    by_span = {(event.start, event.end): event for event in predicted.events}
    return [(g, by_span[g.start, g.end]) for g in gold.events if (g.start, g.end) in by_span]


def overlapping(gold: Sequence[Mark], predicted: Sequence[Mark]) -> list[tuple[Mark, Mark]]:
    """Events or times that share a character, each in one pair at most."""
    pairs, candidates = [], iter(predicted)
    candidate = next(candidates, None)
    for mark in gold:
        while candidate and candidate.end <= mark.start:
            candidate = next(candidates, None)
        if candidate and candidate.start < mark.end:
            pairs.append((mark, candidate))
            candidate = next(candidates, None)
    return pairs


def overlapping_pairs(gold: Document, predicted: Document) -> list[Match]:
    return overlapping(gold.events, predicted.events)


def has_sound_polarity(document: Document) -> bool:
    """Text never negates most of its events, so such labels are inverted or broken."""
    values = Counter(event.polarity for event in document.events)
    return values["NEG"] < _FEWEST_TO_JUDGE or values["NEG"] <= values["POS"]


def _negated(events: Iterable[Event]) -> int:
    return sum(event.polarity == "NEG" for event in events)


def _attribute_counts(gold: Document, predicted: Document) -> Iterator[tuple[str, int, int, int]]:
    """TempEval-3's measure, where span and value must both be right; and F1 on the marked values.

    An event whose gold value is missing is left out on both sides.
    """
    pairs = exact_pairs(gold, predicted)
    for name in ("tense", "aspect", "polarity"):
        known = sum(getattr(event, name) is not None for event in gold.events)
        if not known or (name == "polarity" and not has_sound_polarity(gold)):
            continue
        values = [(getattr(g, name), getattr(p, name)) for g, p in pairs if getattr(g, name)]
        right = sum(g == p for g, p in values)
        yield name, right, len(predicted.events) - len(pairs) + len(values), known
        if name == "polarity":
            right = values.count(("NEG", "NEG"))
            yield "neg", right, _negated(predicted.events), _negated(gold.events)
            ours, theirs = (_negated(pair[side] for pair in pairs) for side in (1, 0))
            yield "neg_matched", right, ours, theirs
        if name == "tense":
            modals = [(g.modality, p.modality) for g, p in pairs if g.tense]
            right = sum(g is not None and g == p for g, p in modals)
            ours, theirs = (sum(bool(modal[side]) for modal in modals) for side in (1, 0))
            yield "modality_matched", right, ours, theirs


@dataclass(frozen=True)
class Comparison:
    """Two labellings of the same texts, each with flat and ordered events."""

    gold: Sequence[Document]
    predicted: Sequence[Document]

    @cached_property
    def tokens(self) -> Tokens:
        return tokenize(self.gold)

    @cached_property
    def scheme(self) -> bio.Scheme:
        documents = [*self.gold, *self.predicted]
        return bio.Scheme(sorted({event.label for each in documents for event in each.events}))

    @cached_property
    def labels(self) -> tuple[np.ndarray, np.ndarray]:
        """(tokens,) the gold labels, and the predicted."""
        gold, predicted = ([each.events for each in side] for side in (self.gold, self.predicted))
        return self.scheme.encode(self.tokens, gold), self.scheme.encode(self.tokens, predicted)

    def word_counts(self, classes: bool, among: np.ndarray | bool = True) -> np.ndarray:
        """(documents, 3) the paper's measure: B and I labels, over the tokens `among`."""
        gold, predicted = self.labels
        agree = gold == predicted if classes else (predicted > 0) & (gold % 2 == predicted % 2)
        kinds = (agree & (gold > 0), predicted > 0, gold > 0)
        return np.array([self._per_document(kind & among) for kind in kinds]).T

    def _per_document(self, chosen: np.ndarray) -> np.ndarray:
        return np.bincount(self.tokens.document_of[chosen], minlength=len(self.gold))

    def _mention_counts(
        self, pair: Callable[[Document, Document], list[Match]], classes: bool
    ) -> np.ndarray:
        rows = [
            (
                sum(not classes or g.label == p.label for g, p in pair(gold, predicted)),
                len(predicted.events),
                len(gold.events),
            )
            for gold, predicted in zip(self.gold, self.predicted, strict=True)
        ]
        return np.array(rows)

    @cached_property
    def counts(self) -> dict[str, np.ndarray]:
        """For each measure, (documents, 3): how many are right, predicted, and in the gold."""
        counts = {}
        # A gold event with no token of its own has no label, yet was there to be found.
        lost = np.array([len(each.events) for each in self.gold])
        lost -= self._per_document(self.labels[0] % 2 == 1)
        for task, classes in (("span", False), ("class", True)):
            counts[task] = self._mention_counts(exact_pairs, classes)
            counts[f"overlap_{task}"] = self._mention_counts(overlapping_pairs, classes)
            counts[f"word_{task}"] = self.word_counts(classes) + np.outer(lost, (0, 0, 1))
        for number, documents in enumerate(zip(self.gold, self.predicted, strict=True)):
            for name, *row in _attribute_counts(*documents):
                counts.setdefault(name, np.zeros_like(counts["span"]))[number] = row
        if has_status(self.gold):
            counts |= status_counts(list(map(overlapping_pairs, self.gold, self.predicted)))
        return counts

    def scores(self) -> dict[str, Score]:
        return {name: Score.of(counts) for name, counts in self.counts.items()}
