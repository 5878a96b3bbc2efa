"""Where a tagger goes right and wrong: by word class, label and familiarity, and case by case."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from step.analysis.analyzer import Analysis, shipped_analyzer
from step.analysis.governors import NOUNS, VERBS
from step.document import Document, Event
from step.studies.scoring import Comparison, Score, exact_pairs, overlapping_pairs

MATCHES = {"exact": exact_pairs, "overlap": overlapping_pairs}

_CONTEXT = 40


def _among(comparison: Comparison, groups: dict[str, np.ndarray], classes: bool) -> dict[str, Any]:
    """The paper's word-level scores within each group of tokens, and its share of event words."""
    is_event = comparison.labels[0] > 0
    return {
        name: {"share": float((is_event & among).sum() / max(is_event.sum(), 1))}
        | {
            f"word_{task}": Score.of(comparison.word_counts(task == "class", among))._asdict()
            for task in ("span", "class")[: 1 + classes]
        }
        for name, among in groups.items()
    }


def by_word_class(comparison: Comparison, classes: bool) -> dict[str, Any]:
    """Word classes are the shipped POS tagger's, whichever model is scored."""
    pos = Analysis(shipped_analyzer(), comparison.tokens).pos
    verbs, nouns = pos.among(*VERBS), pos.among(*NOUNS)
    return _among(comparison, {"verbs": verbs, "nouns": nouns, "other": ~(verbs | nouns)}, classes)


def by_familiarity(
    comparison: Comparison, known: Sequence[frozenset[str]], classes: bool
) -> dict[str, Any]:
    """`known` has, for each document, the lower-case words of the labelled training text."""
    tokens = comparison.tokens
    pairs = zip(tokens.words(), tokens.document_of.tolist(), strict=True)
    seen = np.array([word.lower() in known[document] for word, document in pairs], bool)
    return _among(comparison, {"seen": seen, "unseen": ~seen}, classes)


def by_label(comparison: Comparison, classes: bool) -> dict[str, Any]:
    """Each B and I label, without its class and with it, and its share of the event words."""
    gold, predicted = comparison.labels
    sides = {"B": (gold % 2 == 1, predicted % 2 == 1)}
    sides["I"] = ((gold > 0) & ~sides["B"][0], (predicted > 0) & ~sides["B"][1])
    for label, name in enumerate(comparison.scheme.names[1:] if classes else (), 1):
        sides[name] = (gold == label, predicted == label)
    return {
        name: {"share": float(theirs.sum() / max((gold > 0).sum(), 1))}
        | Score.of(np.array([(theirs & ours).sum(), ours.sum(), theirs.sum()]))._asdict()
        for name, (theirs, ours) in sides.items()
        if theirs.any() or ours.any()
    }


def _outcomes(comparison: Comparison, match: str) -> Iterator[tuple[Document, Event, str, str]]:
    """Each mention in order, with its gold label and its predicted one. O stands for none."""
    for gold, predicted in zip(comparison.gold, comparison.predicted, strict=True):
        pairs = MATCHES[match](gold, predicted)
        partner, paired = {id(g): p.label for g, p in pairs}, {id(p) for _, p in pairs}
        found = [(g, g.label, partner.get(id(g), "O")) for g in gold.events]
        found += [(p, "O", p.label) for p in predicted.events if id(p) not in paired]
        for event, theirs, ours in sorted(found, key=lambda outcome: outcome[0].start):
            yield gold, event, theirs, ours


def confusion(comparison: Comparison, match: str) -> dict[str, dict[str, int]]:
    """Mentions by gold label, then by predicted label."""
    counts = Counter((theirs, ours) for _, _, theirs, ours in _outcomes(comparison, match))
    labels = [*comparison.scheme.classes, "O"]
    return {theirs: {ours: counts[theirs, ours] for ours in labels} for theirs in labels}


def errors(comparison: Comparison, match: str, classes: bool) -> Iterator[dict[str, Any]]:
    for document, event, theirs, ours in _outcomes(comparison, match):
        if theirs != ours and (classes or "O" in (theirs, ours)):
            left = document.text[max(event.start - _CONTEXT, 0) : event.start]
            right = document.text[event.end : event.end + _CONTEXT]
            context = " ".join(f"{left}[{event.text}]{right}".split())
            place = {"document": document.id, "start": event.start, "end": event.end}
            yield place | {"gold": theirs, "predicted": ours, "context": context}
