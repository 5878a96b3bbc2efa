"""The form of a chapter of the grammar, and short ways to write its tables."""

from typing import Any, NamedTuple, TypeVar

from step.dates.chart import Rule

Value = TypeVar("Value")


class Chapter(NamedTuple):
    """`words` gives each category's words and their values.

    `cues` are the categories and words of which a phrase must hold one, to be looked at at all.
    """

    words: dict[str, dict[str, Any]]
    rules: list[Rule]
    cues: str = ""


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


def unvalued(words: str) -> dict[str, bool]:
    """The words of a category whose members have no value of their own."""
    return dict.fromkeys(words.split(), True)


def meaning(groups: dict[str, Value]) -> dict[str, Value]:
    """Each word of a key, with that key's value."""
    return {word: value for words, value in groups.items() for word in words.split()}


def counted(words: str, start: int = 1, step: int = 1) -> dict[str, int]:
    """Words that count up. Spellings of one number are joined by a slash."""
    groups = enumerate(words.replace("/", "\t").split(" "))
    return meaning({group: start + step * place for place, group in groups})


def same(value: Value, *_: object) -> Value:
    return value


def last(*values: Value) -> Value:
    return values[-1]
