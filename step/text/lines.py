"""Find the line ends that also end a sentence: after a heading or list item, never in wrapping.

A wrapped line ends because the next word did not fit. One that ends sooner was ended on purpose.
"""

from typing import NamedTuple

import numpy as np

from step.text.sentences import STARTERS
from step.text.vocabulary import Vocabulary
from step.text.words import TITLES

Places = tuple[np.ndarray, np.ndarray, np.ndarray]
"""(tokens,) each one's type, start and end."""

# No heading ends in one of these.
_GOES_ON = frozenset(
    """, ; - -- & / ( [ $ a an the and or but nor of to for from with by at as into than that which
    whose between against among during including is are was were be been has have had will would
    may might could should must not n't its his her their our my your""".split()
) | {f"{title}." for title in TITLES}
# These may, as in "Rebels move in", but far more often they do not.
_MOSTLY_GOES_ON = frozenset("in on over after before about under when while if said 's".split())
_SYMBOL_FONT = map(chr, range(0xF020, 0xF100))
BULLETS = frozenset(
    [*"\u2022\u2023\u2043\u25aa\u25ab\u25a0\u25a1\u25cb\u25cf\u25e6\u25b6\u25ba\xb7", *_SYMBOL_FONT]
)
DASHES = frozenset(["-", "--", "*", "+", "#"])

_NARROWEST = 48
"""Text is taken to be wrapped at this width or more, unless it shows otherwise."""
_UNWRAPPED = 200
_SHORT = 0.9


class _Word(NamedTuple):
    """What a word tells at the edge of a line. `_facts` gives the fields in this order."""

    is_lower: np.ndarray
    opens: np.ndarray
    is_starter: np.ndarray
    goes_on: np.ndarray
    mostly_goes_on: np.ndarray
    is_stop: np.ndarray
    is_colon: np.ndarray
    is_bullet: np.ndarray
    is_dash: np.ndarray
    is_count: np.ndarray
    closes_count: np.ndarray
    is_bracket: np.ndarray
    is_rule: np.ndarray


_NOTHING = (False,) * len(_Word._fields)
_LOWER, _CAPITAL = bytes([True, *_NOTHING[1:]]), bytes([False, True, *_NOTHING[2:]])
_LISTED = _GOES_ON | _MOSTLY_GOES_ON | {word.lower() for word in STARTERS}


def _facts(word: str) -> bytes:
    lower = word.lower()
    if len(word) > 1 and word.isalpha() and lower not in _LISTED:
        return _LOWER if word[0].islower() else _CAPITAL
    return bytes(
        [
            word[:1].islower(),
            word[:1].isupper() or word[:1].isdigit() or word == '"',
            word in STARTERS and word != "I",
            lower in _GOES_ON and word not in ("A", "May"),
            lower in _MOSTLY_GOES_ON,
            word.endswith((".", "!", "?")),
            word == ":",
            word in BULLETS,
            word in DASHES,
            (word.isdigit() and len(word) < 3) or (len(word) == 1 and word.isalpha()),
            word in (".", ")"),
            word in ("(", '"'),
            word != "" and not word.strip("-=_*~"),
        ]
    )


def _describe(words: list[str]) -> np.ndarray:
    return np.frombuffer(b"".join(map(_facts, words)), bool).reshape(len(words), -1).copy()


