"""Rebuild net.step, after the parser. Stages are kept in the folder given, so it can resume.

A teacher learns five corpora, each by its own rules, with a head for each. Its opinions, a list of
event nouns and the guidelines' classes then label a larger text for the network that ships.
"""

import functools
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from scipy.special import softmax
from tqdm import tqdm

import cards
import corpora
import step
import treebank
import unlabelled
from step import Document, Tagger
from step.analysis.analyzer import shipped_analyzer
from step.document import CLASSES
from step.storage.card import fingerprints
from step.storage.shipped import weights
from step.text import bio
from step.text.tokenizer import tokenize
from step.text.tokens import Tokens
from step.training.examples import Examples
from step.training.net import word_list
from step.training.net.pipeline import Recipe, distil
from step.training.net.student import Shape, Student
from step.training.net.student_training import SoftLabels, teach
from step.training.net.teacher import Teacher as Pretrained
from teaching import encoder, event_labels, sources, teacher
from teaching.event_labels import NAMES
from teaching.supervision import Supervision

TIMEML_SHARES = (0.35, 0.15, 0.5)
GOLD_SHARE, MARKED_CHANCE, EPOCHS = 0.7, 0.82, 10
LITBANK = "events/litbank-train.jsonl.gz"
CREDITS = [
    *corpora.GOLD_CREDITS,
    corpora.SILVER_CREDIT,
    "ECB+ (Cybulska and Vossen), topics 1 to 35: annotations CC BY 3.0",
    "LitBank (Sims, Park and Bamman): CC BY 4.0",
    "QANom (Klein and others): MIT licence",
    "PropBank (University of Colorado): CC BY-SA 4.0",
    "Model-labelled lists of event nouns and of verbs' classes",
    *unlabelled.CREDITS[1:],
]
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


@functools.cache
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
        (sources.spans("litbank", corpora.corpus(LITBANK)), 2),
        (sources.judgements("qanom", "events/qanom-train", nominal), 1),
        (predicates(), 1),
    ]
    sizes = dict.fromkeys(("timeml", "silver"), len(NAMES))
    sizes |= dict.fromkeys(("ecb", "litbank", "qanom", "propbank"), 2)
    return teacher.trained(cache, sizes, parts, {"qanom": 2})


class Part(NamedTuple):
    """`lean` scales how far the other corpora move a word from TimeML's opinion of it."""

    supervision: Supervision
    lean: float
    repeats: int = 1


def parts() -> list[Part]:
    """Newswire keeps nearer to TimeBank, or every "sales" and "trading" would be an event."""

    def bare(documents: list[Document]) -> Supervision:
        return sources.unscored(tokenize(documents, sources.VOCABULARY))

    texts, newswire = unlabelled.documents(), len(corpora.silver())
    trees = treebank.read("ewt-train") + treebank.read("gum-train")
    web = [Document(treebank.text_of(each)) for each in trees]
    qanom = [Document(each.text) for each in corpora.corpus("events/qanom-train.jsonl.gz")]
    return [
        *(Part(each, 0.2, 4) for each in gold_parts()),
        Part(bare(texts[:newswire]), 0.7),
        Part(bare([*texts[newswire:], *web, *qanom]), 1.3),
        Part(sources.spans("marked", corpora.corpus(LITBANK)), 1.3),
        Part(sources.spans("marked", corpora.ecb_plus()[0]), 1.3, 3),
    ]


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
    columns = np.eye(len(NAMES), dtype=np.float32)[(model.labels + 1) // 2]
    firsts = range(0, len(tokens.sentences) - 1, 4000)
    logits = [model.read(tokens.select(first, first + 4000))[1]["labels"] for first in firsts]
    return softmax(np.concatenate(logits), axis=1) @ columns


def by_timeml(cache: Path, tokens: Tokens, heads: dict[str, np.ndarray]) -> np.ndarray:
    """(tokens, NAMES) the mean opinion of the models that learnt TempEval-3."""
    opinions = [softmax(heads[name], axis=1) for name in ("timeml", "silver")]
    opinions.append(opinion(timebank_net(cache), tokens))
    return np.average(opinions, axis=0, weights=TIMEML_SHARES).astype(np.float32)


def soft_labels(cache: Path, by: teacher.Teacher, uses: Counter[str], part: Part) -> SoftLabels:
    """A noun, verb or state that LitBank or ECB+ marks is an event; the rest may be one."""
    tokens, known = part.supervision.tokens, part.supervision.targets
    heads = by.label(part.supervision)
    timeml = by_timeml(cache, tokens, heads)
    if "timeml" in known:
        timeml += GOLD_SHARE * (known["timeml"] - timeml)
    read = event_labels.syntax(tokens, timeml[:, 0] < 0.5)
    chance = event_labels.blended(1 - timeml[:, 0], heads, read, uses, part.lean)
    if "marked" in known:
        may_be = (read.is_noun & ~read.is_modifier) | read.is_verb | read.is_state
        chance = np.where((known["marked"] > 0) & may_be, chance.clip(MARKED_CHANCE), chance)
    return SoftLabels(tokens, event_labels.classed(chance, timeml, read), read.forms)


def main(cache: Path) -> None:
    by = event_teacher(cache)
    uses = sum(map(event_labels.passed_over, gold_parts()), Counter[str]())
    taught = [each for p in parts() for each in [soft_labels(cache, by, uses, p)] * p.repeats]
    tokens = Tokens.concatenate([part.tokens for part in taught])
    targets, forms = (np.concatenate([getattr(p, n) for p in taught]) for n in ("targets", "forms"))
    words = word_list.build(tokens, shipped_analyzer().lexicon, Pretrained(encoder.NAME, 2))
    torch.manual_seed(0)
    # Events are one word long, so the outputs are O and each class's B.
    student = Student(words, (2 * np.arange(len(NAMES)) - 1).clip(0), Shape())
    teach(student, SoftLabels(tokens, targets, forms), EPOCHS, 0, tqdm)
    settings = {"epochs": EPOCHS, "blend": event_labels.Blend()._asdict(), "shape": asdict(Shape())}
    card = Examples(corpora.gold()[0], "class").card("net", "class", settings)
    learnt = [*corpora.silver(), *corpora.ecb_plus()[0], *corpora.corpus(LITBANK)]
    card.fingerprints = np.vstack([card.fingerprints, fingerprints(learnt)])
    cards.complete(Tagger(student.export(), card), CREDITS).save(weights("net"))


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else ".step-cache"))
