"""How a word begins and ends."""

import re

from step.learn.features import Feature, WordFeature

_NOMINAL = re.compile(r"(ing|ion|ment|nce)s?$")


def _nominal_suffix(word: str, _: object) -> str:
    found = _NOMINAL.search(word[-5:].lower())
    return found[1] if found else ""


FEATURES: list[Feature] = [
    WordFeature("prefix-3", lambda word, _: word[:3]),
    WordFeature("prefix-4", lambda word, _: word[:4]),
    WordFeature("suffix-3", lambda word, _: word[-3:].lower()),
    WordFeature("suffix-4", lambda word, _: word[-4:].lower()),
    WordFeature("nominal-suffix", _nominal_suffix),
]
