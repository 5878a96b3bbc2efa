"""How far a noun phrase reaches from its head."""

from collections.abc import Container

from step.syntax.tree import Tree

_BEFORE = frozenset(
    """det det:predet amod compound nummod nmod:poss nmod:desc nmod nmod:unmarked obl:unmarked
    advmod cc:preconj flat goeswith""".split()
)
_AFTER = frozenset(
    """flat fixed goeswith compound compound:prt nummod amod nmod nmod:desc nmod:unmarked conj obl
    advmod""".split()
)
_NOT_WITHIN = frozenset("also too only even just not however then alone".split())


def _first(tree: Tree, token: int) -> int:
    relations, words = tree.relations, tree.words
    while True:
        for child in tree.children[token]:
            if child > token:
                return token
            if child < tree.heads[token] < token:
                continue  # A phrase does not reach across the word that it hangs on.
            if relations[child] in _BEFORE and words[child] not in _NOT_WITHIN:
                token = child
                break
        else:
            return token


def _is_set_off(tree: Tree, token: int) -> bool:
    """By a comma, a dash or a bracket before its first word."""
    while (children := tree.children[token]) and children[0] < token:
        token = children[0]
    return not {tree.words[token], tree.words[token - 1]}.isdisjoint((",", "--", "-", "(", ":"))


def _last(tree: Tree, token: int, times: Container[int]) -> tuple[int, bool]:
    """The last word, and whether something after it was left out, which ends the whole phrase."""
    relations, last = tree.relations, token
    for child in tree.children[token]:
        relation = relations[child]
        if child < token or relation in ("punct", "case"):
            continue
        if relation not in _AFTER or tree.words[child] in _NOT_WITHIN or tree.is_verb(child):
            return last, True
        if relation[:4] in ("nmod", "obl", "amod", "advm") and (
            _is_set_off(tree, child)
            or (child in times and tree.markers[child] != "of")
            or (tree.markers[child], tree.markers[token]) == ("by", "of")
        ):
            return last, True
        last, is_cut = _last(tree, child, times)
        if is_cut:
            return last, True
    return last, False


def extent(tree: Tree, head: int, times: Container[int] = ()) -> tuple[int, int]:
    """The first and last token, less relative clauses, appositions and the `times` that follow."""
    first, last = _first(tree, head), _last(tree, head, times)[0]
    while first < head and first in times and first - 1 in times:  # In 219 BC Hannibal ...
        first += 1
    if tree.words[first] in ("least", "most") and tree.words[first - 1] == "at":
        first -= 1
    if last > first:
        inside, closing = tree.words[first : last + 1], tree.words[last + 1]
        if (closing == '"' and inside.count('"') % 2) or (closing == ")" and "(" in inside):
            last += 1
        elif tree.words[first - 1] == '"' and inside.count('"') % 2:
            first -= 1
    return first, last
