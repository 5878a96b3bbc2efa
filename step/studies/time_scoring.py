"""Score time expressions as TempEval-3 does: by their spans, their types and their values."""

from collections.abc import Sequence
from contextlib import suppress
from operator import attrgetter

import numpy as np

from step.dates.stated import parse_date
from step.dates.values import days_of
from step.document import Document, Time
from step.errors import StepError
from step.studies.scoring import Score, overlapping
from step.syntax.parser import shipped_parser
from step.text.tokenizer import TOKENIZER, batches
from step.times.finder import TimeFinder

MEASURES = ("time_span", "time_overlap", "time_type", "time_value", "time_calendar_value")


def unlabelled(gold: Document) -> Document:
    """Its text and day of writing. A corpus may give only a month, which anchors nothing."""
    document = Document(gold.text, id=gold.id, tokens=gold.tokens)
    with suppress(StepError):
        document.date = parse_date(gold.date)
    return document


def with_found_times(gold: Sequence[Document]) -> list[Document]:
    """New documents with the same texts, and the times that tagging with `relations` gives."""
    documents = list(map(unlabelled, gold))
    for batch in batches(documents):
        finder = TimeFinder(batch)
        for tokens in TOKENIZER.passages(batch):
            finder.read(shipped_parser().parse(tokens).tree)
        finder.finish()
    return documents


def _in_order(document: Document) -> list[Time]:
    return sorted(document.times or [], key=attrgetter("start"))


def _is_on_calendar(time: Time) -> bool:
    return days_of(time.value)[0] is not None


def _counts(gold: list[Time], predicted: list[Time]) -> list[tuple[int, ...]]:
    pairs = overlapping(gold, predicted)
    spans = {(each.start, each.end) for each in gold}
    valued = [ours for theirs, ours in pairs if ours.value and ours.value == theirs.value]
    right = (
        sum((each.start, each.end) in spans for each in predicted),
        len(pairs),
        sum(theirs.type == ours.type for theirs, ours in pairs),
        len(valued),
    )
    dated = tuple(sum(map(_is_on_calendar, times)) for times in (valued, predicted, gold))
    return [*((count, len(predicted), len(gold)) for count in right), dated]


def time_counts(gold: Sequence[Document], predicted: Sequence[Document]) -> dict[str, np.ndarray]:
    """For each of `MEASURES`, (documents, 3): how many times are right, predicted, and in the gold.

    A span must be exact for `time_span`, and share a character for the others. A value must be the
    same string, so an unset one is never right. `time_calendar_value` counts only the values that
    name a period of the calendar: its precision says how far a date can be trusted. A measure for
    which the gold has nothing is left out.
    """
    pairs = zip(gold, predicted, strict=True)
    rows = [_counts(_in_order(theirs), _in_order(ours)) for theirs, ours in pairs]
    table = np.array(rows, int).reshape(-1, len(MEASURES), 3)
    has_values = any(time.value for each in gold for time in each.times or [])
    named = zip(MEASURES, table.swapaxes(0, 1), strict=True)
    return {n: c for n, c in named if c[:, 2].any() and (has_values or "value" not in n)}


def time_scores(gold: Sequence[Document], predicted: Sequence[Document]) -> dict[str, Score]:
    """Score the times of some documents against those of the same texts.

    Args:
        gold: Documents with the right `times`.
        predicted: The same texts, with the times that were found.

    Returns:
        Precision, recall and F1 for each of `MEASURES`, as `time_counts` defines them.

    >>> gold = Document("In May 2019.", times=[Time(3, 11, "May 2019", "DATE", "2019-05")])
    >>> ours = Document("In May 2019.", times=[Time(7, 11, "2019", "DATE", "2019")])
    >>> [score.f1 for score in time_scores([gold], [ours]).values()]
    [0.0, 1.0, 1.0, 0.0, 0.0]
    """
    return {name: Score.of(counts) for name, counts in time_counts(gold, predicted).items()}