def _among(places: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """(places,) whether each is the first token or one of the `chosen`, which are in order."""
    chosen = np.append(0, chosen)
    return chosen[chosen.searchsorted(places, "right") - 1] == places


class _Lines:
    """The lines that hold a token, known by their `firsts`. Each array has an entry a line."""

    def __init__(
        self, table: np.ndarray, tokens: Places, firsts: np.ndarray, opens_paragraph: np.ndarray
    ) -> None:
        self._table, (self._types, self._starts, self._ends) = table, tokens
        self.firsts, self.lasts = firsts, np.append(firsts[1:], len(self._types)) - 1
        self.length = self._ends[self.lasts] - self._starts[firsts]
        self.opens_paragraph, self._paragraph = opens_paragraph, opens_paragraph.cumsum() - 1
        self.first, self.last = self.word(firsts), self.word(self.lasts)

    def word(self, at: np.ndarray) -> _Word:
        """Of a token in each line. One outside its line is the empty word."""
        types = self._types.take(at, mode="clip") * ((self.firsts <= at) & (at <= self.lasts))
        return _Word(*self._table.take(types, axis=0).T)

    def is_spaced(self, at: np.ndarray) -> np.ndarray:
        """Whether white space, and then more of the line, follows a token."""
        follows = self._starts.take(at + 1, mode="clip") > self._ends.take(at, mode="clip")
        return follows & (at < self.lasts)

    def below(self, values: np.ndarray) -> np.ndarray:
        """The next line's value; zero at a paragraph's end."""
        return np.append(values[1:] * ~self.opens_paragraph[1:], values.dtype.type(0))

    def above(self, values: np.ndarray) -> np.ndarray:
        return np.append(values.dtype.type(0), values[:-1]) * ~self.opens_paragraph

    def total(self, values: np.ndarray | None = None) -> np.ndarray:
        """The sum over each line's paragraph; by default, its number of lines."""
        return np.bincount(self._paragraph, values)[self._paragraph]

    def with_next_word(self) -> np.ndarray:
        """How long each line would be with the first word of the next."""
        word = np.minimum(self.firsts + self.first.is_bracket, self.lasts)
        return self.length + 1 + self.below(self._ends[word] - self._starts[self.firsts])


def _is_short(lines: _Lines) -> np.ndarray:
    """Well within the width of the paragraph's plainly wrapped lines, or else of its neighbours."""
    is_wrapped = lines.below(lines.first.is_lower) | (lines.last.goes_on & ~lines.last.is_rule)
    count = lines.total(is_wrapped)
    wrapped = lines.total(lines.length * is_wrapped) / np.maximum(count, 1)
    near = np.maximum(lines.above(lines.length), lines.below(lines.length))
    width = np.where((count == 0) | (near > _UNWRAPPED), np.maximum(near, _NARROWEST), wrapped)
    return lines.with_next_word() <= _SHORT * width


def _is_item(lines: _Lines, is_short: np.ndarray) -> np.ndarray:
    """After a bullet or "- ", "1. " or "(c) ", though wrapping too may bring those to the front."""
    count = lines.firsts + lines.first.is_bracket
    is_counted = lines.word(count).is_count & lines.word(count + 1).closes_count
    second = lines.word(lines.firsts + 1)
    is_dashed = lines.first.is_dash & (lines.is_spaced(lines.firsts) | second.is_dash)
    marked = is_dashed | (is_counted & lines.is_spaced(count + 1))
    is_announced = lines.opens_paragraph | lines.above(lines.last.is_colon | is_short)
    is_sure = marked & (is_announced | lines.above(marked) | lines.below(marked))
    return lines.first.is_bullet | (marked & (lines.total(is_sure) > 0))


def _is_unstopped(lines: _Lines) -> np.ndarray:
    """Headlines or entries, one a line: three or more, none of which goes on or comes to a stop."""
    is_stopped = lines.last.is_stop | (lines.last.is_bracket & lines.word(lines.lasts - 1).is_stop)
    is_prose = is_stopped | lines.first.is_lower | lines.last.goes_on
    return (lines.total(is_prose) == 0) & (lines.total() > 2)


def _in_unbroken_run(may_end: np.ndarray, begins: np.ndarray) -> np.ndarray:
    """The lines that `may_end`, as may each line back to one that `begins` a sentence."""
    places = np.arange(len(begins))
    last_beginning = np.maximum.accumulate(places * begins)
    return last_beginning > np.maximum.accumulate(np.where(may_end, -1, places))


def _begins_sentence(lines: _Lines, after_stop: np.ndarray) -> np.ndarray:
    is_short = _is_short(lines)
    is_item = _is_item(lines, is_short)
    is_rule = lines.first.is_rule & lines.last.is_rule & (lines.length > 2) & ~is_item
    may_end = lines.below(lines.first.opens) & ~lines.last.goes_on
    before_starter = lines.below(lines.first.is_starter)
    is_sure = may_end & is_short & before_starter
    is_likely = may_end & ~lines.last.mostly_goes_on & (is_short | before_starter)
    is_heading = is_sure | is_likely | _is_unstopped(lines)
    begins = lines.opens_paragraph | after_stop | is_item | lines.above(is_rule | is_sure)
    return is_item | is_rule | lines.above(is_rule | is_sure | _in_unbroken_run(is_heading, begins))


def after_line_ends(
    vocabulary: Vocabulary, tokens: Places, characters: np.ndarray, stops: np.ndarray
) -> np.ndarray:
    """The tokens that begin a paragraph, a list item, or the line after an item or a heading.

    `stops` are the tokens that begin a sentence because punctuation ended the one before.
    """
    following = tokens[1].searchsorted((characters == 10).nonzero()[0])
    following = following[(following > 0) & (following < len(tokens[1]))]
    if not len(following):
        return following
    is_last = np.append(following[1:] != following[:-1], True)
    paragraphs, firsts = following[~is_last], np.append(0, following[is_last])
    opens_paragraph = _among(firsts, paragraphs)
    if opens_paragraph.all():
        return paragraphs
    lines = _Lines(vocabulary.table(_describe), tokens, firsts, opens_paragraph)
    return firsts[opens_paragraph | _begins_sentence(lines, _among(firsts, stops))]


def without_numbering(
    vocabulary: Vocabulary, types: np.ndarray, stops: np.ndarray, breaks: np.ndarray
) -> np.ndarray:
    """The `stops`, less those after the "1." that begins an item. `breaks` begin such lines."""
    after_second = stops[(stops > 1) & _among(np.maximum(stops - 2, 0), breaks)]
    if not len(after_second):
        return stops
    words = ([vocabulary.words[n] for n in types[after_second - back].tolist()] for back in (2, 1))
    count, mark = (_Word(*_describe(some).T) for some in words)
    return np.delete(stops, stops.searchsorted(after_second[count.is_count & mark.closes_count]))
