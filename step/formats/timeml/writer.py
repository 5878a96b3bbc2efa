"""Write TimeML that TempEval-3's schema accepts, whenever the labels are TimeML's."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from step.document import ATTRIBUTES, Document, Event, Time, attributes_of
from step.errors import warn
from step.formats.timeml.links import attributes_for
from step.formats.timeml.reader import UNKNOWN_DATE, UNKNOWN_LENGTH
from step.formats.writer import Writer, inline

_SPECIAL = re.compile("[&<>\r\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_REFERENCES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}
_WEEKS_AND_DAYS = re.compile(r"(?<=[PYM])(\d+)W(?:(\d+)D)?")
_REQUIRED = {"tense": "NONE", "aspect": "NONE", "polarity": "POS", "pos": "UNKNOWN"}


def _stand_in(found: re.Match[str]) -> str:
    return _REFERENCES.get(found[0]) or (" " if found[0].isspace() else "\ufffd")


def escape(text: str) -> str:
    """A character that XML forbids gives way to one other, so offsets hold."""
    return _SPECIAL.sub(_stand_in, text)


def escape_attribute(text: str) -> str:
    """Only here are quotes escaped: TempEval-3's scorer misplaces the events after a `&quot;`."""
    return escape(text).replace('"', "&quot;")


def _in_days(found: re.Match[str]) -> str:
    return f"{7 * int(found[1]) + int(found[2] or 0)}D"


def _value(time: Time) -> str:
    """The schema has weeks only as a length's one unit, and no season or hour of a year BC."""
    value = time.value or (UNKNOWN_LENGTH if time.type in ("DURATION", "SET") else UNKNOWN_DATE)
    if value.startswith("BC"):
        return "BC" + re.sub("-?[A-WYZ].*", "", value[2:])
    return value if re.fullmatch(r"P\d+W", value) else _WEEKS_AND_DAYS.sub(_in_days, value)


def _tag_attributes(attributes: dict[str, str]) -> str:
    return " ".join(f'{name}="{escape_attribute(value)}"' for name, value in attributes.items())


@lru_cache(maxsize=1024)
def _attributes(*values: str | None) -> str:
    known = {name: value for name, value in zip(ATTRIBUTES, values, strict=True) if value}
    return _tag_attributes(_REQUIRED | known)


def _element(mark: Event | Time, number: int) -> str:
    if isinstance(mark, Event):
        tag, attributes = "EVENT", {"eid": f"e{number}", "class": mark.label}
    else:
        tag, attributes = "TIMEX3", {"tid": f"t{number}", "type": mark.type, "value": _value(mark)}
        attributes |= {"mod": mark.mod} if mark.mod else {}
    return f"<{tag} {_tag_attributes(attributes)}>{escape(mark.text)}</{tag}>"


def _links(document: Document, numbers: dict[int, int]) -> Iterator[tuple[str, dict[str, str]]]:
    """The tag and the attributes of each link between marks that have `numbers`."""
    for tag, links in (("TLINK", document.relations), ("SLINK", document.subordinations)):
        for link in links or []:
            if id(link.source) not in numbers or id(link.target) not in numbers:
                continue
            if tag == "SLINK":
                key, kind = "subordinatedEventInstance", {"relType": link.label}
            elif found := attributes_for(link, document.date):
                is_event = isinstance(link.target, Event)
                key, kind = "relatedToEventInstance" if is_event else "relatedToTime", found
            else:
                warn("links that leave the order open have no relType in TimeML; jsonl has them")
                continue
            target = f"{'ei' if isinstance(link.target, Event) else 't'}{numbers[id(link.target)]}"
            yield tag, {"eventInstanceID": f"ei{numbers[id(link.source)]}", key: target} | kind


class TimemlWriter(Writer):
    def render(self, document: Document) -> Iterator[str]:
        marks: list[Event | Time] = [*document.events, *(document.times or [])]
        links = [*(document.relations or []), *(document.subordinations or [])]
        linked = {id(mark) for link in links for mark in (link.source, link.target)}
        # The time of writing is t0, and a link to it has the target None.
        numbers, time_numbers = {id(None): 0}, count(1)
        events: list[Event] = []

        def wrap(mark: Event | Time) -> str:
            if isinstance(mark, Event):
                events.append(mark)
            number = len(events) if isinstance(mark, Event) else next(time_numbers)
            if id(mark) in linked:
                numbers[id(mark)] = number
            return _element(mark, number)

        date = escape_attribute(document.date or UNKNOWN_DATE)
        yield (
            '<?xml version="1.0" encoding="UTF-8"?>\n<TimeML>\n'
            f"<DOCID>{escape('' if document.id is None else str(document.id))}</DOCID>\n"
            f'<DCT><TIMEX3 tid="t0" type="{"TIME" if "T" in date else "DATE"}" value="{date}" '
            f'functionInDocument="CREATION_TIME">{date}</TIMEX3></DCT>\n<TEXT>'
        )
        yield from inline(document.text, marks, escape, wrap)
        yield "</TEXT>\n"
        for n, event in enumerate(events, 1):
            attributes = _attributes(*attributes_of(event))
            yield f'<MAKEINSTANCE eiid="ei{n}" eventID="e{n}" {attributes}/>\n'
        for n, (tag, link) in enumerate(_links(document, numbers), 1):
            yield f'<{tag} lid="l{n}" {_tag_attributes(link)}/>\n'
        yield "</TimeML>\n"
