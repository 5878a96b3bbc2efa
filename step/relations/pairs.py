"""Which pairs in raw text get a link. The corpus's annotators chose theirs by hand."""

from collections.abc import Iterator
from itertools import pairwise

from step.document import EVENT_DCT, EVENT_TIME
from step.relations.facts import EventFacts, Facts, TimeFacts

Pair = tuple[EventFacts, EventFacts | TimeFacts | None]


def main_event(events: list[EventFacts]) -> EventFacts:
    """The first finite verb outside a subordinate clause, unless a final "he said" governs it."""
    finite = [each for each in events if each.is_finite and not each.is_embedded]
    if finite and finite[-1] is events[-1] and finite[-1].event.label == "REPORTING":
        return finite[-1]
    return (finite or [each for each in events if each.pos.startswith("V")] or events)[0]


def pairs(facts: Facts, task: str) -> Iterator[Pair]:
    """Each event and now; each time and the event it modifies; adjacent sentences' main events."""
    if task == EVENT_DCT:
        yield from ((event, None) for event in facts.events)
    elif task == EVENT_TIME:
        yield from ((time.event, time) for time in facts.times if time.event)
    else:
        for first, second in pairwise(map(main_event, facts.sentences())):
            if second.sentence == first.sentence + 1:
                yield first, second
