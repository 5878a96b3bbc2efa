"""Where an event or a time lies in its tree, as the `parse-` features of the classifiers need it.

Saved models name those features, so they read the bare tree and none of the rules in `syntax`.
"""

from typing import NamedTuple

from step.syntax.parser import Parse
from step.syntax.tree import NONE

_HIGHEST = 8


class Node(NamedTuple):
    """A word on the way to the root. `place` counts the batch's tokens, and `form` is its verb
    group. `period` is the parser's guess at its place in time, with how sure that is."""

    place: int
    relation: str
    marker: str
    lemma: str
    form: str
    period: str


NO_NODE = Node(-1, "", "", "", "", "")


def _node(parse: Parse, token: int, offset: int) -> Node:
    tree, logits = parse.tree, parse.logits["period"][token].tolist()
    group = tree.auxiliaries[token]
    second, best = sorted(logits)[-2:]
    return Node(
        place=token + offset,
        relation=tree.relations[token],
        marker=tree.markers[token],
        lemma=tree.lemmas[token],
        form=" ".join([*(tree.words[n] for n in group[:1]), tree.tags[token]]),
        period=f"{logits.index(best)} {min(int(best - second), 3)}" * tree.is_verb(token),
    )


def ancestry(parse: Parse | None, first: int, stop: int, offset: int) -> list[Node]:
    """The head of a span and the words above it. `offset` is the passage's first place."""
    nodes: list[Node] = []
    token = parse.tree.head_of(first, stop) if parse else NONE
    while parse and token != NONE and len(nodes) < _HIGHEST:
        nodes.append(_node(parse, token, offset))
        token = parse.tree.heads[token]
    return nodes


def ways(one: list[Node], other: list[Node]) -> tuple[list[Node], list[Node]]:
    """The words of each ancestry that lie below the word where the two meet."""
    shared = {node.place for node in one} & {node.place for node in other}
    return [n for n in one if n.place not in shared], [n for n in other if n.place not in shared]


def verb_above(nodes: list[Node]) -> Node:
    return next((node for node in nodes[1:] if node.period), NO_NODE)
