"""Read a run of words as the longest phrases that the grammar understands."""

from functools import lru_cache
from typing import NamedTuple

from step.dates.chart import Edge, Mark
from step.dates.grammar import GRAMMAR
from step.dates.grammar.ranges import JOINTS
from step.dates.meanings import Meaning
from step.dates.pieces import Piece, pieces_of

_LONGEST_CACHED_RUN = 12
_RANK = {goal: rank for rank, goal in enumerate(GRAMMAR.goals)}


class Expression(NamedTuple):
    """One time expression, on the tokens from `first` up to `stop`.

    Where it has only part of its first or last token, `start` or `end` is a place in that token's
    folded spelling. `joint` is what ties it to the next expression of a range or a list.
    """

    meaning: Meaning
    first: int
    stop: int
    start: int | None
    end: int | None
    joint: str


class Doubt(NamedTuple):
    """A rule's mark, and the tokens that the rule covers."""

    name: str
    first: int
    stop: int
    mark: Mark


class Phrase(NamedTuple):
    """An expression, or the ends of a range or a list. Tokens count from the start of the run."""

    expressions: tuple[Expression, ...]
    doubts: tuple[Doubt, ...]


def _cover(chart: list[list[Edge]], token_of: list[int]) -> list[tuple[int, Edge]]:
    """The phrases that cover most pieces, and of such the fewest. Each has whole tokens."""
    size = len(chart) - 1
    best: list[tuple[int, Edge | None]] = [(0, None)] * (size + 1)
    for start in range(size - 1, -1, -1):
        best[start] = best[start + 1][0], None
        if start and token_of[start] == token_of[start - 1]:
            continue
        for edge in chart[start]:
            category, stop = edge[:2]
            if category in _RANK and token_of[stop] != token_of[stop - 1]:
                score = best[stop][0] + 100 * (stop - start) - 10 - _RANK[category]
                if score >= best[start][0]:
                    best[start] = score, edge
    chosen, start = [], 0
    while start < size:
        if taken := best[start][1]:
            chosen.append((start, taken))
        start = taken[1] if taken else start + 1
    return chosen


def _phrase(start: int, edge: Edge, pieces: list[Piece], token_of: list[int]) -> Phrase:
    category, stop, value, marks = edge
    cuts = [*sorted((mark[1:], mark[0]) for mark in marks if mark[0] in JOINTS), ((stop, 0), "")]
    expressions = []
    for meaning, ((end, following), joint) in zip(
        value if category == "SERIES" else [value], cuts, strict=True
    ):
        first, last = token_of[start], token_of[end - 1]
        inner_end = pieces[end - 1].end if token_of[end] == last else None
        expressions.append(
            Expression(meaning, first, last + 1, pieces[start].start or None, inner_end, joint)
        )
        start = following
    doubts = [
        Doubt(mark[0], token_of[mark[1]], token_of[mark[2] - 1] + 1, mark)
        for mark in marks
        if mark[0] not in JOINTS
    ]
    return Phrase(tuple(expressions), tuple(doubts))


@lru_cache(maxsize=16_384)
def _read(words: tuple[str, ...], refused: frozenset[Mark]) -> tuple[Phrase, ...]:
    pieces: list[Piece] = []
    token_of: list[int] = []
    for token, word in enumerate(words):
        own = pieces_of(word)
        pieces += own
        token_of += [token] * len(own)
    token_of.append(len(words))
    chart = GRAMMAR.chart([piece.symbols for piece in pieces], refused)
    return tuple(_phrase(*each, pieces, token_of) for each in _cover(chart, token_of))


def read(words: tuple[str, ...], refused: frozenset[Mark] = frozenset()) -> tuple[Phrase, ...]:
    """The phrases in a run of known words in lower case, without the rules that are `refused`."""
    return (_read if len(words) <= _LONGEST_CACHED_RUN else _read.__wrapped__)(words, refused)
