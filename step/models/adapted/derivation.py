"""How a word is built from another: "unhappy" and "useless" are opposites, "rebuild" is again."""

from step.analysis.lexicon import CLASSES, Lexicon

_PREFIXES = {
    "opposite": "un in im il ir dis non",
    "again": "re",
    "wrong": "mis mal",
    "against": "anti counter",
    "degree": "over under out hyper hypo super sub",
    "time": "pre post ex fore mid",
}
_SUFFIXES = {"opposite": "less lessly lessness free", "degree": "ish"}
_SHORTEST_BASE = 3


def _is_word(base: str, lexicon: Lexicon) -> bool:
    base = base.strip("-")
    return len(base) >= _SHORTEST_BASE and bool(lexicon.lookup(base, CLASSES))


def derivation(word: str, lexicon: Lexicon) -> str:
    """What an affix means, if the word is a known one with that affix added."""
    word = word.lower()
    for meaning, prefixes in _PREFIXES.items():
        for prefix in prefixes.split():
            if word.startswith(prefix) and _is_word(word[len(prefix) :], lexicon):
                return meaning
    for meaning, suffixes in _SUFFIXES.items():
        for suffix in suffixes.split():
            if word.endswith(suffix) and _is_word(word[: -len(suffix)], lexicon):
                return meaning
    return ""
