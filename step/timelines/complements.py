"""What completes an event that has no object, so that its entry says more than "She moved"."""

import re
from bisect import bisect
from itertools import takewhile
from operator import attrgetter

from step.document import Document, Event, Phrase

_PARTICLES = frozenset(
    "abroad aground apart ashore aside away back down home off out overseas up".split()
)
_PREPOSITIONS = _PARTICLES | frozenset(
    """aboard about above across against along among around at behind below between by during for
    from in inside into near of on onto outside over since through to toward towards till under
    until upon with within without""".split()
)
_CLAUSE_WORDS = frozenset(
    """after although amid as because before but despite following if so that though
    unless what when where whether which while who whom whose why how
    i he she we they""".split()
)
_AUXILIARIES = frozenset(
    """am are be been being can could did does had has have is may might must should was were will
    would""".split()
)
# These need no preposition: "became chief engineer", "was elected president".
_LINKING = frozenset("become turn prove elect appoint name crown declare find plead".split())
_CONJUNCTIONS = frozenset(["and", "or"])
_NEVER_LAST = (_PREPOSITIONS - _PARTICLES) | {*"a an and early late or such than the then".split()}
_PAUSE = re.compile(r"""[,;:]["'\u201d\u2019]*\s|\s[-_(\[]|--|[\u2014\u2013]\s|\u2014|[.!?]\W*$""")
_REACH, _MOST_WORDS = 200, 12
_start = attrgetter("start")


def verbal(document: Document, event: Event) -> Phrase | None:
    """What stands for the object in "stopped paying rent" and "agreed to sell the mill"."""
    following = bisect(document.events, event.start, key=_start)
    for other in document.events[following : following + 1]:
        between = document.text[event.end : other.start].split()
        if between in (["to"], ["not", "to"]) or (not between and other.tense == "PRESPART"):
            start, end = event.end, max(other.end, other.object.end if other.object else 0)
            return Phrase(start, end, document.text[start:end])
    return None


def _trimmed(words: list[str]) -> list[str]:
    while words and words[-1].lower() in _NEVER_LAST:
        words = words[:-1]
    return words


def _before_last(words: list[str], joints: frozenset[str]) -> list[str]:
    return words[: max((n for n, word in enumerate(words) if word in joints), default=0)]


def _is_prepositional(words: list[str]) -> bool:
    return bool(words) and words[0] in _PREPOSITIONS


def _stretch(document: Document, start: int, end: int) -> tuple[list[str], bool]:
    """The words up to a pause, a verb or a date, and whether it is a verb that ends them.

    A date right at the start is passed over, as in "died on Monday of pneumonia". One that
    the sense needs is kept, as in "to its highest since May".
    """
    text, events, times = document.text, document.events, document.times or []
    end = pause.start() if (pause := _PAUSE.search(text, start, end)) else end
    near = events[bisect(events, start, key=_start) : bisect(events, end - 1, key=_start)]
    end = verb = next((e.start for e in near if e.tense not in (None, "NONE")), end)
    for time in times[bisect(times, start, key=_start) : bisect(times, end - 1, key=_start)]:
        words = text[start : time.start].split()
        if time.type in ("DATE", "TIME") and words[-1:] not in (["until"], ["till"], ["since"]):
            if _trimmed(words):
                return words, False
            start = time.end
    return text[start:end].split(), any(event.start == verb for event in near)


def words_after(document: Document, event: Event, sentence_end: int) -> str:
    """The sentence's own words, as "into a contract" after "entered". They hold no clause."""
    words, meets_verb = _stretch(document, event.end, min(sentence_end, event.end + _REACH))
    particle = (event.lemma or "").split()[len(event.text.split()) :]
    words = words[len(particle) :] if words[: len(particle)] == particle else words
    own = list(
        takewhile(lambda word: word not in _CLAUSE_WORDS and word not in _AUXILIARIES, words)
    )
    if meets_verb if own == words else words[len(own)] in _AUXILIARIES:
        # The next clause's subject: "fled to Rome and her son stayed", "found the men had left".
        own = _before_last(own, _CONJUNCTIONS) or (own if _is_prepositional(own) else [])
    if not (_is_prepositional(own) or event.lemma in _LINKING):
        return ""
    if len(own) > _MOST_WORDS:
        own = _before_last(own[: _MOST_WORDS + 1], _PREPOSITIONS - {"of"})
    return " ".join(_trimmed(own))
