"""The grammar of time expressions, a chapter a module.

A rule's `mark` names a doubt that only the sentence can settle: see `step.times.doubts`.
"""

from collections import defaultdict
from typing import Any

from step.dates.chart import Grammar, Symbols
from step.dates.grammar import (
    clocks,
    dates,
    durations,
    holidays,
    modifiers,
    numbers,
    offsets,
    ranges,
    references,
    seasons,
)

_MODULES = (
    numbers, dates, seasons, holidays, clocks, durations, offsets, references, modifiers, ranges
)  # fmt: skip
CHAPTERS = [module.CHAPTER for module in _MODULES]
RULES = [rule for chapter in CHAPTERS for rule in chapter.rules]
GRAMMAR = Grammar(RULES, goals=("POINT", "SPAN", "SERIES"))
CUES = frozenset(cue for chapter in CHAPTERS for cue in chapter.cues.split())


def _lexicon() -> dict[str, Symbols]:
    symbols: dict[str, list[tuple[str, Any]]] = defaultdict(list)
    for word in GRAMMAR.symbols:
        if not word.isupper():
            symbols[word].append((word, word))
    for chapter in CHAPTERS:
        for category, words in chapter.words.items():
            for word, value in words.items():
                symbols[word].append((category, value))
    return {word: tuple(own) for word, own in symbols.items()}


LEXICON = _lexicon()


def symbols_of(piece: str) -> Symbols:
    """All that a piece of a word, in lower case, can be: nothing, if it is unknown."""
    return (*LEXICON.get(piece, ()), *numbers.figures(piece))
