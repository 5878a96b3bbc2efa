"""Score links against tdg-dev's ties to times, and against MATRES's orders on te3-dev."""

import sys
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

import corpora
import step
from cases import INVERSE
from step import Document, Event, Time


class Judged(NamedTuple):
    measure: str
    is_right: bool
    event: Event
    document: Document
    gold: Time | str | None


def _meets(one: Time, other: Time) -> bool:
    return one.start < other.end and other.start < one.end


def _same_days(one: Time, other: Time, ours: Document) -> bool:
    """tdg ties an event to one mention of a date, which may be another than the nearest."""
    named = (each for each in ours.times or [] if _meets(each, other) and each.earliest)
    return any(each.earliest == one.earliest and each.latest == one.latest for each in named)


def judged(gold: Document, ours: Document) -> Iterator[Judged]:
    sentences, found = ours.sentences(), {event.start: event for event in ours.events}
    for link in gold.relations or []:
        if isinstance(target := link.target, Event) or not (event := found.get(link.source.start)):
            continue
        own = [each for each in ours.relations or [] if each.source is event]
        times = [each.target for each in own if isinstance(each.target, Time)]
        is_tied = target is not None and any(_meets(time, target) for time in times)
        if target is None:
            labels = [each.label for each in own if each.target is None]
            yield Judged("linked to the time of writing", bool(labels), event, ours, link.label)
            for label in labels:
                yield Judged(
                    "those links that are right", label == link.label, event, ours, link.label
                )
        elif any(
            low <= event.start < high and low <= target.start < high for low, high in sentences
        ):
            yield Judged("tied to the time in their sentence", is_tied, event, ours, target)
        if dates := [time for time in times if time.type in ("DATE", "TIME") and time.earliest]:
            yield Judged("ties to a date that are tdg's", is_tied, event, ours, target)
            is_alike = target is not None and any(_same_days(each, target, ours) for each in dates)
            yield Judged("or are to the same days", is_tied or is_alike, event, ours, target)


def against_tdg(name: str = "tdg-dev") -> list[Judged]:
    gold = corpora.corpus(f"links/{name}.jsonl.gz")
    tagged = step.load().tag_many(gold, relations=True)
    return [each for pair in zip(gold, tagged, strict=True) for each in judged(*pair)]


def against_matres(documents: list[Document]) -> dict[str, float]:
    """Precision is over our links between two events that MATRES also orders, or calls vague."""
    gold, right = corpora.matres(), []
    for document in step.load().tag_many(documents, relations=True):
        for link in document.relations or []:
            if isinstance(link.target, Event):
                one, other, label = link.source.start, link.target.start, link.label
                label = label if one < other else INVERSE.get(label, label)
                if wanted := gold.get((document.id, min(one, other), max(one, other))):
                    right.append(wanted == {"OVERLAP": "EQUAL"}.get(label, label))
    ids = {document.id for document in documents}
    ordered = sum(key[0] in ids and label != "VAGUE" for key, label in gold.items())
    return {"links": len(right), "precision": float(np.mean(right)), "recall": sum(right) / ordered}


if __name__ == "__main__":
    results = against_tdg(*sys.argv[1:])
    for measure in sorted({each.measure for each in results}):
        own = [each.is_right for each in results if each.measure == measure]
        print(f"{measure}: {np.mean(own):.3f} of {len(own)}")
    print("MATRES on te3-dev:", against_matres(corpora.gold()[1]))
