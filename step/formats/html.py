"""A self-contained page: events coloured by class, a legend that filters, attributes on hover.

It has no script. The legend's check boxes filter through CSS, which notebooks allow too.
"""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from html import escape

from step.document import (
    ATTRIBUTES,
    CLASSES,
    EVENT_DCT,
    EVENT_TIME,
    Document,
    Event,
    Time,
    attributes_of,
)
from step.formats.format import Format
from step.formats.writer import Writer, inline

_HUES = dict(zip(CLASSES, (135, 210, 48, 285, 178, 8, 325), strict=True))
_PERIODS = {
    "BEFORE": "Before",
    "BEFORE-OR-OVERLAP": "Before",
    "OVERLAP": "During",
    "OVERLAP-OR-AFTER": "After",
    "AFTER": "After",
}
_STYLE = """
.step{font:16px/1.75 system-ui,sans-serif;max-width:52em;margin:auto;padding:0 1em 1em;
 color:#1c1c1c;background:#fff}
.step nav{position:sticky;top:0;padding:.7em 0;background:#fff;border-bottom:1px solid #ddd}
.step label{display:inline-block;font-size:.75em;margin:.15em .3em .15em 0;cursor:pointer}
.step mark,.step label{padding:.1em .3em;border-radius:.3em;color:inherit}
.step mark{cursor:help}
.step mark.neg{text-decoration:line-through #0007}
.step mark.modal{font-style:italic}
.step u{text-decoration:underline dotted 2px;text-underline-offset:.25em;cursor:help}
.step h2{font-size:.85em;color:#666;margin:1.4em 0 0}
.step h3{font-size:.85em;margin:0;border-bottom:1px solid #ddd}
.step p{white-space:pre-wrap;overflow-wrap:anywhere;margin:.6em 0}
.step aside{display:flex;gap:1.5em;margin-top:1em}
.step aside div{flex:1}
.step ul{list-style:none;margin:.3em 0;padding:0}
.step li{display:inline-block;margin:0 .5em .2em 0}
.step small{color:#666}
"""


def _css_class(label: str) -> str:
    return "c" + label.encode("utf-8", "replace").hex()


def _legend(labels: Sequence[str]) -> str:
    rules, boxes = [], []
    for label in labels:
        name = _css_class(label)
        hue = _HUES.get(label, zlib.crc32(name.encode()) % 360)
        rules.append(
            f".step .{name}{{background:hsl({hue} 75% 83%)}}"
            f".step:has(.{name} input:not(:checked)) mark.{name}{{all:unset}}"
            f".step:has(.{name} input:not(:checked)) li:has(.{name}){{display:none}}"
        )
        boxes.append(
            f'<label class="{name}"><input type="checkbox" checked> {escape(label)}</label>'
        )
    style = _STYLE + "\n".join(rules)
    return f'<div class="step"><style>{style}</style>\n<nav>{"".join(boxes)}</nav>\n'


@lru_cache(maxsize=4096)
def _opening(label: str, *attributes: str | None) -> str:
    """A mark's start tag, up to the end of its title."""
    known = {name: value for name, value in zip(ATTRIBUTES, attributes, strict=True) if value}
    classes = _css_class(label) + " neg" * (known.get("polarity") == "NEG")
    classes += " modal" * ("modality" in known)
    title = "\n".join([label, *(f"{name}: {value}" for name, value in known.items())])
    return f'<mark class="{classes}" title="{escape(title)}'


def _wrap(mark: Event | Time) -> str:
    if isinstance(mark, Time):
        title = escape(f"{mark.type} {mark.value or ''}".strip())
        return f'<u title="{title}">{escape(mark.text)}</u>'
    opening = _opening(mark.label, *attributes_of(mark))
    score = "" if mark.score is None else f"\nscore: {mark.score:.2f}"
    return f'{opening}{score}">{escape(mark.text)}</mark>'


def _timeline(document: Document) -> str:
    """The events before, during and after the time of writing, each with its time expressions."""
    links, notes = document.links(), [""] * len(document.events)
    for task, source, target, label in links:
        if task == EVENT_TIME:
            time, period = (document.times or [])[target or 0], _PERIODS.get(label, "During")
            words = f"{'' if period == 'During' else period.lower()} {time.text}".strip()
            note = escape(f"{words} ({time.value})" if time.value else words)
            notes[source] += f" <small>{note}</small>"
    columns: dict[str, list[str]] = {"Before": [], "During": [], "After": []}
    for task, source, _, label in links:
        if task == EVENT_DCT:
            item = f"<li>{_wrap(document.events[source])}{notes[source]}</li>"
            columns.setdefault(_PERIODS.get(label, "Not placed against"), []).append(item)
    now = escape(document.date or "the time of writing")
    lists = (
        f"<div><h3>{period} {now}</h3><ul>{''.join(items)}</ul></div>"
        for period, items in columns.items()
    )
    return f"<aside>{''.join(lists)}</aside>" if links else ""


class HtmlWriter(Writer):
    def header(self, first: Document) -> str:
        title = "Events" if self.many or first.id is None else escape(str(first.id))
        return (
            '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width">\n'
            f"<title>{title}</title></head><body>\n{_legend(self.labels)}"
        )

    def render(self, document: Document) -> str:
        marks: list[Event | Time] = [*document.events, *(document.times or [])]
        heading = "" if document.id is None else f"<h2>{escape(str(document.id))}</h2>"
        body = "".join(inline(document.text, marks, escape, _wrap))
        return f"<section>{heading}<p>{body}</p>{_timeline(document)}</section>\n"

    def footer(self) -> str:
        return "</div></body></html>\n"


def fragment(document: Document) -> str:
    """The same view, to be set inside another page."""
    labels = sorted({event.label for event in document.events})
    return f"{_legend(labels)}{HtmlWriter().render(document)}</div>"


FORMAT = Format(
    name="html",
    endings=(".html", ".htm"),
    writer=HtmlWriter,
)
