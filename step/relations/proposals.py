"""The links that a passage's connectives and the shipped link model propose."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from step.document import NEGATED, Relation
from step.relations.connectives import ordered
from step.relations.link_model import Description, describe, of_pair, shipped_link_model
from step.syntax.parser import Parse
from step.syntax.reading import Mention
from step.syntax.tree import NONE, Tree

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


def _mains(tree: Tree, mentions: list[Mention]) -> dict[int, int]:
    """By each sentence's number, the mention that is its main verb."""
    heads, sentence_of = tree.heads, tree.tokens.sentence_of
    roots = ((n, each.token) for n, each in enumerate(mentions) if heads[each.token] == NONE)
    return {int(sentence_of[token]): number for number, token in roots if tree.is_verb(token)}


def candidates(tree: Tree, mentions: list[Mention]) -> Iterator[Candidate]:
    """The main verbs of adjacent sentences; a verb and the verb whose clause it lies in."""
    mains = _mains(tree, mentions)
    for sentence, number in mains.items():
        before = mains.get(sentence - 1)
        if before is not None and mentions[before].document == mentions[number].document:
            yield Candidate(before, number, "next")
    place = {each.token: n for n, each in enumerate(mentions) if tree.is_verb(each.token)}
    for token, number in place.items():
        if (relation := tree.relations[token]) in _JOINED:
            head = tree.heads[token]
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


class _Main(NamedTuple):
    """The main verb of a passage's last sentence, which the next passage's first may follow."""

    mention: Mention
    state: np.ndarray
    description: Description


class Guesser:
    """The link model's work on one batch, a passage at a time."""

    def __init__(self) -> None:
        self._model = shipped_link_model()
        self._last: _Main | None = None

    def proposals(self, parse: Parse, mentions: list[Mention]) -> Iterator[Proposal]:
        """Each event's link to the time of writing, and the orders of which the model is sure."""
        tree = parse.tree
        described, states = descriptions(tree, mentions), parse.states[[m.token for m in mentions]]
        labels, chances = self._model.writing.predict(states, described)
        for (event, owner, _), label, chance in zip(mentions, labels, chances, strict=True):
            yield Proposal(owner, Relation(event, None, label if chance >= LIKELY else ""))
        pairs, mains = list(candidates(tree, mentions)), _mains(tree, mentions)
        before, final = self._last, mains.get(len(tree.tokens.sentences) - 2)
        self._last = (
            None if final is None else _Main(mentions[final], states[final], described[final])
        )
        if before and 0 in mains:
            pairs.insert(0, Candidate(len(mentions), mains[0], "next"))
            mentions, described = [*mentions, before.mention], [*described, before.description]
            states = np.vstack([states, before.state])
        labels, chances = self._model.order.predict(*pair_inputs(states, described, pairs))
        for pair, label, chance in zip(pairs, labels, chances, strict=True):
            if chance >= SURE and label in ("BEFORE", "AFTER"):
                first, second = mentions[pair.first], mentions[pair.second]
                if NEGATED not in (first.event.status, second.event.status):
                    yield Proposal(first.document, Relation(first.event, second.event, label))
