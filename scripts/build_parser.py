"""Rebuild parser.step, the sentence network. Stages are kept in the folder given, so it can resume.

A teacher learns the treebanks, and beside them whether and when events happen. It labels a larger
text, and the network that ships learns from both.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from scipy.special import softmax

import corpora
import lemma_tables
import treebank
import unlabelled
from retokenizing import retokenized
from step.analysis.analyzer import shipped_analyzer
from step.storage.card import Card
from step.storage.shipped import weights
from step.syntax.parser import Parser
from step.text.tokenizer import tokenize
from step.text.tokens import Tokens
from step.training.net import word_list
from step.training.net.teacher import Teacher as Pretrained
from teaching import encoder, sources, teacher
from teaching.sentence_student import SentenceStudent
from teaching.supervision import Supervision

PERIODS = ("BEFORE", "OVERLAP", "AFTER")
GOLD_EPOCHS, TAUGHT_EPOCHS = 14, 12
CREDITS = [
    "Universal Dependencies English EWT (CC BY-SA 4.0) and GUM (Georgetown University, "
    "annotations CC BY 4.0): tags and trees",
    "It Happened (Rudinger, White and Van Durme): CC BY-SA 4.0",
    "LitBank (Sims, Park and Bamman): CC BY 4.0",
    "Temporal dependency graphs (Yao, Qiu, Min and Xue): no terms stated; Wikinews text CC BY 2.5",
    "WordNet 3.0, Copyright 2006 by Princeton University: WordNet licence (see NOTICE.md)",
    "PropBank (University of Colorado, CC BY-SA 4.0): the verbs of nouns",
    "QANom (Klein and others, MIT licence): its text",
    *unlabelled.CREDITS,
]
_LEFT_OUT_OF_HEADLINES = ("is", "are", "was", "were")


def happened(record: dict[str, Any]) -> Iterator[tuple[dict[str, Any], list[float]]]:
    """The scale from -3 to 3 as a probability."""
    for event in record["events"]:
        yield event, [0.5 - event["happened"] / 6, 0.5 + event["happened"] / 6]


def period(record: dict[str, Any]) -> Iterator[tuple[dict[str, Any], list[float]]]:
    for link in record["relations"]:
        if link["task"] == "event-dct":
            yield record["events"][link["source"]], [link["label"] == name for name in PERIODS]


def taught(part: Supervision, by: teacher.Teacher, tags: list[str]) -> Supervision:
    """A text with the teacher's labels for whatever it lacks. Only verbs were judged for two."""
    found = by.label(part)
    targets = {name: found[name] for name in ("heads", "relations")}
    targets = targets | {"tags": found["tags"].argmax(axis=1)} | part.targets
    is_verb = np.array([tag.startswith("VB") for tag in tags])[targets["tags"], None]
    targets["real"] = softmax(found["real"], axis=1)
    targets |= {name: softmax(found[name], axis=1) * is_verb for name in ("happened", "period")}
    return Supervision(part.tokens, targets)


def train(cache: Path) -> Parser:
    sentences = treebank.read("ewt-train") + treebank.read("gum-train")
    # Callers may bring tokens that are cut as the treebanks' are, so those sentences stay too.
    sentences = sentences + list(retokenized(sentences))
    words = [word for sentence in sentences for word in sentence]
    tags = sorted({word.tag for word in words})
    relations = ["root", *sorted({word.relation for word in words} - {"root"})]
    sizes = {"tags": len(tags), "relations": len(relations), "happened": 2, "real": 2, "period": 3}
    gold = sources.trees(sentences, tags, relations)
    gold = sources.unscored(gold.tokens, **gold.targets)
    parts = [
        (gold, 10),
        (sources.judgements("happened", "factuality/uds-train", happened, sources.as_spaced), 3),
        (sources.spans("real", corpora.corpus("events/litbank-train.jsonl.gz")), 4),
        (sources.judgements("period", "links/tdg-train", period), 2),
    ]
    by = teacher.trained(cache, sizes, parts, {"happened": 10, "real": 4, "period": 6})

    texts = [*unlabelled.documents(), *corpora.corpus("events/qanom-train.jsonl.gz")]
    more = sources.unscored(tokenize(texts, sources.VOCABULARY))
    tokens = Tokens.concatenate([more.tokens, parts[2][0].tokens, parts[3][0].tokens])
    gold, more = taught(gold, by, tags), taught(Supervision(tokens, {}), by, tags)
    everything = Tokens.concatenate([gold.tokens, more.tokens])
    listed = word_list.build(everything, shipped_analyzer().lexicon, Pretrained(encoder.NAME, 2))
    torch.manual_seed(0)
    student = SentenceStudent(listed, sizes)
    minor = {
        part: np.isin(part.tokens.words(), _LEFT_OUT_OF_HEADLINES)
        & (part.targets["relations"] == relations.index("aux:pass"))
        for part in (gold, more)
    }
    shares = {"happened": 3.0, "real": 3.0, "period": 1.0}
    student.fit([(gold, GOLD_EPOCHS), (more, TAUGHT_EPOCHS)], shares, minor)
    card = Card(
        kind="parser",
        task="sentences",
        labels=[],
        settings={"gold epochs": GOLD_EPOCHS, "taught epochs": TAUGHT_EPOCHS},
        documents=0,
        fingerprints=np.empty((0, 6), np.uint64),
        sources=CREDITS,
    )
    vectors, network = student.encoder.export(), student.export()
    return Parser(card, vectors, network, tags, relations, lemma_tables.build())


def main(cache: Path) -> None:
    train(cache).save(weights("parser"))


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else ".step-cache"))
