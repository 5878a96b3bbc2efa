"""Write TimeML that TempEval-3's schema accepts, whenever the labels are TimeML's."""

import re
from functools import lru_cache

from step.document import ATTRIBUTES, EVENT_EVENT, Document, Event, Time, attributes_of
from step.formats.timeml.reader import UNKNOWN_DATE, UNKNOWN_LENGTH
from step.formats.writer import Writer, inline

_SPECIAL = re.compile("[&<>\r\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_REFERENCES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}
_REQUIRED = {"tense": "NONE", "aspect": "NONE", "polarity": "POS", "pos": "UNKNOWN"}


def _stand_in(found: re.Match[str]) -> str:
    return _REFERENCES.get(found[0]) or (" " if found[0].isspace() else "\ufffd")


def escape(text: str) -> str:
    """A character that XML forbids gives way to one other, so offsets hold."""
    return _SPECIAL.sub(_stand_in, text)


def escape_attribute(text: str) -> str:
    """Only here are quotes escaped: TempEval-3's scorer misplaces the events after a `&quot;`."""
    return escape(text).replace('"', "&quot;")


def _value(time: Time) -> str:
    return time.value or (UNKNOWN_LENGTH if time.type in ("DURATION", "SET") else UNKNOWN_DATE)


def _tag_attributes(attributes: dict[str, str]) -> str:
    return " ".join(f'{name}="{escape_attribute(value)}"' for name, value in attributes.items())


@lru_cache(maxsize=1024)
def _attributes(*values: str | None) -> str:
    known = {name: value for name, value in zip(ATTRIBUTES, values, strict=True) if value}
    return _tag_attributes(_REQUIRED | known)


class TimemlWriter(Writer):
    def render(self, document: Document) -> str:
        events, times = document.events, document.times or []
        number = {id(mark): n for some in (events, times) for n, mark in enumerate(some, 1)}
        written = {id(None)}

        def wrap(mark: Event | Time) -> str:
            written.add(id(mark))
            if isinstance(mark, Event):
                tag, attributes = "EVENT", {"eid": f"e{number[id(mark)]}", "class": mark.label}
            else:
                tag = "TIMEX3"
                attributes = {
                    "tid": f"t{number[id(mark)]}",
                    "type": mark.type,
                    "value": _value(mark),
                }
            return f"<{tag} {_tag_attributes(attributes)}>{escape(mark.text)}</{tag}>"

        marks: list[Event | Time] = [*events, *times]
        date = escape_attribute(document.date or UNKNOWN_DATE)
        lines = [
            '<?xml version="1.0" encoding="UTF-8"?>',
            "<TimeML>",
            f"<DOCID>{escape('' if document.id is None else str(document.id))}</DOCID>",
            f'<DCT><TIMEX3 tid="t0" type="{"TIME" if "T" in date else "DATE"}" value="{date}" '
            f'functionInDocument="CREATION_TIME">{date}</TIMEX3></DCT>',
            f"<TEXT>{''.join(inline(document.text, marks, escape, wrap))}</TEXT>",
        ]
        for n, event in enumerate(events, 1):
            if id(event) in written:
                attributes = _attributes(*attributes_of(event))
                lines.append(f'<MAKEINSTANCE eiid="ei{n}" eventID="e{n}" {attributes}/>')
        for n, (task, source, target, label) in enumerate(document.links(), 1):
            targets, kind = (
                (events, 'EventInstance="ei') if task == EVENT_EVENT else (times, 'Time="t')
            )
            if {id(events[source]), id(None if target is None else targets[target])} <= written:
                lines.append(
                    f'<TLINK lid="l{n}" eventInstanceID="ei{source + 1}" relatedTo{kind}'
                    f'{0 if target is None else target + 1}" relType="{escape_attribute(label)}"/>'
                )
        return "\n".join([*lines, "</TimeML>\n"])
