"""Choose and rename the classes of a corpus's events, and notice those that look alike."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from step.document import SPAN_LABEL, Document, Event
from step.errors import StepError, warn


def labels_of(documents: Iterable[Document]) -> set[str]:
    return {event.label for document in documents for event in document.events}


def keep_events(document: Document, events: list[Event]) -> None:
    """Leave the document these of its events, and the relations between those."""
    if len(events) < len(document.events):
        gone = set(map(id, document.events)) - set(map(id, events))
        for links in filter(None, (document.relations, document.subordinations)):
            links[:] = [r for r in links if not {id(r.source), id(r.target)} & gone]
    document.events = events


def check_labels(named: Iterable[str], present: Collection[str]) -> None:
    if unknown := sorted(set(named) - {*present, *map(str.strip, present)}):
        raise StepError(
            f"no event is labelled {unknown[0]!r}; the corpus has {', '.join(sorted(present))}"
        )


def relabel(
    documents: Iterable[Document], labels: Collection[str] | None, rename: Mapping[str, str]
) -> None:
    """Keep only the events with one of `labels`, then rename.

    A name also stands for itself with white space around it, which nobody can type in a list.
    """
    for document in documents if labels is not None or rename else ():
        if labels is not None:
            kept = [e for e in document.events if e.label in labels or e.label.strip() in labels]
            keep_events(document, kept)
        for event in document.events:
            event.label = rename.get(event.label, rename.get(event.label.strip(), event.label))


def for_system(
    labels: Collection[str] | None, rename: Mapping[str, str], offered: Collection[str]
) -> Collection[str] | None:
    """Which of the labels that a system has `offered` to keep, when the gold keeps `labels`.

    One that learnt from the renamed corpus has only the new names, and one of spans has none.
    """
    if labels is None or set(offered) == {SPAN_LABEL}:
        return None
    is_renamed = rename.keys().isdisjoint(offered)
    return {rename.get(label, label) for label in labels} if is_renamed else labels


def warn_of_lookalikes(labels: Iterable[str]) -> None:
    spellings = defaultdict(list)
    for label in sorted(labels, key=lambda label: (label != label.strip(), label)):
        spellings["".join(label.casefold().split())].append(label)
    for first, *others in spellings.values():
        if others:
            pairs = ",".join(f"{other.strip()}={first.strip()}" for other in others)
            warn(
                f"the labels {', '.join(map(repr, [first, *others]))} differ only in case or white "
                f'space, yet count as different classes; --rename "{pairs}" merges them'
            )
