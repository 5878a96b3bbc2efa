"""The dependency trees of a batch of sentences, as lists that rules can walk."""

from dataclasses import dataclass, field
from itertools import compress

from step.text.tokens import Tokens

NONE = -1
"""No token. Every list has a last, empty entry for it, so a walk need not check each step."""


@dataclass(slots=True, eq=False)
class Tree:
    """A token is its number in `tokens`. A sentence's root has the head `NONE`.

    `words` are in lower case, `tags` are the Penn Treebank's, and `relations` are those of
    Universal Dependencies, with subtypes such as "nsubj:pass". As there, content words are heads:
    auxiliaries, a copula and prepositions hang on the verb, predicate or noun. A word's `markers`
    are the prepositions or conjunctions that introduce it: "as of", "until".
    """

    tokens: Tokens
    words: list[str]
    tags: list[str]
    lemmas: list[str]
    heads: list[int]
    relations: list[str]
    children: list[tuple[int, ...]] = field(init=False)
    auxiliaries: list[tuple[int, ...]] = field(init=False)
    markers: list[str] = field(init=False)

    def __post_init__(self) -> None:
        # Tuples of numbers, unlike lists, cost the garbage collector nothing once it has seen them.
        heads, relations, words = self.heads, self.relations, self.words
        children: list[tuple[int, ...]] = [()] * len(heads)
        auxiliaries, markers = children.copy(), [""] * len(heads)
        for token, head in enumerate(heads):
            children[head] += (token,)
        for token in compress(range(len(heads)), map(_FUNCTIONS.__contains__, relations)):
            relation, head = relations[token], heads[token]
            if relation in _AUXILIARY:
                auxiliaries[head] += (token,)
                continue
            if relation == "fixed":  # the "of" of "as of"
                relation, head = relations[head], heads[head]
            if relation in _MARKING and token < head:
                markers[head] = f"{markers[head]} {words[token]}" if markers[head] else words[token]
        children[NONE] = ()
        self.children, self.auxiliaries, self.markers = children, auxiliaries, markers

    def child(self, token: int, *relations: str) -> int:
        """The first child with one of these relations, or `NONE`."""
        own = self.relations
        for child in self.children[token]:
            if own[child] in relations:
                return child
        return NONE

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
_AUXILIARY, _MARKING = frozenset(["aux", "aux:pass", "cop"]), frozenset(["case", "mark"])
_FUNCTIONS = _AUXILIARY | _MARKING | {"fixed"}
