"""Rebuild links.step, after the parser: the models behind the links that no rule settles."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

import cards
import corpora
import step
from step import Document
from step.relations import proposals
from step.relations.link_model import Description, LinkModel, Logistic
from step.storage.card import Card, fingerprints, recognised
from step.storage.shipped import weights
from step.syntax.parser import shipped_parser
from step.syntax.reading import Mention, mentions_in, read_events
from step.syntax.tree import Tree
from step.text.tokenizer import tokenize

CREDITS = [
    "Temporal dependency graphs (Yao, Qiu, Min and Xue): no terms stated; Wikinews text CC BY 2.5",
    "TempEval-1 over TimeBank 1.2 (the SemEval-2007 task 15 organisers): academic use only",
    "MATRES (Ning, Wu and Roth), over TimeBank and AQUAINT: no terms stated",
]
PERIODS = ("BEFORE", "OVERLAP", "AFTER")
# The states are scaled down, which holds their weights back more than those of the named values.
_STATE_SCALE, _C, _LEAST_COUNT = 0.3, 0.3, 2


class Read(NamedTuple):
    tree: Tree
    mentions: list[Mention]
    states: np.ndarray
    described: list[Description]


class Examples(NamedTuple):
    states: np.ndarray
    described: list[tuple[str, ...]]
    labels: list[str]
    documents: list[int]


def read(documents: list[Document]) -> Read:
    """The corpus's own events, as tagging would read them."""
    parse = shipped_parser().parse(tokenize(documents))
    mentions = mentions_in(documents, parse.tree)
    for document in documents:
        document.subordinations = []
    read_events(documents, parse, mentions, ())
    states = parse.states[[each.token for each in mentions]]
    return Read(parse.tree, mentions, states, proposals.descriptions(parse.tree, mentions))


def _to_writing(documents: list[Document]) -> Iterator[tuple[int, str]]:
    for document in documents:
        for link in document.relations or []:
            if link.target is None and link.label in PERIODS:
                yield id(link.source), link.label


def writing_examples(documents: list[Document]) -> Examples:
    _, mentions, states, described = read(documents)
    gold = dict(_to_writing(documents))
    at = [n for n, each in enumerate(mentions) if id(each.event) in gold]
    labels, owners = [gold[id(mentions[n].event)] for n in at], [mentions[n].document for n in at]
    return Examples(states[at], [described[n] for n in at], labels, owners)


def order_examples(documents: list[Document]) -> Examples:
    tree, mentions, states, described = read(documents)
    gold, pairs, labels = corpora.matres(), [], []
    for pair in proposals.candidates(tree, mentions):
        first, second = mentions[pair.first], mentions[pair.second]
        if label := gold.get((documents[first.document].id, first.event.start, second.event.start)):
            pairs.append(pair)
            labels.append(label)
    owners = [mentions[pair.first].document for pair in pairs]
    return Examples(*proposals.pair_inputs(states, described, pairs), labels, owners)


def fit(name: str, examples: Examples) -> Logistic:
    """Also prints what five folds of whole documents give."""
    slots = map(Counter, zip(*examples.described, strict=True))
    values = [sorted(v for v, count in slot.items() if count >= _LEAST_COUNT) for slot in slots]
    model = Logistic([], values, np.empty(0), np.empty(0))
    rows, size = model.rows(examples.described).T, 2 + sum(map(len, values))
    bounds = np.arange(len(rows) + 1) * rows.shape[1]
    named = sparse.csr_array(((rows > 1).ravel(), rows.ravel(), bounds), (len(rows), size))
    inputs = sparse.hstack([named, examples.states * _STATE_SCALE], "csr", np.float64)
    learner, labels = LogisticRegression(C=_C, max_iter=1000), np.array(examples.labels)
    chances = cross_val_predict(
        learner, inputs, labels, groups=examples.documents, cv=GroupKFold(5), method="predict_proba"
    )
    learner.fit(inputs, labels)
    is_right = learner.classes_[chances.argmax(axis=1)] == labels
    is_sure = chances.max(axis=1) >= proposals.SURE
    print(
        f"{name}: {is_right.mean():.3f} of {len(labels)} right; "
        f"sure of {is_sure.mean():.3f}, and {is_right[is_sure].mean():.3f} of those right"
    )
    learned = learner.coef_.T.astype(np.float32)
    learned[0] = learner.intercept_
    model.labels = learner.classes_.tolist()
    model.weights, model.dense = learned[:size], learned[size:] * _STATE_SCALE
    return model


def main() -> None:
    gold, dev = corpora.gold()
    tempeval = corpora.corpus("tempeval1/train")
    scored = set(map(id, recognised(fingerprints(dev), tempeval)))
    dated = step.read_corpus(corpora.root() / "links/tdg-train.jsonl.gz")
    dated += [each for each in tempeval if id(each) not in scored]
    card = Card(
        kind="links",
        task="links",
        labels=list(PERIODS),
        settings={"C": _C, "sure": proposals.SURE},
        documents=len(dated) + len(gold),
        fingerprints=fingerprints([*dated, *gold]),
        sources=CREDITS,
        terms=cards.TERMS,
    )
    writing, order = fit("writing", writing_examples(dated)), fit("order", order_examples(gold))
    LinkModel(card, writing, order).save(weights("links"))


if __name__ == "__main__":
    main()
