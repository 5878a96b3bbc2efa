"""From documents to a timeline."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from step.document import Document
from step.errors import StepError
from step.tagger import Tagger, load
from step.text.tokenizer import batches
from step.timelines.entry import Counts, Timeline
from step.timelines.happenings import Happenings, happenings
from step.timelines.merging import Merger
from step.timelines.selection import Selection


def assemble(parts: Iterable[Happenings], selection: Selection) -> Timeline:
    merger, counts = Merger(), Counts()
    for part in parts:
        counts.add(part.counts)
        for entry in filter(selection.admits, part.entries):
            merger.add(entry)
    return Timeline(filter(selection.is_about, merger.entries), counts)


def _is_read(given: object) -> bool:
    """A corpus may have links of its own, but only reading gives subordinations."""
    return isinstance(given, Document) and given.subordinations is not None


def _read(
    documents: Iterable[str | Document], model: Tagger | str | Path, date: object, order: str | None
) -> Iterator[Document]:
    for is_read, some in groupby(documents, _is_read):
        if is_read:
            yield from some  # type: ignore[misc]
        else:
            model = model if isinstance(model, Tagger) else load(model)
            yield from model.tag_many(some, relations=True, date=date, date_order=order)


def timeline(
    documents: Iterable[str | Document],
    *,
    about: str | None = None,
    start: object = None,
    end: object = None,
    status: str | Iterable[str] | None = None,
    model: Tagger | str | Path = "net",
    date: object = None,
    date_order: str | None = None,
) -> Timeline:
    """Turn documents into one chronology.

    Args:
        documents: Texts or documents, read only as needed. Those not yet tagged with `relations`
            are tagged here. One with no `id` is known by its place, from 1.
        about: Keep the entries whose sentences have all these words.
        start, end: Keep the entries that meet these days: a date, "2019-06" or "2019".
        status: Keep the entries with one of these statuses.
        model, date, date_order: For the documents that are tagged here, as for `load` and `tag`.

    Returns:
        A list of entries, earliest first, whose `counts` say how much could not be dated.

    >>> entry = timeline(["The navy seized two trawlers on Tuesday."], date="2021-09-16")[0]
    >>> entry.earliest, entry.subject, entry.lemma, entry.object
    ('2021-09-14', 'The navy', 'seize', 'two trawlers')
    """
    if isinstance(documents, str | bytes | Mapping | Path) or not isinstance(documents, Iterable):
        raise StepError(
            f"timeline takes several documents, not one {type(documents).__name__}; "
            "pass a list, or step.read_documents(path)"
        )
    selection = Selection.of(about, start, end, status, date_order)
    numbered = enumerate(_read(documents, model, date, date_order), 1)
    named = (replace(each, id=number) if each.id is None else each for number, each in numbered)
    return assemble(map(happenings, batches(named)), selection)
