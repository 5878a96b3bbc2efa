"""The dependency trees of a batch of sentences, as lists that rules can walk."""

from dataclasses import dataclass, field

from step.text.tokens import Tokens

NONE = -1
"""No token. Every list has a last, empty entry for it, so a walk need not check each step."""


@dataclass(slots=True, eq=False)
class Tree:
    """A token is its number in `tokens`. A sentence's root has the head `NONE`.

    `words` are in lower case, `tags` are the Penn Treebank's, and `relations` are those of
    Universal Dependencies, with subtypes such as "nsubj:pass". As there, content words are heads:
    auxiliaries, a copula and prepositions hang on the verb, predicate or noun.
    """

    tokens: Tokens
    words: list[str]
    tags: list[str]
    lemmas: list[str]
    heads: list[int]
    relations: list[str]
    children: list[list[int]] = field(init=False)

    def __post_init__(self) -> None:
        children: list[list[int]] = [[] for _ in self.heads]
        for token, head in enumerate(self.heads):
            children[head].append(token)
        children[NONE] = []
        self.children = children

    def child(self, token: int, *relations: str) -> int:
        """The first child with one of these relations, or `NONE`."""
        own = self.relations
        for child in self.children[token]:
            if own[child] in relations:
                return child
        return NONE

    def marker(self, token: int) -> str:
        """The prepositions or conjunctions that introduce a phrase or clause: "as of", "until"."""
        words, relations, children = self.words, self.relations, self.children
        found = ""
        for child in children[token]:
            if relations[child] in ("case", "mark") and child < token:
                found += " " + words[child]
                for part in children[child]:
                    if relations[part] == "fixed":
                        found += " " + words[part]
        return found[1:]

    def is_verb(self, token: int) -> bool:
        return self.tags[token][:2] == "VB"

    def is_noun(self, token: int) -> bool:
        return self.tags[token][:2] == "NN"

    def head_of(self, first: int, stop: int) -> int:
        """The token of a span on which the rest of it hangs; of several such, the first word."""
        heads = self.heads
        for token in range(first, stop):
            if not first <= heads[token] < stop and self.relations[token] not in _MINOR:
                return token
        return first


_MINOR = frozenset(["punct", "case", "det", "cc", "mark", "aux", "aux:pass"])
