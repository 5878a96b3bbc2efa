"""The sentence network as a model: tags, trees and what else it knows of each token."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple, Self

import numpy as np

from step.learn.sentence_network import SentenceNetwork
from step.models.word_vectors import WordVectors
from step.storage import archive
from step.storage.card import Card
from step.syntax import lemmas
from step.syntax.openers import openers
from step.syntax.tree import NONE, Tree
from step.text.tokens import Tokens


class Parse(NamedTuple):
    """`states` is (tokens, width), and `logits` has (tokens, classes) for each named output."""

    tree: Tree
    states: np.ndarray
    logits: dict[str, np.ndarray]


def _named(names: list[str], codes: np.ndarray) -> list[str]:
    return [*np.array(names, object)[codes].tolist(), ""]


@dataclass(eq=False)
class Parser(archive.Stored):
    """`tags` and `relations` name the classes of those two outputs."""

    card: Card
    vectors: WordVectors
    network: SentenceNetwork
    tags: list[str]
    relations: list[str]
    lemmas: lemmas.Lemmas

    @cached_property
    def _lemma_columns(self) -> np.ndarray:
        return lemmas.columns(self.tags)

    def _describe(self, words: list[str]) -> np.ndarray:
        return self.vectors(words)

    def _trees(self, tokens: Tokens) -> tuple[np.ndarray, list[int], list[str]]:
        """States, heads and relations. Openers are read apart, and then hung on their root."""
        found = list(openers(tokens))
        bounds = np.sort(np.append(tokens.sentences, np.array([o.stop for o in found], np.intp)))
        vectors = tokens.vocabulary.table(self._describe)
        states, chosen, labels = self.network.run(replace(tokens, sentences=bounds), vectors)
        heads, relations = [*chosen.tolist(), NONE], _named(self.relations, labels)
        for first, stop, relation in reversed(found):
            own = heads.index(NONE, first)
            heads[own], relations[own] = heads.index(NONE, stop), relation
        return states, heads, relations

    def parse(self, tokens: Tokens) -> Parse:
        states, heads, relations = self._trees(tokens)
        logits = self.network.outputs(states)
        tags = logits["tags"].argmax(axis=1)
        forms = tokens.vocabulary.table(self.lemmas.describe)
        tree = Tree(
            tokens=tokens,
            words=[*forms[tokens.types, 0].tolist(), ""],
            tags=_named(self.tags, tags),
            lemmas=[*forms[tokens.types, self._lemma_columns[tags]].tolist(), ""],
            heads=heads,
            relations=relations,
        )
        return Parse(tree, states, logits)

    def state(self) -> archive.State:
        return {
            "card": vars(self.card),
            "vectors": self.vectors.state(),
            "network": self.network.state(),
            "tags": self.tags,
            "relations": self.relations,
            "lemmas": vars(self.lemmas),
        }

    @classmethod
    def from_state(cls, state: archive.State) -> Self:
        return cls(
            card=Card(**state["card"]),
            vectors=WordVectors.from_state(state["vectors"]),
            network=SentenceNetwork.from_state(state["network"]),
            tags=state["tags"],
            relations=state["relations"],
            lemmas=lemmas.Lemmas(**state["lemmas"]),
        )


@cache
def shipped_parser() -> Parser:
    return Parser.open("parser")
