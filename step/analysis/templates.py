"""What the part-of-speech tagger, the chunker and the time chunker look at."""

from itertools import pairwise

from step.analysis.lexicon import CLASSES, Lexicon
from step.learn.features import ContextFeature, WordFeature
from step.learn.linear_tagger import Template
from step.learn.rows import Cell
from step.text.words import key, shape

_TIME_WORDS = {
    "month": "january february march april may june july august september october november "
    "december jan. feb. mar. apr. jun. jul. aug. sep. sept. oct. nov. dec.",
    "weekday": "monday tuesday wednesday thursday friday saturday sunday",
    "unit": "second minute hour day week fortnight month quarter year decade century millennium",
    "units": "seconds minutes hours days weeks months quarters years decades centuries",
    "part": "morning afternoon evening night noon midnight weekend spring summer autumn winter",
    "deictic": "today yesterday tomorrow tonight now currently",
    "direction": "last next this past coming previous following recent",
    "count": "one two three four five six seven eight nine ten eleven twelve several few",
    "ordinal": "first third fourth",
    "clock": "a.m. p.m. am pm gmt est edt o'clock",
}
TIME_WORD = {word: kind for kind, words in _TIME_WORDS.items() for word in words.split()}


def _word(word: str, _: Lexicon) -> str:
    return key(word) or "<edge>"


def _time_word(word: str, lexicon: Lexicon) -> str:
    lower = word.lower()
    if lower.isdecimal():
        return "year" if len(lower) == 4 and "1500" < lower < "2100" else "count"
    if "-" in lower and (ending := TIME_WORD.get(lower.rpartition("-")[2])):
        return f"-{ending}"
    return TIME_WORD.get(lower) or (_word(word, lexicon) if len(word) < 4 else "other")


def _suffix(length: int) -> WordFeature:
    return WordFeature(f"suffix-{length}", lambda word, _: word[-length:].lower())


def _around(name: str, reach: int) -> list[Cell]:
    return [(name, offset) for offset in range(-reach, reach + 1)]


_WORD = WordFeature("word", _word)
_SHAPE = WordFeature("shape", lambda word, _: shape(word) + "-" * ("-" in word))
_POS = ContextFeature("pos", lambda analysis: analysis.pos)

POS = Template(
    features=[
        _WORD,
        _SHAPE,
        *map(_suffix, (1, 2, 3, 4)),
        WordFeature("prefix", lambda word, _: word[:2]),
        WordFeature("classes", lambda w, lexicon: lexicon.lookup(w.split("-")[-1], CLASSES) or "?"),
    ],
    cells=[
        *_around("word", 2),
        *_around("shape", 1),
        *_around("classes", 2),
        *_around("suffix-3", 1),
        *((name, 0) for name in ("suffix-1", "suffix-2", "suffix-4", "prefix")),
    ],
    pairs=[
        *pairwise(_around("word", 1)),
        *pairwise(_around("shape", 1)),
        *pairwise(_around("classes", 1)),
        (("word", -2), ("word", -1)),
        (("word", -1), ("classes", 0)),
        (("word", -2), ("classes", 0)),
        (("classes", 0), ("word", 1)),
        (("word", 0), ("classes", 1)),
        (("word", 0), ("shape", 0)),
        (("classes", 0), ("shape", 0)),
    ],
    C=0.08,
    smallest_weight=0.05,
)

CHUNKS = Template(
    features=[_WORD, _POS],
    cells=[*_around("word", 1), *_around("pos", 2)],
    pairs=[
        *pairwise(_around("pos", 2)),
        (("pos", -1), ("pos", 1)),
        (("pos", -2), ("pos", 0)),
        (("pos", 0), ("pos", 2)),
        (("word", -1), ("pos", 0)),
        (("pos", -1), ("word", 0)),
        (("word", 0), ("pos", 1)),
    ],
    C=0.05,
    smallest_weight=0.05,
)

TIMES = Template(
    features=[_WORD, _POS, _SHAPE, WordFeature("kind", _time_word)],
    cells=[*_around("word", 2), *_around("kind", 3), *_around("pos", 1), ("shape", 0)],
    pairs=[
        *pairwise(_around("word", 1)),
        *pairwise(_around("kind", 2)),
        (("kind", -1), ("kind", 1)),
        (("kind", -2), ("kind", 0)),
        (("kind", 0), ("kind", 2)),
        (("word", -1), ("kind", 0)),
        (("word", 0), ("kind", 1)),
        (("word", 0), ("kind", 2)),
        (("kind", -1), ("word", 0)),
        (("kind", 0), ("word", 1)),
        (("kind", 0), ("shape", 0)),
    ],
    C=0.1,
    smallest_weight=0.03,
)
