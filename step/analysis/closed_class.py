"""Look tokens up in a short list of function words."""

from itertools import repeat

import numpy as np

from step.learn.features import Column
from step.text.tokens import Tokens


class ClosedClass:
    """Names, each with the lower-case forms that count as it. A lone word names itself."""

    def __init__(self, words: str = "", forms: dict[str, str] | None = None) -> None:
        forms = {word: word for word in words.split()} | (forms or {})
        self.names = ["", *forms]
        self._codes = {
            form: code for code, own in enumerate(forms.values(), 1) for form in own.split()
        }

    def describe(self, words: list[str]) -> np.ndarray:
        codes = map(self._codes.get, map(str.lower, words), repeat(0))
        return np.fromiter(codes, np.intp, len(words))

    def find(self, tokens: Tokens) -> Column:
        return Column(tokens.describe(self.describe), self.names)
