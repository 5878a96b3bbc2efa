"""Merge the mentions of one happening. When in doubt, keep two entries."""

import re
from functools import lru_cache
from typing import NamedTuple

from step.syntax.parser import shipped_parser
from step.timelines.entry import Entry

_WORD = re.compile(r"[^\W_]+(?:[.,]\d+)*")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_SLIGHT = frozenset("the a an of s its his her their our mr mrs ms dr inc corp co ltd plc".split())
_VAGUE = frozenset(
    "i me we us you he him she it they them this that these those who which one some others".split()
)
_NUMBERS = {
    word: str(number)
    for number, word in enumerate("one two three four five six seven eight nine ten".split(), 1)
}
_CALENDAR = frozenset(
    """Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April May
    June July August September October November December Jan Feb Aug Sept Oct Nov Dec""".split()
)
_CONTRASTING = frozenset("another other second third more new former first last".split())
# Only the latest entries under one word are compared, so a busy day takes linear time.
_MOST_COMPARED = 30


class _Participant(NamedTuple):
    words: frozenset[str]
    is_named: bool


@lru_cache(maxsize=65_536)
def _participant(phrase: str) -> _Participant:
    """A pronoun has no words, since it could be anyone."""
    found = _WORD.findall(phrase)
    words = frozenset(_NUMBERS.get(w, w) for w in map(str.casefold, found) if w not in _VAGUE)
    names = (word for word in found[len(found) > 1 :] if word[0].isupper())
    return _Participant(words - _SLIGHT, any(n.casefold() not in _SLIGHT | _VAGUE for n in names))


def _are_one(one: _Participant, other: _Participant) -> bool:
    """ "The navy" may be "the Sri Lankan navy", but "two boats" are not "three boats"."""
    short, long = sorted((one.words, other.words), key=len)
    return bool(short) and short <= long and _CONTRASTING.isdisjoint(long - short)


def _names(entry: Entry) -> set[str]:
    """Those in its first sentence, outside the participants: mostly places."""
    own = " ".join(filter(None, (entry.subject, entry.object, entry.speaker)))
    return set(_NAME.findall(entry.mentions[0].sentence)) - _CALENDAR - set(own.split())


def _agree(kept: Entry, new: Entry) -> bool:
    """For two entries of the same days, verb and status."""
    mention, last = new.mentions[0], kept.mentions[-1]
    if (mention.id, mention.sentence) == (last.id, last.sentence):
        return False  # One sentence does not tell of one thing twice.
    pairs = [
        (_participant(one), _participant(other))
        for one, other in ((kept.subject, new.subject), (kept.object, new.object))
        if one and other
    ]
    if not pairs or not all(_are_one(*pair) for pair in pairs):
        return False
    is_named = any(one.is_named and other.is_named for one, other in pairs)
    is_whole = (bool(kept.subject), bool(kept.object)) == (bool(new.subject), bool(new.object))
    if new.earliest != new.latest and not (is_named and is_whole):
        return False  # In a month or a year, many "shares fell".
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
        keys = [(kind, word) for phrase in phrases for word in sorted(_participant(phrase).words)]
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
