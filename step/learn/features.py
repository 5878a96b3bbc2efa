"""Named features, and the numbers that a model gives their values."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np

from step.text.tokens import Tokens
from step.text.words import identifiers


class Column(NamedTuple):
    """A value for each token: `names[codes[i]]`. The empty name means that it has none."""

    codes: np.ndarray
    names: Sequence[str]

    def among(self, *names: str) -> np.ndarray:
        """(tokens,) whether the value is one of these."""
        return np.array([name in names for name in self.names])[self.codes]

    def values(self) -> list[str]:
        return list(map(self.names.__getitem__, self.codes.tolist()))


class Context(Protocol):
    """Tokens, with whatever else a model's features read."""

    tokens: Tokens


@dataclass(frozen=True)
class WordFeature:
    """Depends on the word and the model's tables alone, so is computed once a word type."""

    name: str
    value: Callable[[str, Any], str]


@dataclass(frozen=True)
class ContextFeature:
    name: str
    column: Callable[[Any], Column]


Feature = WordFeature | ContextFeature


def number(values: Iterable[str]) -> dict[str, int]:
    return {value: index for index, value in enumerate(values, 1)}


class Encoder:
    """Numbers each feature's known values from 1. An absent or unknown value is 0."""

    def __init__(self, features: Sequence[Feature], tables: Any, values: list[list[str]]) -> None:
        self.features, self.values = list(features), values
        self.tables = tables
        self._numbers = list(map(number, values))

    @classmethod
    def fit(
        cls, features: Sequence[Feature], tables: Any, context: Context, at: np.ndarray, least: int
    ) -> "Encoder":
        """Know the values seen at least `least` times among the tokens `at`.

        An identifier gives none, as even its first and last characters would tell of it.
        """
        tokens = context.tokens
        open_types = tokens.types[at][~tokens.describe(identifiers)[at]]
        values = []
        for feature in features:
            if isinstance(feature, WordFeature):
                names: Sequence[str] = [feature.value(w, tables) for w in tokens.vocabulary.words]
                counts = np.bincount(open_types, minlength=len(names))
                counts[0] = least
            else:
                codes, names = feature.column(context)
                counts = np.bincount(codes[at], minlength=len(names))
            totals = dict.fromkeys(names, 0)
            for name, count in zip(names, counts.tolist(), strict=True):
                totals[name] += count
            values.append(sorted(name for name, total in totals.items() if name and total >= least))
        return cls(features, tables, values)

    def _describe(self, words: list[str]) -> np.ndarray:
        rows = np.zeros((len(words), len(self.features)), np.int32)
        for index, feature in enumerate(self.features):
            if isinstance(feature, WordFeature):
                known, value, tables = self._numbers[index].get, feature.value, self.tables
                rows[:, index] = [known(value(word, tables), 0) for word in words]
        return rows

    def encode(self, context: Context) -> np.ndarray:
        """(tokens + 1, features) value numbers. The last row is for the sentence's edge."""
        tokens = context.tokens
        codes = tokens.vocabulary.table(self._describe).take(np.append(tokens.types, 0), axis=0)
        for index, feature in enumerate(self.features):
            if isinstance(feature, ContextFeature):
                column, known = feature.column(context), self._numbers[index].get
                codes[:-1, index] = np.array([known(n, 0) for n in column.names])[column.codes]
        return codes
