"""What is known of a word out of context: stem, root verb, cluster and place in WordNet."""

from dataclasses import dataclass, field, replace

import numpy as np

from step.storage.archive import State

STEM, ROOT, CLUSTER, CLASSES, SUPERSENSES, ANCESTRY = range(6)


@dataclass(frozen=True)
class Lexicon:
    """`entries` has a row for each lower-case word form, and row 0 for unknown words.

    Its columns are: how the stem differs from the form, the root verb, the cluster, the possible
    word classes, the likeliest supersenses, and the set of WordNet subtrees that hold a sense.
    Each is an index into that column's list in `values`, where 0 means none.
    `chosen` lists the subtrees that one model has selected as features.
    """

    rows: dict[str, int] = field(repr=False)
    entries: np.ndarray = field(repr=False)
    values: list[list[str]] = field(repr=False)
    chosen: tuple[str, ...] = ()

    def lookup(self, word: str, column: int) -> str:
        return self.values[column][self.entries.item(self.rows.get(word.lower(), 0), column)]

    def stem(self, word: str) -> str:
        """The uninflected form. An edit "3e" takes three letters off and adds an e."""
        lower, edit = word.lower(), self.lookup(word, STEM)
        return lower[: len(lower) - int(edit[0], 36)] + edit[1:] if edit else lower

    def subtrees(self, word: str) -> list[str]:
        return self.lookup(word, ANCESTRY).split()

    def lies_under(self, word: str, subtree: str) -> bool:
        return f" {subtree} " in self.lookup(word, ANCESTRY)

    def choosing(self, subtrees: list[str]) -> "Lexicon":
        return replace(self, chosen=tuple(subtrees))

    def state(self) -> State:
        return {"words": list(self.rows), "columns": self.entries.T.copy(), "values": self.values}

    @classmethod
    def from_state(cls, state: State) -> "Lexicon":
        rows = dict(zip(state["words"], range(len(state["words"])), strict=True))
        return cls(rows, state["columns"].T, state["values"])
