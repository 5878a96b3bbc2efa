"""Find every phrase that a set of rules can build from a row of words: a bottom-up chart parser."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple

LONGEST_PHRASE = 32
"""In pieces of words. The bound keeps the time linear."""

Symbols = tuple[tuple[str, Any], ...]
"""What a word can be: categories, each with the word's value as one. A word is also itself."""
Mark = tuple[str, int, int]
"""The `mark` of a rule that was used, with the start and stop of what the rule covered."""
Edge = tuple[str, int, Any, tuple[Mark, ...]]
"""A phrase that starts at a known place: its category, stop, value and marks."""


class Rule(NamedTuple):
    """`pattern` is a row of WORD_CATEGORIES and plain words; `a|b` is either, and `a?` optional.

    `build` is given the value of each category in the pattern, or None for one that is left out.
    It returns the value of the phrase, or None to refuse it.
    """

    category: str
    pattern: str
    build: Callable[..., Any]
    example: str
    mark: str = ""


class _Node:
    """A step through the patterns. `ending` has each rule that ends here, and its arguments."""

    __slots__ = ("ending", "next")

    def __init__(self) -> None:
        self.next: dict[str, _Node] = {}
        self.ending: list[tuple[Rule, tuple[int, ...]]] = []


def _closure(symbols: Iterable[str], parts: dict[str, set[str]]) -> frozenset[str]:
    found, waiting = set(), list(symbols)
    while waiting:
        if (symbol := waiting.pop()) not in found:
            found.add(symbol)
            waiting += parts.get(symbol, ())
    return frozenset(found)


class Grammar:
    """Rules, merged into one tree of patterns. `goals` are the categories of whole phrases."""

    def __init__(self, rules: Iterable[Rule], goals: Sequence[str]) -> None:
        self.goals = goals
        self.symbols: set[str] = set()
        self._root = _Node()
        self._first: dict[str, set[str]] = {}
        self._last: dict[str, set[str]] = {}
        for rule in rules:
            self._add(rule)
        self.openers, self.closers = _closure(goals, self._first), _closure(goals, self._last)

    def _add(self, rule: Rule) -> None:
        """A path's arguments are places in (None, value of its first part, of its second...)."""
        paths: list[tuple[_Node, int, tuple[int, ...]]] = [(self._root, 0, ())]
        first = self._first.setdefault(rule.category, set())
        last: list[str] = []
        for slot in rule.pattern.split():
            is_optional, is_argument = slot[-1] == "?", slot[0].isupper()
            choices = slot.removesuffix("?").split("|")
            self.symbols.update(choices)
            last = last + choices if is_optional else choices
            longer = []
            for node, length, places in paths:
                if not length:
                    first.update(choices)
                if is_optional:
                    longer.append((node, length, (*places, 0) if is_argument else places))
                taken = (*places, length + 1) if is_argument else places
                for symbol in choices:
                    if symbol not in node.next:
                        node.next[symbol] = _Node()
                    longer.append((node.next[symbol], length + 1, taken))
            paths = longer
        self._last.setdefault(rule.category, set()).update(last)
        for node, _, places in paths:
            node.ending.append((rule, places))

    def chart(self, words: Sequence[Symbols], refused: Collection[Mark] = ()) -> list[list[Edge]]:
        """The phrases that start at each word, less those that need a `refused` mark.

        Of two with one category and stop, the one with fewer steps of derivation is kept. The
        chart fills from the right, so that all which may follow a first part is already known.
        """
        chart: list[list[Edge]] = [[] for _ in range(len(words) + 1)]
        roots = self._root.next
        for start in range(len(words) - 1, -1, -1):
            edges = chart[start]
            edges += [(symbol, start + 1, value, ()) for symbol, value in words[start]]
            built, limit = set(), start + LONGEST_PHRASE
            for symbol, stop, value, marks in edges:
                if symbol not in roots:
                    continue
                steps: list[tuple[_Node, int, tuple, tuple[Mark, ...]]]
                steps = [(roots[symbol], stop, (None, value), marks)]
                for node, stop, values, marks in steps:
                    for (category, _, build, _, mark), places in node.ending:
                        own = (*marks, (mark, start, stop)) if mark else marks
                        if (category, stop) in built or (mark and own[-1] in refused):
                            continue
                        if (result := build(*[values[place] for place in places])) is not None:
                            built.add((category, stop))
                            edges.append((category, stop, result, own))
                    if onward := node.next:
                        for part, end, value, more in chart[stop]:
                            if part in onward and end <= limit:
                                steps.append((onward[part], end, (*values, value), marks + more))
        return chart
