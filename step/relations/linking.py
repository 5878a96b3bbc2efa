"""Settle a document's dates and links. What is computed comes first, and no model overrules it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from step.dates.values import day_number
from step.document import EXPECTED, Document, Event, Relation, Time
from step.relations import dating
from step.relations.chronology import Chronology
from step.relations.prepositions import EARLIEST, LATEST, WITHIN

_BY_REFERENCE = {"PAST_REF": "BEFORE", "PRESENT_REF": "OVERLAP", "FUTURE_REF": "AFTER"}
_RANKS = {"BEFORE": 0, "AFTER": 2}


@dataclass
class Evidence:
    """For one document: the ties by each event's `id`, and what words and models propose."""

    ties: dict[int, list[dating.Tie]] = field(default_factory=dict)
    stated: list[Relation] = field(default_factory=list)
    guessed: list[Relation] = field(default_factory=list)


class _Settling:
    def __init__(self, document: Document, evidence: Evidence) -> None:
        self.events, self.evidence = document.events, evidence
        self.today = day_number(document.date) if document.date else None
        self.place = {id(event): number for number, event in enumerate(self.events)}
        self.lows, self.highs = [EARLIEST] * len(self.events), [LATEST] * len(self.events)
        self.held: dict[int, list[dating.Tie]] = {}
        for key, ties in evidence.ties.items():
            n = self.place[key]
            self.held[n], self.lows[n], self.highs[n] = dating.date(
                self.events[n], ties, self.today
            )
        self.chronology = Chronology(self.lows, self.highs, self.today)

    def to_times(self) -> Iterator[Relation]:
        for number in sorted(self.held):
            for tie in self.held[number]:
                yield Relation(self.events[number], tie.time, tie.sense.label)
                if tie.end:
                    yield Relation(self.events[number], tie.end, tie.sense.label)

    def _by_date(self, number: int, guess: str) -> str | None:
        """None for a dated event in the present tense, in an undated text: it may be history."""
        event, today = self.events[number], self.today
        if event.when is None:
            values = (tie.time.value for tie in self.held[number] if tie.sense is WITHIN)
            reference = _BY_REFERENCE.get(next(values, None) or "")
            return reference if reference and event.tense not in ("PAST", "FUTURE") else guess
        if today is None:
            is_told = event.tense in ("PAST", "FUTURE") or guess == "BEFORE"
            return guess if is_told or event.status == EXPECTED else None
        if self.highs[number] < today:
            return "BEFORE"
        return "AFTER" if self.lows[number] > today else guess

    def _rank(self, link: Relation) -> tuple[int, int]:
        """In an undated text the past is surest, and bounds the time of writing for the rest.

        With the earliest first, its upper bound moves once and not at every link.
        """
        return _RANKS.get(link.label, 1), self.highs[self.place[id(link.source)]]

    def to_writing(self) -> list[Relation]:
        links = [each for each in self.evidence.guessed if each.target is None]
        for link in links:
            if (number := self.place[id(link.source)]) in self.held:
                link.label = self._by_date(number, link.label) or ""
        ranked = links if self.today else sorted(links, key=self._rank)
        for link in ranked:
            if not self.chronology.admit_to_writing(self.place[id(link.source)], link.label):
                link.label = ""
        return [link for link in links if link.label]

    def by_dates(self) -> Iterator[Relation]:
        """Each dated event and the next, where their days do not meet."""
        dated = [number for number in sorted(self.held) if self.events[number].when]
        for one, other in pairwise(dated):
            if self.highs[one] < self.lows[other]:
                yield Relation(self.events[one], self.events[other], "BEFORE")
            elif self.highs[other] < self.lows[one]:
                yield Relation(self.events[one], self.events[other], "AFTER")

    def admitted(self, links: list[Relation]) -> list[Relation]:
        admit, place = self.chronology.admit, self.place
        return [r for r in links if admit(place[id(r.source)], place[id(r.target)], r.label)]


def _guessed_for_times(own: list[Relation], guessed: list[Relation]) -> list[Relation]:
    """A user's model chooses the pairs, but a preposition's label stands where there is one."""
    labels = {(id(link.source), id(link.target)): link.label for link in own}
    for link in guessed:
        link.label = labels.get((id(link.source), id(link.target)), link.label)
    return guessed


def settle(document: Document, evidence: Evidence, is_users_model: bool = False) -> None:
    """Set each event's `when`, and the document's `relations`.

    With a user's model, only the pairs that it labels are linked.
    """
    settling = _Settling(document, evidence)
    to_times, to_writing = list(settling.to_times()), settling.to_writing()
    between = [each for each in evidence.guessed if isinstance(each.target, Event)]
    if is_users_model:
        guessed = [each for each in evidence.guessed if isinstance(each.target, Time)]
        to_times = _guessed_for_times(to_times, guessed)
    else:
        between = [*evidence.stated, *settling.by_dates(), *between]
    between = sorted(settling.admitted(between), key=lambda link: link.source.start)
    document.relations = [*to_times, *to_writing, *between]
