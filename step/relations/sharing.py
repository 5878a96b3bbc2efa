"""Which other words of a sentence happen when a dated one does."""

from collections.abc import Container, Iterator

from step.syntax import signatures
from step.syntax.government import is_infinitive
from step.syntax.mood import FINITE, auxiliaries, tense_tag
from step.syntax.status import Statuses
from step.syntax.tree import NONE, Tree

_AT_ONCE = (
    signatures.IMPLIES,
    signatures.UNFOLDS,
    signatures.CAUSES,
    signatures.PERCEIVES,
    signatures.AVERTS,
)
_TRYING = frozenset("try attempt refuse decline unable".split())
_STRIKING = frozenset(
    "kill injure wound hurt destroy damage hit strike rock shake rip tear sweep claim".split()
)
_ELSEWHEN = frozenset(
    """later earlier subsequently eventually afterwards afterward previously since finally
    ultimately already once again soon formerly originally""".split()
)
_MOST_SHARED = 12


def _is_perfect(tree: Tree, token: int) -> bool:
    return any(tree.lemmas[each] == "have" for each in auxiliaries(tree, token))


def _in_step(tree: Tree, one: int, other: int) -> bool:
    """In one tense, or the other has none of its own."""
    tag = tense_tag(tree, other)
    is_alike = tag not in FINITE or tag == tense_tag(tree, one)
    return is_alike and _is_perfect(tree, one) == _is_perfect(tree, other)


def _is_with_head(tree: Tree, statuses: Statuses, token: int, is_dated: bool) -> bool:
    """Whether a word happens when its head does. `is_dated` says that the time is the word's."""
    relation, head = tree.relations[token], tree.heads[token]
    governed = statuses.government(token)
    if governed and governed.governor == head:
        if tree.is_noun(token):  # launched an attack; but a war outlasts the day that it begins
            return governed.signature in (signatures.UNFOLDS, signatures.CAUSES)
        return governed.signature in _AT_ONCE or tree.lemmas[head] in _TRYING
    if relation == "advcl":
        marker = tree.marker(token) or tree.words[tree.child(token, "advmod")]
        if tree.tags[token] == "VBG" and not auxiliaries(tree, token):  # exploded, killing five
            return marker in ("", "by", "while", "when") or tree.tags[token - 1] == "RB"
        if is_infinitive(tree, token):  # met to discuss it
            return not is_dated and statuses.of(token) == "ACTUAL"
        return marker in ("when", "as", "while") and _in_step(tree, head, token)
    if relation in ("obl", "obl:agent") and tree.is_noun(token):  # was killed in a blast
        is_new = tree.words[tree.child(token, "det")] in ("a", "an", "")
        return tree.marker(token) in ("in", "at", "during", "by") and (is_dated or is_new)
    return relation == "nsubj" and tree.lemmas[head] in _STRIKING  # Monday's blast killed five.


def _conjuncts(tree: Tree, token: int, time: int, is_brief: bool) -> Iterator[int]:
    """A time in front covers them all. One behind the first covers the rest only if it is brief:
    "was born in 1968 and studied law" does not date the studies."""
    if time < token or is_brief:
        for child in tree.children[token]:
            if tree.relations[child] == "conj" and _in_step(tree, token, child):
                yield child
    head = tree.heads[token]
    is_behind = tree.relations[token] == "conj" and time > token and _in_step(tree, head, token)
    if is_behind and (is_brief or token - head <= 2):  # bought and sold shares in 2019
        yield head


def sharers(
    tree: Tree, statuses: Statuses, host: int, time: int, is_brief: bool, dated: Container[int]
) -> list[int]:
    """The words that share the time at token `time` with its `host`, less those already `dated`.

    `is_brief` says that the time is a day or less. Relative and reported clauses never share.
    """
    found, words = [host], tree.words
    for token in found:
        near = [*_conjuncts(tree, token, time, is_brief)]
        for child in tree.children[token]:
            if tree.relations[child] in _SHARING and _is_with_head(tree, statuses, child, False):
                near.append(child)
        if tree.relations[token] in _SHARING and _is_with_head(tree, statuses, token, True):
            near.append(tree.heads[token])
        for other in near:
            is_free = other not in found and other not in dated and len(found) < _MOST_SHARED
            if is_free and not any(words[each] in _ELSEWHEN for each in tree.children[other]):
                found.append(other)
    return found[1:]


_SHARING = frozenset("xcomp advcl obj obl obl:agent nsubj nsubj:pass".split())
