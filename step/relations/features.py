"""The named features of each relation task. A feature gives a fixed number of values.

The `parse-` features read the parser's tree. `chunks` and `governors` read the shallow analysis in
the same place. Saved models name their features, so one that should change gets a new name.
"""

from collections.abc import Callable, Iterable
from typing import Any

from step.analysis.templates import TIME_WORD
from step.document import EVENT_DCT, EVENT_EVENT, EVENT_TIME
from step.relations.facts import EventFacts, TimeFacts
from step.relations.parse_facts import NO_NODE, verb_above, ways

PairFeature = Callable[[EventFacts, Any], tuple[str, ...]]

_DIRECTIONS = {
    "ahead": "aim anticipate await expect fear forecast hope intend need order plan predict "
    "prepare project promise propose schedule seek threaten try urge vow want warn agree offer",
    "back": "accuse admit announce blame confirm deny disclose discover find post recall regret "
    "remember report reveal attribute reflect cite result follow",
}
_DIRECTION = {stem: name for name, stems in _DIRECTIONS.items() for stem in stems.split()}
_TELLING = {
    "past": "ago last earlier previous past yesterday recent recently prior year-ago year-earlier",
    "present": "now today current currently this",
    "future": "next coming later future tomorrow soon",
}
_TELLS = {word: name for name, words in _TELLING.items() for word in words.split()}
_BY_PREPOSITION = {
    **dict.fromkeys(("before", "by", "until", "till", "through", "to"), "BEFORE"),
    **dict.fromkeys(("after", "since", "from", "following"), "AFTER"),
    **dict.fromkeys(("in", "on", "at", "during", "for", "over", "of", ""), "OVERLAP"),
}


def _tense(facts: EventFacts | None) -> str:
    return (facts.event.tense or "") if facts else ""


def _class(facts: EventFacts | None) -> str:
    return facts.event.label if facts else ""


def _guess(facts: EventFacts | None) -> str:
    return facts.guess if facts else ""


def _direction(facts: EventFacts | None) -> str:
    return _DIRECTION.get(facts.stem, "") if facts else ""


def _simple_tense(facts: EventFacts) -> str:
    """Past, present or future, with a present perfect as past and a modal as future."""
    event = facts.event
    if event.tense == "PRESENT" and (event.aspect or "").startswith("PERFECTIVE"):
        return "PAST"
    return (
        "FUTURE" if facts.opener in ("would", "could", "may", "might", "should") else _tense(facts)
    )


def _tells(time: TimeFacts | None) -> str:
    return next((_TELLS[word] for word in time.words if word in _TELLS), "") if time else ""


def _to_now(time: TimeFacts | None) -> str:
    """By the dates if they are known, else by the expression's words."""
    by_words = {"past": "BEFORE", "present": "OVERLAP", "future": "AFTER", "": "unknown"}
    return (time.to_now or by_words[_tells(time)]) if time else ""


def _nearest(facts: EventFacts) -> EventFacts | None:
    near = [e for e in (facts.previous, facts.following) if e and e.sentence == facts.sentence]
    return min(near, key=lambda other: abs(other.place - facts.place), default=None)


def _between(facts: EventFacts, time: TimeFacts) -> list[EventFacts]:
    """Up to four events on the way from an event to a time."""
    found: list[EventFacts] = []
    low, high = sorted((facts.place, time.place))
    other = facts
    while len(found) < 4:
        step = other.following if facts.place < time.place else other.previous
        if not step or not low < step.place < high:
            break
        found.append(other := step)
    return found


def _order(facts: EventFacts, time: TimeFacts) -> str:
    return "event first" if facts.place < time.place else "time first"


def _attachment(facts: EventFacts, time: TimeFacts) -> str:
    if time.modifies == facts.place:
        return "attached"
    if time.event is facts:
        return "nearest"
    if time.event and facts.governor is time.event:
        return "under its event"
    return "over its event" if time.event and time.event.governor is facts else "apart"


def _of_event(facts: EventFacts) -> tuple[str, ...]:
    return facts.pos, facts.opener


def _earlier_main(facts: EventFacts) -> EventFacts | None:
    """The first finite verb of the last earlier sentence that has an event."""
    other: EventFacts | None = facts
    while other and other.sentence == facts.sentence:
        other = other.previous
    sentence, found = other and other.sentence, other
    while other and other.sentence == sentence:
        found, other = other if other.is_finite else found, other.previous
    return found


def _clause(facts: EventFacts) -> tuple[str, ...]:
    own, above = facts.nodes[0], verb_above(facts.nodes)
    return own.form, f"{own.relation} {own.marker}", above.form, above.lemma


def _period(facts: EventFacts) -> tuple[str, ...]:
    own, above = facts.nodes[0].period, verb_above(facts.nodes).period
    return own, own[:1] or above[:1], above[:1]


