"""Read TimeML, in the dialects of TimeBank, TempEval-1 and TempEval-3."""

from collections.abc import Iterator
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from step.document import SPAN_LABEL, Document, Event, Relation, Time
from step.errors import StepError, warn
from step.formats.dating import date_of
from step.formats.source import Source
from step.formats.timeml.links import INVERSE, label_of

MAX_DEPTH = 200
UNKNOWN_DATE = "XXXX-XX-XX"
UNKNOWN_LENGTH = "PXX"

_ROOTS = ("TimeML", "TempEval")
_KEPT = frozenset("TEXT s DCT DOCID EVENT TIMEX3 MAKEINSTANCE TLINK SLINK".split())


class _Element(NamedTuple):
    """An element, with the stretch of the file's character data that it covers."""

    start: int
    end: int
    attributes: dict[str, str]


def _parse(markup: str, name: str) -> tuple[str, dict[str, list[_Element]]]:
    """All the character data of a file, and its elements by tag."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    pieces: list[str] = []
    open_elements: list[tuple[int, dict[str, str]]] = []
    elements: dict[str, list[_Element]] = {tag: [] for tag in _KEPT}
    length = 0

    def refuse(reason: str) -> NoReturn:
        raise StepError(f"{name}:{parser.CurrentLineNumber}: {reason}")

    def start(tag: str, attributes: dict[str, str]) -> None:
        if not open_elements and tag not in _ROOTS:
            refuse(f"this XML is not TimeML (its root is <{tag}>); extract its text first")
        if len(open_elements) >= MAX_DEPTH:
            refuse(f"elements are nested more than {MAX_DEPTH} deep; flatten the markup")
        open_elements.append((length, attributes))

    def end(tag: str) -> None:
        begin, attributes = open_elements.pop()
        if tag in _KEPT:
            elements[tag].append(_Element(begin, length, attributes))

    def data(text: str) -> None:
        nonlocal length
        pieces.append(text)
        length += len(text)

    def entity(entity_name: str, *_: object) -> None:
        refuse(f"custom XML entities are not expanded; write out &{entity_name};")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = data
    parser.EntityDeclHandler = parser.SkippedEntityHandler = entity
    try:
        parser.Parse(markup.lstrip(), True)
    except expat.ExpatError as error:
        reason = expat.ErrorString(error.code)
        raise StepError(f"{name}:{error.lineno}: broken XML ({reason}); mend that line") from None
    return "".join(pieces), elements


def _body(elements: dict[str, list[_Element]], length: int) -> tuple[int, int]:
    """Where the running text lies: in TEXT, else around the sentences, else after the header."""
    if marked := elements["TEXT"] or (elements["s"] and elements["s"] + elements["EVENT"]):
        return min(part.start for part in marked), max(part.end for part in marked)
    return max((part.end for part in elements["DCT"] + elements["DOCID"]), default=0), length


def _event(start: int, end: int, text: str, attributes: dict[str, str]) -> Event:
    modality = attributes.get("modality", "").strip().lower()
    return Event(
        start,
        end,
        text,
        attributes.get("class", SPAN_LABEL),
        tense=attributes.get("tense"),
        aspect=attributes.get("aspect"),
        polarity=attributes.get("polarity", "POS" if "tense" in attributes else None),
        modality=None if modality in ("", "none") else modality,
    )


def _value(time: _Element) -> str | None:
    value = time.attributes.get("value")
    return None if value in (UNKNOWN_DATE, UNKNOWN_LENGTH) else value


def _relations(links: list[_Element], named: dict[str, Event | Time | None]) -> Iterator[Relation]:
    """The links that involve an event, with the event first and TempEval-1's coarse labels."""
    for _, _, link in links:
        source = link.get("eventInstanceID") or link.get("eventID") or link.get("timeID")
        target = next((value for key, value in link.items() if key.startswith("relatedTo")), None)
        if source and target and source in named and target in named and "relType" in link:
            first, second = named[source], named[target]
            label = label_of(link)
            if isinstance(first, Event):
                yield Relation(first, second, label)
            elif isinstance(second, Event):
                yield Relation(second, first, INVERSE.get(label, label))


def _subordinations(
    links: list[_Element], named: dict[str, Event | Time | None]
) -> Iterator[Relation]:
    for _, _, link in links:
        ends = (link.get(key, "") for key in ("eventInstanceID", "subordinatedEventInstance"))
        source, target = (named.get(name) if name else None for name in ends)
        if isinstance(source, Event) and isinstance(target, Event) and "relType" in link:
            yield Relation(source, target, link["relType"])


def read(source: Source) -> Iterator[Document]:
    markup = source.text()
    if not markup.strip():
        yield Document("", id=source.id)
        return
    data, elements = _parse(markup, source.name)
    low, high = _body(elements, len(data))
    instances = [instance.attributes for instance in elements["MAKEINSTANCE"]]
    first_instance = {instance.get("eventID"): instance for instance in reversed(instances)}
    named: dict[str, Event | Time | None] = {}
    events, times, date = [], [], None
    for start, end, attributes in elements["EVENT"]:
        if low <= start and end <= high:
            merged = attributes | first_instance.get(attributes.get("eid", ""), {})
            events.append(_event(start - low, end - low, data[start:end], merged))
            named[attributes.get("eid", "")] = events[-1]
    for instance in instances:
        if instance.get("eventID") in named:
            named[instance.get("eiid", "")] = named[instance["eventID"]]
    for time in elements["TIMEX3"]:
        start, end, attributes = time
        name = attributes.get("tid", "")
        if low <= start and end <= high and (words := data[start:end].strip()):
            begin = data.index(words, start) - low
            kind, mod = attributes.get("type", "DATE"), attributes.get("mod")
            times.append(Time(begin, begin + len(words), words, kind, _value(time), mod))
            named[name] = times[-1]
        if attributes.get("functionInDocument") in ("CREATION_TIME", "PUBLICATION_TIME"):
            date = date or _value(time)
            named[name] = None
    relations = list(_relations(elements["TLINK"], named))
    if not source.options.annotated and (events or times):
        source.warn_of_marks()
    elif source.options.warns_of_marks and (times or relations):
        warn("--keep-events keeps no TIMEX3 or TLINK of the input; --relations finds them anew")
    date = date or date_of(source)
    yield Document(
        data[low:high],
        events,
        id=source.id,
        date=date,
        times=times,
        relations=relations,
        subordinations=list(_subordinations(elements["SLINK"], named)) or None,
    )
