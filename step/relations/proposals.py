"""The links that a passage's connectives and the shipped link model propose."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from step.document import NEGATED, Relation
from step.relations.connectives import ordered
from step.relations.link_model import Description, describe, of_pair, shipped_link_model
from step.syntax.parser import Parse
from step.syntax.reading import Mention
from step.syntax.tree import Tree

SURE = 0.8
"""The model's order is given only where it is right four times in five."""
LIKELY = 0.6
"""Below this its link to the time of writing is as often wrong as right, and has no label."""

_JOINED = frozenset("ccomp conj advcl acl:relcl parataxis xcomp".split())


class Proposal(NamedTuple):
    """A link that holds unless it contradicts a surer one. `document` is its place in the batch."""

    document: int
    relation: Relation


class Candidate(NamedTuple):
    """Two mentions by their places in the passage, in the text's order, and how they are joined."""

    first: int
    second: int
    path: str


def candidates(tree: Tree, mentions: list[Mention]) -> Iterator[Candidate]:
    """A verb and the verb whose clause it lies in, and the main verbs of adjacent sentences."""
    place = {each.token: n for n, each in enumerate(mentions) if tree.is_verb(each.token)}
    sentence_of, main, next_sentence = tree.tokens.sentence_of, 0, -1
    for token, number in place.items():
        relation, head = tree.relations[token], tree.heads[token]
        if relation == "root":
            sentence = sentence_of[token]
            if sentence == next_sentence and mentions[main].document == mentions[number].document:
                yield Candidate(main, number, "next")
            main, next_sentence = number, sentence + 1
        elif relation in _JOINED:
            above = place.get(tree.heads[head] if relation == "acl:relcl" else head)
            if above is not None:
                path = f"{relation} {'down' if above < number else 'up'}"
                yield Candidate(min(above, number), max(above, number), path)


def descriptions(tree: Tree, mentions: list[Mention]) -> list[Description]:
    return [describe(tree, token, event.status or "") for event, _, token in mentions]


def pair_inputs(
    states: np.ndarray, described: list[Description], pairs: list[Candidate]
) -> tuple[np.ndarray, list[tuple[str, ...]]]:
    """(pairs, 2 * width) states, and the named values, from those of the mentions."""
    places = np.array([pair[:2] for pair in pairs], np.intp)
    both = states[places].reshape(len(pairs), 2 * states.shape[1])
    return both, [
        of_pair(described[first], described[second], path) for first, second, path in pairs
    ]


def by_connectives(tree: Tree, mentions: list[Mention]) -> Iterator[Proposal]:
    events = {token: event for event, _, token in mentions}
    for event, owner, token in mentions:
        if found := ordered(tree, token, events):
            yield Proposal(owner, Relation(events[found[0]], event, found[1]))


def by_model(parse: Parse, mentions: list[Mention]) -> Iterator[Proposal]:
    """Each event's link to the time of writing, and the orders of which the model is sure."""
    model, described = shipped_link_model(), descriptions(parse.tree, mentions)
    states = parse.states[[each.token for each in mentions]]
    labels, chances = model.writing.predict(states, described)
    for (event, owner, _), label, chance in zip(mentions, labels, chances, strict=True):
        yield Proposal(owner, Relation(event, None, label if chance >= LIKELY else ""))
    pairs = list(candidates(parse.tree, mentions))
    labels, chances = model.order.predict(*pair_inputs(states, described, pairs))
    for pair, label, chance in zip(pairs, labels, chances, strict=True):
        if chance >= SURE and label in ("BEFORE", "AFTER"):
            first, second = mentions[pair.first], mentions[pair.second]
            if NEGATED not in (first.event.status, second.event.status):
                yield Proposal(first.document, Relation(first.event, second.event, label))
