"""Write TimeML that TempEval-3's schema accepts, whenever the labels are TimeML's."""

import re
from functools import lru_cache

from step.document import Document, Event, Time
from step.formats.timeml_reader import UNKNOWN_DATE
from step.formats.writer import Writer, inline

_SPECIAL = re.compile('[&<>"\r\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]')
_REFERENCES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;"}


def _stand_in(found: re.Match[str]) -> str:
    return _REFERENCES.get(found[0]) or (" " if found[0].isspace() else "\ufffd")


def escape(text: str) -> str:
    """A character that XML forbids gives way to one other, so offsets hold."""
    return _SPECIAL.sub(_stand_in, text)


@lru_cache(maxsize=1024)
def _attributes(
    tense: str | None, aspect: str | None, polarity: str | None, modality: str | None
) -> str:
    return (
        f'tense="{escape(tense or "NONE")}" aspect="{escape(aspect or "NONE")}" '
        f'polarity="{escape(polarity or "POS")}" pos="UNKNOWN"'
    ) + (f' modality="{escape(modality)}"' if modality else "")


class TimemlWriter(Writer):
    suffix = ".tml"
    one_document = True

    def render(self, document: Document) -> str:
        events, times = document.events, document.times or []
        number = {id(mark): n for some in (events, times) for n, mark in enumerate(some, 1)}
        written = {id(None)}

        def wrap(mark: Event | Time) -> str:
            written.add(id(mark))
            if isinstance(mark, Event):
                tag, attributes = "EVENT", f'eid="e{number[id(mark)]}" class="{escape(mark.label)}"'
            else:
                value = escape(mark.value or UNKNOWN_DATE)
                tag = "TIMEX3"
                attributes = f'tid="t{number[id(mark)]}" type="{escape(mark.type)}" value="{value}"'
            return f"<{tag} {attributes}>{escape(mark.text)}</{tag}>"

        marks: list[Event | Time] = [*events, *times]
        date = escape(document.date or UNKNOWN_DATE)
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
                attributes = _attributes(event.tense, event.aspect, event.polarity, event.modality)
                lines.append(f'<MAKEINSTANCE eiid="ei{n}" eventID="e{n}" {attributes}/>')
        for n, relation in enumerate(document.relations or [], 1):
            source, target = relation.source, relation.target
            if {id(source), id(target)} <= written:
                kind = 'EventInstance="ei' if isinstance(target, Event) else 'Time="t'
                lines.append(
                    f'<TLINK lid="l{n}" eventInstanceID="ei{number[id(source)]}" relatedTo{kind}'
                    f'{number.get(id(target), 0)}" relType="{escape(relation.label)}"/>'
                )
        return "\n".join([*lines, "</TimeML>\n"])
