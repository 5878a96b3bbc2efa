"""What the analysis says of each event and time expression, as the relation features need it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from operator import attrgetter

import numpy as np

from step.analysis.analyzer import Analysis
from step.analysis.governors import FINITE
from step.analysis.lexicon import SUPERSENSES
from step.document import Document, Event, Time
from step.relations.parse_facts import Node, ancestry
from step.relations.times import against
from step.syntax.parser import Parse
from step.text import bio

_RELATIVE = ("WDT", "WP", "WP$", "WRB")
_CLAUSE_OPENERS = frozenset(
    "that if because although though while after before since until as when unless whether".split()
)


@dataclass(slots=True, eq=False)
class EventFacts:
    """`place` and `sentence` count tokens and sentences. `guess` is its likely relation to now."""

    event: Event
    place: int
    sentence: int
    stem: str
    supersense: str
    pos: str
    before: str
    after: str
    opener: str
    preposition: str
    is_finite: bool
    is_embedded: bool
    nodes: list[Node]
    previous: "EventFacts | None" = field(default=None, repr=False)
    following: "EventFacts | None" = field(default=None, repr=False)
    governor: "EventFacts | None" = field(default=None, repr=False)
    time: "TimeFacts | None" = field(default=None, repr=False)
    guess: str = ""


@dataclass(slots=True, eq=False)
class TimeFacts:
    """`modifies` is the place of the word that it hangs on, `event` the event nearest to that."""

    time: Time
    place: int
    sentence: int
    words: list[str]
    preposition: str
    modifies: int
    to_now: str
    nodes: list[Node]
    event: EventFacts | None = field(default=None, repr=False)


@dataclass
class Facts:
    """Of one document. A long one is read a passage at a time."""

    events: list[EventFacts] = field(default_factory=list)
    times: list[TimeFacts] = field(default_factory=list)

    def sentences(self) -> list[list[EventFacts]]:
        return [list(own) for _, own in groupby(self.events, attrgetter("sentence"))]

    def connect(self) -> None:
        """Link each event to its neighbours and its governor, and each time to its event."""
        for earlier, later in pairwise(self.events):
            earlier.following, later.previous = later, earlier
        by_sentence = {}
        for events in self.sentences():
            by_sentence[events[0].sentence] = events
            verbs = [each for each in events if each.pos.startswith("V")]
            governor = next((each for each in verbs if each.is_finite), None)
            for each in events:
                each.governor = None if governor is each else governor
                governor = each if each.pos.startswith("V") else governor
        for time in self.times:
            events = by_sentence.get(time.sentence, [])
            time.event = min(events, key=lambda e: abs(e.place - time.modifies), default=None)
            if time.event and not time.event.time:
                time.event.time = time


def _embedded(analysis: Analysis, words: list[str]) -> np.ndarray:
    """(tokens,) whether a conjunction or relative pronoun comes since the last finite verb."""
    found, pos = analysis.governors, analysis.pos
    is_opener = np.array([word in _CLAUSE_OPENERS for word in words[:-1]], bool)
    opens = pos.among(*_RELATIVE) | (is_opener & found.is_conjunction)
    return found.previous(opens) > found.previous(pos.among(*FINITE))[found.first]


class FactGatherer:
    """Gathers facts from the passages of one batch of documents."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        self.facts = [Facts() for _ in documents]
        self._tokens = self._sentences = 0

    def read(self, analysis: Analysis, parse: Parse | None, times: list[list[Time]]) -> None:
        """`times` has those of each document, or only those in this passage."""
        tokens = analysis.tokens
        words = [*map(str.lower, tokens.words()), ""]
        self._read_events(analysis, parse, words)
        self._read_times(analysis, parse, words, times)
        self._tokens += len(tokens)
        self._sentences += len(tokens.sentences) - 1

    def _read_events(self, analysis: Analysis, parse: Parse | None, words: list[str]) -> None:
        tokens, found, lexicon = analysis.tokens, analysis.governors, analysis.analyzer.lexicon
        events, at, _ = bio.locate(tokens, [document.events for document in self.documents])
        at = at.clip(max=len(tokens) - 1)
        opener = found.first[at]
        columns = (
            at,
            tokens.document_of[at],
            tokens.sentence_of[at] + self._sentences,
            analysis.pos.codes[at],
            *tokens.window([-1, 1], at).T,
            np.where(opener < at, opener, -1),
            found.preposition[found.head[at]],
            analysis.pos.among(*FINITE)[opener] & found.within("VP")[at],
            _embedded(analysis, words)[at],
        )
        for event, row in zip(events, np.array(columns).T.tolist(), strict=True):
            place, owner, sentence, tag, *neighbours, is_finite, is_embedded = row
            senses = lexicon.lookup(words[place], SUPERSENSES).split() or [""]
            pos = analysis.pos.names[tag]
            sense = senses[-1] if pos.startswith("V") else senses[0]
            before, after, first, preposition = (words[each] for each in neighbours)
            facts = EventFacts(
                event,
                place + self._tokens,
                sentence,
                lexicon.stem(words[place]),
                sense,
                pos,
                before,
                after,
                first,
                preposition,
                bool(is_finite),
                bool(is_embedded),
                ancestry(parse, place, place + 1, self._tokens),
            )
            self.facts[owner].events.append(facts)

    def _read_times(
        self, analysis: Analysis, parse: Parse | None, words: list[str], own: list[list[Time]]
    ) -> None:
        tokens = analysis.tokens
        times, firsts, stops = bio.locate(tokens, own)
        firsts = firsts.clip(max=len(tokens) - 1)
        lasts = np.maximum(stops - 1, firsts)
        modified, prepositions = analysis.governors.time_attachments(firsts, lasts)
        columns = (firsts, lasts, np.where(modified < 0, firsts, modified), prepositions)
        for time, row in zip(times, np.array(columns).T.tolist(), strict=True):
            first, last, modifies, preposition = row
            owner = tokens.document_of[first]
            self.facts[owner].times.append(
                TimeFacts(
                    time,
                    first + self._tokens,
                    int(tokens.sentence_of[first]) + self._sentences,
                    words[first : last + 1],
                    words[preposition],
                    modifies + self._tokens,
                    "",
                    ancestry(parse, first, last + 1, self._tokens),
                )
            )

    def finish(self) -> list[Facts]:
        """By now the times have their values."""
        for document, facts in zip(self.documents, self.facts, strict=True):
            for each in facts.times:
                each.to_now = against(each.time.value, document.date)
            facts.connect()
        return self.facts