def _path(facts: EventFacts, time: TimeFacts) -> tuple[str, ...]:
    """The way through the tree from an event to a time."""
    up, down = ways(facts.nodes, time.nodes)
    clauses = [sum(bool(node.period) for node in way) for way in (up, down)]
    shape = " ".join(str(min(count, 2)) for count in clauses)
    tops = (way[-1] if way else NO_NODE for way in (up, down))
    return (
        shape,
        *(f"{top.relation} {top.marker}".strip() for top in tops),
        f"{shape} {_BY_PREPOSITION.get(time.nodes[0].marker, 'other')}",
        f"{shape} {_period(facts)[1]} {verb_above(time.nodes).period[:1]}",
        f"{shape} {facts.guess} {_to_now(time)}",
    )


_EVENT: dict[str, PairFeature] = {
    "tense": lambda e, _: (_tense(e), _simple_tense(e)),
    "aspect": lambda e, _: (e.event.aspect or "",),
    "class": lambda e, _: (e.event.label,),
    "polarity": lambda e, _: ("NEG" if e.event.polarity == "NEG" else "",),
    "stem": lambda e, _: (e.stem,),
    "verb-group": lambda e, _: _of_event(e),
    "direction": lambda e, _: (_direction(e),),
    "parse-clause": lambda e, _: _clause(e),
    "parse-period": lambda e, _: _period(e),
}

FEATURES: dict[str, dict[str, PairFeature]] = {
    EVENT_TIME: _EVENT
    | {
        "chunks": lambda e, t: (
            t.preposition,
            _BY_PREPOSITION.get(t.preposition, ""),
            e.preposition,
        ),
        "governors": lambda e, t: (_attachment(e, t), _class(t.event), _direction(t.event)),
        "intervening-tense": lambda e, t: (
            next((_tense(o) for o in _between(e, t) if o.pos.startswith("V")), "none"),
            _tense(t.event),
        ),
        "deduction": lambda e, t: (f"{e.guess} {_to_now(t)}", e.guess, _to_now(t)),
        "time-words": lambda e, t: (_tells(t), t.words[0], TIME_WORD.get(t.words[-1], t.words[-1])),
        "parse-path": _path,
        "time-type": lambda e, t: (t.time.type,),
        "distance": lambda e, t: (
            _order(e, t),
            str(abs(e.place - t.place).bit_length()),
            str(len(_between(e, t))),
        ),
    },
    EVENT_DCT: _EVENT
    | {
        "previous-relation": lambda e, _: (_guess(e.previous), _guess(e.governor)),
        "nearest-class": lambda e, _: (_class(_nearest(e)),),
        "nearest-tense": lambda e, _: (_tense(_nearest(e)),),
        "chunks": lambda e, _: (e.preposition, e.before, e.after),
        "governors": lambda e, _: (
            _tense(e.governor),
            _class(e.governor),
            _direction(e.governor),
            e.governor.stem if e.governor else "",
        ),
        "aspectual-indicator": lambda e, _: (e.supersense,),
        "time": lambda e, _: (_to_now(e.time), e.time.preposition if e.time else ""),
    },
    EVENT_EVENT: {
        "first-tense": lambda a, b: (_tense(a), _simple_tense(a)),
        "second-tense": lambda a, b: (_tense(b), _simple_tense(b)),
        "both-tenses": lambda a, b: (f"{_simple_tense(a)} {_simple_tense(b)}",),
        "first-class": lambda a, b: (a.event.label,),
        "second-class": lambda a, b: (b.event.label,),
        "aspects": lambda a, b: (a.event.aspect or "", b.event.aspect or ""),
        "previous-tense": lambda a, b: (_tense(_earlier_main(a)),),
        "first-direction": lambda a, b: (_direction(a),),
        "second-direction": lambda a, b: (_direction(b),),
        "chunks": lambda a, b: (*_of_event(a), *_of_event(b)),
        "stems": lambda a, b: (a.stem, b.stem, "same" if a.stem == b.stem else ""),
        "deduction": lambda a, b: (f"{a.guess} {b.guess}", a.guess, b.guess),
        "times": lambda a, b: (_to_now(a.time), _to_now(b.time)),
        "parse-clauses": lambda a, b: (*_clause(a)[:2], *_clause(b)[:2]),
        "parse-periods": lambda a, b: (
            _period(a)[0],
            _period(b)[0],
            f"{_period(a)[1]} {_period(b)[1]}",
        ),
    },
}


def reads_tree(features: Iterable[str]) -> bool:
    return any(name.startswith("parse-") for name in features)


GUESS_FEATURES = tuple(name for name in FEATURES[EVENT_DCT] if name != "previous-relation")
"""For the first guess at each event's relation to now, which the other features then read."""
