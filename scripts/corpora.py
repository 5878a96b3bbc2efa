"""The public corpora, in the folder that STEP_CORPORA names. docs/models.md gives its layout."""

import gzip
import json
import os
import sys
import warnings
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from step import Document, StepWarning, read_corpus
from step.formats.corpus import article, read_names, select

TEXTS = ("news-onestop", "wikipedia-gap", "novels", "state-of-the-union")

GOLD_CREDITS = [
    "TimeBank, as cleaned for TempEval-3 (Brandeis University and the TempEval-3 organisers): "
    "licensed for research only",
    "AQUAINT TimeML (Brandeis University): annotations CC BY-NC-SA 3.0, text for research only",
]
SILVER_CREDIT = (
    "TempEval-3 silver newswire (the TempEval-3 organisers), labelled by three systems: "
    "no terms stated"
)


def root() -> Path:
    if not Path(os.environ.get("STEP_CORPORA", "")).joinpath("splits").is_dir():
        sys.exit("Set STEP_CORPORA to the corpus folder; docs/models.md gives its layout.")
    return Path(os.environ["STEP_CORPORA"])


@cache
def corpus(*folders: str) -> list[Document]:
    with warnings.catch_warnings(action="ignore", category=StepWarning):
        return read_corpus([root() / folder for folder in folders])


def split(documents: list[Document], name: str) -> tuple[list[Document], list[Document]]:
    """The documents outside a list in splits/, and those on it."""
    names = read_names(root() / "splits" / f"{name}.txt")
    return select(documents, names, keep=False), select(documents, names, keep=True)


def gold() -> tuple[list[Document], list[Document]]:
    """TempEval-3's gold training documents less te3-dev, and te3-dev."""
    return split(corpus("tempeval3/timebank", "tempeval3/aquaint"), "te3-dev")


def paper_split() -> tuple[list[Document], list[Document]]:
    return split(corpus("timebank-1.1"), "step-2006-test")


def silver() -> list[Document]:
    return corpus("tempeval3/silver")


@cache
def records(name: str) -> list[dict[str, Any]]:
    """The lines of a corpus in JSON Lines, with the fields that `read_corpus` has no use for."""
    with gzip.open(root() / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def text(name: str) -> list[Document]:
    return [Document(record["text"]) for record in records(f"text/{name}")]


def ecb_plus() -> tuple[list[Document], list[Document]]:
    """The sentences of topics 1 to 35, for training, and those of the later ones."""
    documents = corpus("ecb-plus-dev.jsonl")
    topics = [int(document.id.split("_")[0]) for document in documents]
    pairs = list(zip(documents, topics, strict=True))
    return [d for d, topic in pairs if topic <= 35], [d for d, topic in pairs if topic > 35]


def wikiwars() -> tuple[list[Document], list[Document]]:
    return split(corpus("times/wikiwars"), "wikiwars-dev")


def tweets() -> tuple[list[Document], list[Document]]:
    """The tweets for training, and the fifth held out: those whose number ends in 0 or 5."""
    documents = corpus("times/tweets")
    held_out = [article(each.id) for each in documents if article(each.id)[-1] in "05"]
    return select(documents, held_out, keep=False), select(documents, held_out, keep=True)


@cache
def matres() -> dict[tuple[str, int, int], str]:
    """The order of two events' starts, by their document's id and their offsets."""
    orders = {}
    for name in ("timebank", "aquaint"):
        starts = {}
        for document in corpus(f"tempeval3/{name}"):
            markup = ElementTree.parse(root() / "tempeval3" / name / document.id)
            marked = zip(markup.findall("TEXT//EVENT"), document.events, strict=True)
            by_id = {element.get("eid"): event.start for element, event in marked}
            for instance in markup.findall("MAKEINSTANCE"):
                starts[document.id, instance.get("eiid")] = by_id.get(instance.get("eventID"))
        for line in (root() / "links" / f"matres-{name}.tsv").read_text("utf-8").splitlines():
            stem, _, _, *pair, label = line.split("\t")
            first, second = (starts.get((f"{stem}.tml", f"ei{each}")) for each in pair)
            if first is not None and second is not None:
                orders[f"{stem}.tml", first, second] = label
    return orders
