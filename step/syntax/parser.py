"""The sentence network as a model: tags, trees and what else it knows of each token."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple, Self

import numpy as np

from step.learn.sentence_network import SentenceNetwork, Trees
from step.models.word_vectors import WordVectors
from step.storage import archive
from step.storage.card import Card
from step.syntax import lemmas
from step.syntax.tree import NONE, Tree
from step.text.lines import item_marks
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

    def _trees(self, tokens: Tokens) -> Trees:
        """An item's mark is read apart and then hung on the root, or it would draw in what follows.

        In "7. On or about May 2 he left", the date would become the number's.
        """
        firsts, afters = item_marks(tokens)
        apart = replace(tokens, sentences=np.sort(np.append(tokens.sentences, afters)))
        trees = self.network.run(apart, tokens.vocabulary.table(self._describe))
        roots = (trees.heads == NONE).nonzero()[0]
        marks = roots.searchsorted(firsts)
        trees.heads[roots[marks]] = roots[marks + 1]
        is_bullet = afters == firsts + 1
        labels = map(self.relations.index, ("punct", "discourse"))
        trees.labels[roots[marks]] = np.where(is_bullet, *labels)
        return trees

    def parse(self, tokens: Tokens) -> Parse:
        states, heads, labels = self._trees(tokens)
        logits = self.network.outputs(states)
        tags = logits["tags"].argmax(axis=1)
        forms = tokens.vocabulary.table(self.lemmas.describe)
        tree = Tree(
            tokens=tokens,
            words=[*forms[tokens.types, 0].tolist(), ""],
            tags=_named(self.tags, tags),
            lemmas=[*forms[tokens.types, self._lemma_columns[tags]].tolist(), ""],
            heads=[*heads.tolist(), NONE],
            relations=_named(self.relations, labels),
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
