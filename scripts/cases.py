"""Check sentences against what must hold of one [event] in each. tests/cases has the files.

A line is the sentence, a tab, and `name=value` pairs. `|` parts right answers, and an empty value
is None. `when` is `earliest..latest`. `writing` and `link` are the labels of the event's links to
the time of writing and to its time. `before` and `after` name another event that it is linked to.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import step
from step import Document, Event, Phrase

DATE = "2024-03-13"
INVERSE = {"BEFORE": "AFTER", "AFTER": "BEFORE"}


def lines(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if line and line[0] != "#"]


def _ordered(document: Document, event: Event, label: str) -> Iterator[str]:
    for link in document.relations or []:
        if link.source is event and isinstance(link.target, Event) and link.label == label:
            yield link.target.text
        elif link.target is event and INVERSE.get(link.label) == label:
            yield link.source.text


def _values(document: Document, event: Event, name: str) -> list[str]:
    if name == "found":
        return ["yes"]
    if name in ("before", "after"):
        return list(_ordered(document, event, name.upper()))
    if name in ("writing", "link"):
        task = "event-dct" if name == "writing" else "event-time"
        own = [r.label for r in document.relations or [] if r.source is event and r.task == task]
        return own or [""]
    if name == "when":
        return [f"{w.earliest or ''}..{w.latest or ''}" if (w := event.when) else ""]
    value = getattr(event, name)
    return [value.text if isinstance(value, Phrase) else value or ""]


def faults(tagger: step.Tagger, line: str) -> list[str]:
    """What does not hold."""
    marked, expected = line.split("\t")
    start, text = marked.index("["), marked.replace("[", "").replace("]", "")
    document = tagger.tag(text, relations=True, date=DATE)
    event = next((each for each in document.events if each.start == start), None)
    if event is None:
        return ["not found"]
    return [
        f"{name}={'|'.join(values)}, not {wanted}"
        for name, wanted in re.findall(r"(\w+)=(.*?)(?= \w+=|$)", expected)
        if set(values := _values(document, event, name)).isdisjoint(wanted.split("|"))
    ]


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        net = step.load()
        wrong = {line: found for line in lines(path) if (found := faults(net, line))}
        for line, found in wrong.items():
            print(line.split("\t")[0], found)
        print(f"{path.name}: {len(lines(path)) - len(wrong)} of {len(lines(path))} hold")
