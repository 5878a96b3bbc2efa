"""Rebuild svm.step, after `net`, which mends its labels: STEP with a kernel of degree 2.

It learns TempEval-3's training data less te3-dev, and more text that `net` has labelled. All of
silver would need more support vectors than fit in memory, and each one slows tagging.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import cycle
from operator import attrgetter

from tqdm import tqdm

import cards
import corpora
import step
from step import Document
from step.storage.shipped import weights

SILVER_STRIDE = 12
CASINGS: list[Callable[[str], str]] = [
    str,
    str,
    str,
    str.title,
    str,
    str,
    str.upper,
    str,
    str,
    str.title,
]
CREDITS = [
    *corpora.GOLD_CREDITS,
    f"{corpora.SILVER_CREDIT}: its text, model-labelled by net",
    "ECB+ (Cybulska and Vossen), topics 1 to 35: its text, model-labelled by net",
]


def mended(gold: Document, ours: Document, is_aquaint: bool) -> Document:
    """With the nouns that the corpus leaves out, and for AQUAINT with the guidelines' classes."""
    events = {event.start: event for event in gold.events}
    for event in ours.events:
        if event.start in events:
            events[event.start] = event if is_aquaint else events[event.start]
        elif event.tense == "NONE" and event.modality is None:
            events[event.start] = event
    return Document(gold.text, sorted(events.values(), key=attrgetter("start")), id=gold.id)


def recased(document: Document, case: Callable[[str], str]) -> Document:
    text = case(document.text)
    events = [replace(event, text=text[event.start : event.end]) for event in document.events]
    return Document(text, events, id=document.id) if len(text) == len(document.text) else document


def main() -> None:
    net, gold = step.load("net"), corpora.gold()[0]
    aquaint = {document.id for document in corpora.corpus("tempeval3/aquaint")}
    pairs = zip(gold, net.tag_many(gold), strict=True)
    documents = [mended(own, ours, own.id in aquaint) for own, ours in pairs]
    documents += net.tag_many([*corpora.silver()[::SILVER_STRIDE], *corpora.ecb_plus()[0]])
    documents = list(map(recased, documents, cycle(CASINGS)))
    tagger = step.train(documents, window=1, degree=2, C=0.001, progress=tqdm)
    cards.complete(tagger, CREDITS).save(weights("svm"))


if __name__ == "__main__":
    main()
