"""Merge the mentions of one happening. When in doubt, keep two entries."""

import re
from functools import lru_cache

from step.dates.grammar.dates import MONTHS, WEEKDAYS
from step.dates.grammar.numbers import SMALL
from step.document import Document
from step.syntax.parser import shipped_parser
from step.text.tokenizer import tokenize
from step.timelines.entry import Entry

_WORD = re.compile(r"[^\W_]+(?:[.,]\d+)*")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_COUNTRY = re.compile(r"\bU\.?S\b")  # In lower case it would be the pronoun.
_SLIGHT = frozenset("the a an of s its his her their our mr mrs ms dr inc corp co ltd plc".split())
_VAGUE = frozenset(
    "i me we us you he him she it they them this that these those who which one some others".split()
)
_NUMBERS = {word: str(number) for word, number in SMALL.items()}
_CALENDAR = frozenset(map(str.title, [*MONTHS, *WEEKDAYS]))
_CONTRASTING = frozenset("another other second third more new former first last".split())
# Only the latest entries under one word are compared, so a busy day takes linear time.
_MOST_COMPARED = 30


@lru_cache(maxsize=65_536)
def _words(phrase: str) -> frozenset[str]:
    """A pronoun has none, since it could be anyone."""
    found = map(str.casefold, _WORD.findall(_COUNTRY.sub("USA", phrase)))
    return frozenset(_NUMBERS.get(word, word) for word in found if word not in _VAGUE) - _SLIGHT


def _are_one(one: str, other: str) -> bool:
    """ "The navy" may be "the Sri Lankan navy", but "two boats" are not "three boats"."""
    short, long = sorted((_words(one), _words(other)), key=len)
    return bool(short) and short <= long and _CONTRASTING.isdisjoint(long - short)


@lru_cache(maxsize=4096)
def _has_name(phrase: str, sentence: str) -> bool:
    """The capital of a sentence's first word proves nothing, so the parser is asked."""
    capitals = [word[0].isupper() for word in _WORD.findall(phrase)]
    if any(capitals[1:]) or not any(capitals):
        return any(capitals)
    if not sentence.startswith(phrase):
        return _WORD.findall(phrase)[0].casefold() not in _SLIGHT
    return shipped_parser().parse(tokenize([Document(sentence)])).tree.tags[0].startswith("NNP")


def _names(entry: Entry) -> set[str]:
    """Those in its first sentence, outside the participants: mostly places."""
    own = " ".join(filter(None, (entry.subject, entry.object, entry.speaker)))
    return set(_NAME.findall(entry.mentions[0].sentence)) - _CALENDAR - set(own.split())


def _agree(kept: Entry, new: Entry) -> bool:
    """For two entries of the same days, verb and status."""
    mention, last = new.mentions[0], kept.mentions[-1]
    if (mention.id, mention.sentence) == (last.id, last.sentence):
        return False  # One sentence does not tell of one thing twice.
    roles = (kept.subject, new.subject), (kept.object, new.object)
    pairs = [(one, other) for one, other in roles if one and other]
    if not pairs or not all(_are_one(*pair) for pair in pairs):
        return False
    if new.earliest != new.latest:  # In a month or a year, many "shares fell".
        named = (_has_name(a, last.sentence) and _has_name(b, mention.sentence) for a, b in pairs)
        if bool(kept.subject) != bool(new.subject) or not any(named):
            return False
    if bool(kept.object) != bool(new.object):
        return False  # "The firm sold" may have sold anything.
    names, others = _names(kept), _names(new)
    return not names or not others or not names.isdisjoint(others)


def _absorb(kept: Entry, new: Entry) -> None:
    """The fuller phrase wins. What any writer says on no one's word has no speaker."""
    kept.subject = max(kept.subject, new.subject, key=lambda phrase: len(phrase or ""))
    kept.object = max(kept.object, new.object, key=lambda phrase: len(phrase or ""))
    kept.speaker = new.speaker and kept.speaker
    kept.mentions += new.mentions


class Merger:
    """`entries` grows by each entry that tells of something new."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._verb_of = shipped_parser().lemmas.verb_of
        self._by_sentence: dict[tuple, Entry] = {}
        self._by_word: dict[tuple, list[Entry]] = {}

    def add(self, new: Entry) -> None:
        mention = new.mentions[0]
        kind = new.earliest, new.latest, self._verb_of.get(new.lemma, new.lemma), new.status
        phrases = filter(None, (new.subject, new.object))
        keys = [(kind, word) for phrase in phrases for word in sorted(_words(phrase))]
        # A sentence that is printed twice is about one thing, unless it is too short to tell.
        wording = kind, mention.sentence, mention.start - mention.sentence_start
        kept = self._by_sentence.get(wording) if keys or len(mention.sentence) > 60 else None
        known = (each for key in keys for each in self._by_word.get(key, [])[-_MOST_COMPARED:])
        kept = kept or next((each for each in dict.fromkeys(known) if _agree(each, new)), None)
        self._by_sentence[wording] = kept or new
        if kept:
            _absorb(kept, new)
            return
        self.entries.append(new)
        for key in keys:
            self._by_word.setdefault(key, []).append(new)
