"""Rebuild net.step, after the parser. Stages are kept in the folder given, so it can resume.

A teacher learns five corpora, each by its own rules, with a head for each. Its opinions, a list of
event nouns and the guidelines' classes then label a larger text for the network that ships.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import softmax
from tqdm import tqdm

import corpora
import treebank
import unlabelled
import step
from step import Document, Tagger
from step.document import CLASSES
from step.text import bio
from step.text.tokenizer import tokenize
from step.text.tokens import Tokens
from step.training.examples import Examples
from step.training.net.pipeline import Recipe, distil
from teaching import encoder, event_labels, sources, teacher
from teaching.event_labels import NAMES
from teaching.supervision import Supervision

TIMEML_SHARES = (0.45, 0.15, 0.4)
SCHEME = bio.Scheme(sorted(CLASSES))


def classed(documents: list[Document], reconcile: bool) -> Supervision:
    """TempEval-3's one-word events, with their classes as given or by the guidelines."""
    tokens = tokenize(documents, sources.VOCABULARY)
    labels = (SCHEME.encode(tokens, [document.events for document in documents]) + 1) // 2
    targets = np.eye(len(NAMES), dtype=np.float32)[labels]
    if reconcile:
        targets = event_labels.reconciled(targets, event_labels.syntax(tokens, labels > 0).classes)
    return sources.unscored(tokens, timeml=targets)


def nominal(record: dict[str, Any]) -> Iterator[tuple[dict[str, Any], list[float]]]:
    yield from ((span, [0.0, 1.0]) for span in record["events"])
    yield from ((span, [1.0, 0.0]) for span in record["not_events"])


def predicates() -> Supervision:
    records = corpora.records("events/propbank-train")
    documents = corpora.corpus("events/propbank-train.jsonl.gz")
    for record, document in zip(records, documents, strict=True):
        document.tokens = sources.as_spaced(record["text"]).tokens
    return sources.spans("propbank", documents)


def gold_parts() -> list[Supervision]:
    timebank, aquaint = (corpora.corpus(f"tempeval3/{name}") for name in ("timebank", "aquaint"))
    trained = set(map(str, (each.id for each in corpora.gold()[0])))
    return [
        classed([each for each in documents if each.id in trained], reconcile)
        for documents, reconcile in ((timebank, False), (aquaint, True))
    ]


def event_teacher(cache: Path) -> teacher.Teacher:
    silver = classed(corpora.silver(), reconcile=True)
    parts = [
        *((part, 8) for part in gold_parts()),
        (Supervision(silver.tokens, {"silver": silver.targets["timeml"]}), 1),
        (sources.spans("ecb", corpora.ecb_plus()[0]), 8),
        (sources.spans("litbank", corpora.corpus("events/litbank-train.jsonl.gz")), 2),
        (sources.judgements("qanom", "events/qanom-train", nominal), 1),
        (predicates(), 1),
    ]
    sizes = dict.fromkeys(("timeml", "silver"), len(NAMES))
    sizes |= dict.fromkeys(("ecb", "litbank", "qanom", "propbank"), 2)
    return teacher.trained(cache, sizes, parts, {"qanom": 2})


def text() -> Supervision:
    """All that the teachers label, with the number of any class that silver gives each token."""
    trees = treebank.read("ewt-train") + treebank.read("gum-train")
    others = [
        *corpora.corpus("events/qanom-train.jsonl.gz", "events/litbank-train.jsonl.gz"),
        *corpora.ecb_plus()[0],
    ]
    bare = [Document(each) for each in [*map(treebank.text_of, trees), *(d.text for d in others)]]
    documents = [*unlabelled.documents(), *bare]
    tokens = tokenize(documents, sources.VOCABULARY)
    own = (SCHEME.encode(tokens, [document.events for document in documents]) + 1) // 2
    is_silver = tokens.document_of < len(corpora.silver())
    return sources.unscored(tokens, own=np.where(is_silver, own, -1))


def timebank_net(cache: Path) -> Tagger:
    """What `step train --kind net` makes of TempEval-3 alone, from a fine-tuned teacher."""
    if not (path := cache / "timebank-net.step").exists():
        trees = treebank.read("ewt-train") + treebank.read("gum-train")
        web = [Document(treebank.text_of(each)) for each in trees]
        texts = [*unlabelled.documents({"novels": 320_000, "state-of-the-union": 120_000}), *web]
        examples, recipe = Examples(corpora.gold()[0], "class"), Recipe({encoder.NAME: 4})
        distil(examples, "class", texts, recipe, cache, tqdm).save(path)
    return step.load(path)


def opinion(tagger: Tagger, tokens: Tokens) -> np.ndarray:
    """(tokens, NAMES) a network's probabilities."""
    model: Any = tagger.model
    columns, parts = (model.labels + 1) // 2, []
    for first in range(0, len(tokens.sentences) - 1, 4000):
        some = tokens.select(first, first + 4000)
        folded = some.vocabulary.table(model.describe)
        logits = model.network.run(some, folded, -np.inf)[1]["labels"]
        parts.append(softmax(logits, axis=1) @ np.eye(len(NAMES), dtype=np.float32)[columns])
    return np.concatenate(parts)


def by_timeml(cache: Path, tokens: Tokens, heads: dict[str, np.ndarray]) -> np.ndarray:
    """(tokens, NAMES) the mean opinion of the models that learnt TempEval-3."""
    opinions = [softmax(heads[name], axis=1) for name in ("timeml", "silver")]
    opinions.append(opinion(timebank_net(cache), tokens))
    return np.average(opinions, axis=0, weights=TIMEML_SHARES).astype(np.float32)
