"""Read labelled documents, in any format, as flat and ordered events."""

import copy
import os
import re
from bisect import bisect
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np

from step.document import Document, Event
from step.errors import StepError, warn
from step.formats import registry
from step.formats.inputs import Paths, find_sources, path_list
from step.formats.labels import check_labels, keep_events, labels_of, relabel, warn_of_lookalikes
from step.formats.options import ReadOptions
from step.formats.source import Source

_ENDINGS = re.compile(r"(_orig)?(\.(tml|xml|txt|ann|jsonl|conllu?|gz))*$", re.IGNORECASE)
LAYOUT = "*_"
"""Marks of emphasis are no tokens, so a copy of a text may lack them, as it may white space."""


def article(name: object) -> str:
    """A document's name less its folder and endings: the same in every edition of a corpus."""
    whole = str(name).strip()
    last = whole if "://" in whole else re.split(r"[/\\]", whole)[-1]
    return _ENDINGS.sub("", last, count=1) or whole


def unspaced(document: Document) -> str:
    """What copies of one text share, however they are wrapped or tokenized."""
    return re.sub(rf"[\s{LAYOUT}]+", "", document.text)


def articles(documents: Iterable[Document]) -> np.ndarray:
    """(documents,) a number that copies of one text share."""
    numbers: dict[str, int] = {}
    keys = map(unspaced, documents)
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)


def read_names(path: str | Path) -> list[str]:
    """A LIST: a file with one document name a line."""
    lines = Source(str(path), str(path)).text().splitlines()
    return [line.strip() for line in lines if line.strip() and not line.startswith("#")]


def flatten(document: Document, dropped: Counter[str]) -> None:
    """Trim white space off the events. Of those that overlap keep the longest, then the first."""
    for event in document.events:
        if (words := event.text.strip()) != event.text:
            event.start += event.text.index(words)
            event.end, event.text = event.start + len(words), words
    clusters: list[list[Event]] = []
    reach = -1
    for event in sorted(document.events, key=lambda event: event.start):
        if not event.text:
            dropped["empty"] += 1
            continue
        if event.start >= reach:
            clusters.append([])
        clusters[-1].append(event)
        reach = max(reach, event.end)
    keep_events(document, [event for own in clusters for event in _longest_first(own, dropped)])


def _longest_first(cluster: list[Event], dropped: Counter[str]) -> list[Event]:
    kept: list[Event] = []
    for event in sorted(cluster, key=lambda event: event.start - event.end):
        place = bisect(kept, event.start, key=lambda other: other.start)
        near = kept[max(place - 1, 0) : place + 1]
        rival = next((o for o in near if o.start < event.end and event.start < o.end), None)
        if rival is None:
            kept.insert(place, event)
        else:
            is_nested = rival.start <= event.start and event.end <= rival.end
            dropped["nested" if is_nested else "overlapping"] += 1
    return kept


def _documents(path: str | Path, options: ReadOptions) -> Iterator[Document]:
    sources = list(find_sources(path, options))
    if os.path.isdir(path) and not options.format:
        # A corpus folder also holds licences, schemas and the texts that brat's files point into.
        labelled = {ending for ending, each in registry.READ_ENDINGS.items() if each.is_corpus}
        sources = [source for source in sources if source.suffix in labelled]
    if not sources:
        raise StepError(
            f"{path} holds no labelled files; they end in .tml, .xml, .json(l), .conll or .ann"
        )
    for source in sources:
        if not registry.input_format(source).is_corpus:
            raise source.problem("this format holds no labels; use TimeML, jsonl, CoNLL or brat")
        yield from registry.documents([source])


def select(documents: list[Document], names: Iterable[str], keep: bool) -> list[Document]:
    """The documents that are named, or those that are not. An exact id names no other."""
    given, ids = dict.fromkeys(map(str, names)), {str(document.id) for document in documents}
    loose = {article(name): name for name in given if name not in ids}
    present = set(map(article, ids))
    missing = [name for key, name in loose.items() if key not in present]
    if missing:
        problem = f"{len(missing)} of {len(given)} listed documents are not in the corpus"
        if keep and len(missing) == len(given):
            raise StepError(f"{problem}, such as {missing[0]!r}; list their file names")
        warn(f"{problem}, such as {missing[0]!r}")
    return [d for d in documents if (str(d.id) in given or article(d.id) in loose) == keep]


def read_corpus(
    path: Paths,
    *,
    only: Iterable[str] | None = None,
    exclude: Iterable[str] | None = None,
    labels: Collection[str] | None = None,
    rename: Mapping[str, str] | None = None,
    format: str | None = None,
    encoding: str | None = None,
) -> list[Document]:
    """The labelled documents in files or folders of TimeML, JSON Lines, CoNLL or brat.

    The exports of Label Studio, doccano and Prodigy are read too, and are known by their shape.

    Args:
        path: A file or a folder, or several.
        only, exclude: Document names, or a file that lists them.
        labels: Keep only the events of these classes.
        rename: Then map old class names to new.
        format, encoding: Where a file's name or bytes mislead.

    Returns:
        The documents. Of events that overlap, the longest is kept, and a warning counts the rest.

    >>> len(read_corpus("data/corpus", exclude=["valley-flood"]))
    11
    """
    documents = as_marked(path, format, encoding)
    check_labels([*(labels or ()), *(rename or ())], labels_of(documents))
    return prepared(documents, only, exclude, labels, rename)


def as_marked(
    path: Paths, format: str | None = None, encoding: str | None = None
) -> list[Document]:
    """The documents with every span that their files hold."""
    options = ReadOptions(format=format, encoding=encoding, annotated=True, corpus=True)
    return [document for each in path_list(path) for document in _documents(each, options)]


def prepared(
    documents: list[Document],
    only: Iterable[str] | None,
    exclude: Iterable[str] | None,
    labels: Collection[str] | None,
    rename: Mapping[str, str] | None,
) -> list[Document]:
    """Those that are wanted, relabelled in place, and then made flat."""
    relabel(documents, labels, rename or {})
    warn_of_lookalikes(labels_of(documents))
    for names, keep in ((only, True), (exclude, False)):
        if names is not None:
            chosen = read_names(names) if isinstance(names, str | Path) else names
            documents = select(documents, chosen, keep)
    return _flattened(documents)


def _flattened(documents: list[Document]) -> list[Document]:
    dropped: Counter[str] = Counter()
    for document in documents:
        flatten(document, dropped)
    if dropped:
        counts = ", ".join(f"{count} {kind}" for kind, count in sorted(dropped.items()))
        warn(f"spans left out: {counts} (of spans that overlap, the longest is kept)")
    return documents


def checked(documents: Iterable[Document]) -> list[Document]:
    """A caller's documents, held to the same rule as those of `read_corpus`, and left unchanged."""
    given = list(documents) if isinstance(documents, Iterable) else [documents]
    if not given:
        raise StepError("there are no documents; check the corpus and any list that filters it")
    is_flat = True
    for document in given:
        if not isinstance(document, Document):
            raise StepError("give a list of step.Document, such as step.read_corpus(path) returns")
        reach = 0
        for event in document.events:
            if event.start < 0 or document.text[event.start : event.end] != event.text:
                raise StepError(
                    f"in {document.id or 'a document'}, {event.start}-{event.end} is not "
                    f"{event.text!r}; count offsets in code points"
                )
            is_flat &= reach <= event.start < event.end and event.text == event.text.strip()
            reach = event.end
    return given if is_flat else _flattened(copy.deepcopy(given))
