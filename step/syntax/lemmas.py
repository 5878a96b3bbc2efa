"""The dictionary form of a verb or a noun, from its spelling and its tag."""

import re
from dataclasses import dataclass

import numpy as np

INFLECTIONS = {"VBD": "verb", "VBN": "verb", "VBG": "verb", "VBZ": "verb", "NNS": "noun"}
_CLITICS = {"'s": "be", "'re": "be", "'m": "be", "'ve": "have", "ca": "can", "wo": "will"}
_WHATEVER_THE_TAG = _CLITICS | {"am": "be", "are": "be", "n't": "not", "nt": "not"}
_ENDINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=..)ie[sd]$", "y"),  # tries
        (r"(ss|x|zz|ch|sh)es$", r"\1"),  # passes
        (r"(?<=..)(?<![su])s$", ""),  # signs
        (r"(?<=..)([bgmnprt])\1(ed|ing)$", r"\1"),  # stopped
        (
            r"([cuvz]|[^s]s|[dr]g|[^aeioulrw]l|[^aeiou][aiou][bdgkmr]|[^eo]at)(ed|ing)$",
            r"\1e",
        ),  # moved
        (r"(?<=..)(ed|ing)$", ""),  # signed
    )
]


def by_ending(word: str) -> str:
    """An inflected word's lemma, if it is regular."""
    if word.endswith(("s", "ed", "ing")):
        for ending, replacement in _ENDINGS:
            if found := ending.search(word, max(len(word) - 8, 0)):
                return word[: found.start()] + found.expand(replacement)
    return word


@dataclass(frozen=True, eq=False)
class Lemmas:
    """`verb` and `noun` hold the inflected forms that `by_ending` gets wrong.

    `verb_of` ties a noun to the verb that names the same happening: arrival, arrive.
    """

    verb: dict[str, str]
    noun: dict[str, str]
    verb_of: dict[str, str]

    def _forms(self, word: str) -> tuple[str, str, str, str]:
        word = word.lower()
        if word in _WHATEVER_THE_TAG:
            return word, *[_WHATEVER_THE_TAG[word]] * 3  # type: ignore[return-value]
        prefix, hyphen, last = word.rpartition("-")
        regular, prefix = by_ending(last), prefix + hyphen
        verb, noun = self.verb.get(last, regular), self.noun.get(last, regular)
        return word, word, prefix + verb, prefix + noun

    def describe(self, words: list[str]) -> np.ndarray:
        """(words, 4) in lower case; then the lemma if uninflected, if a verb, and if a noun."""
        return np.array(list(map(self._forms, words)), object).reshape(-1, 4)


def columns(tags: list[str]) -> np.ndarray:
    """(tags,) which column of `Lemmas.describe` holds the lemma of a word with each tag."""
    return np.array([{"verb": 2, "noun": 3}.get(INFLECTIONS.get(tag, ""), 1) for tag in tags])
