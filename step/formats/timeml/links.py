"""TimeML's relTypes, and TempEval-1's coarser labels that documents have in their place."""

from step.document import Event, Relation, Time

_OVERLAPS = (
    "INCLUDES IS_INCLUDED DURING DURING_INV SIMULTANEOUS IDENTITY BEGINS BEGUN_BY ENDS ENDED_BY"
)
_COARSE = {"IBEFORE": "BEFORE", "IAFTER": "AFTER"} | dict.fromkeys(_OVERLAPS.split(), "OVERLAP")
# "by Friday" and "since 2019": the time is one end of the event.
_BOUNDED = {"BEFORE-OR-OVERLAP": "ENDED_BY", "OVERLAP-OR-AFTER": "BEGUN_BY"}

INVERSE = {
    "BEFORE": "AFTER",
    "AFTER": "BEFORE",
    "BEFORE-OR-OVERLAP": "OVERLAP-OR-AFTER",
    "OVERLAP-OR-AFTER": "BEFORE-OR-OVERLAP",
}


def label_of(link: dict[str, str]) -> str:
    """From a TLINK's attributes. Its `origin` has our own label where the relType loses it."""
    if _BOUNDED.get(origin := link.get("origin", "")) == link["relType"]:
        return origin
    return _COARSE.get(link["relType"], link["relType"])


def _overlap(link: Relation, date: str | None) -> str:
    if isinstance(link.target, Event):
        return "SIMULTANEOUS"
    if isinstance(link.target, Time):
        return "DURING" if link.target.type == "DURATION" else "IS_INCLUDED"
    # What happened today lies within the day of writing; what is going on holds that day.
    when = link.source.when
    return "IS_INCLUDED" if when and when.earliest == when.latest == date else "INCLUDES"


def attributes_for(link: Relation, date: str | None) -> dict[str, str] | None:
    """A TLINK's relType. None for a label that leaves the order open, as no relType does."""
    if link.label in _BOUNDED and isinstance(link.target, Time):
        return {"relType": _BOUNDED[link.label], "origin": link.label}
    if link.label in _BOUNDED or link.label == "VAGUE":
        return None
    return {"relType": _overlap(link, date) if link.label == "OVERLAP" else link.label}
