"""Count where statuses agree, among the events that were found and whose status the gold gives."""

from collections.abc import Iterable, Sequence

import numpy as np

from step.document import ACTUAL, NOT_ACTUAL, Document, Event


def has_status(documents: Iterable[Document]) -> bool:
    return any(event.status for document in documents for event in document.events)


def status_counts(pairs: Sequence[list[tuple[Event, Event]]]) -> dict[str, np.ndarray]:
    """For each measure, (documents, 3): right, predicted, gold. `pairs` are a document's matches.

    The precision of `actual_matched` is the share of the events called ACTUAL that happened.
    `status_matched` is the accuracy over all four statuses, if the gold tells those apart.
    """
    judged = [
        (number, gold.status, predicted.status)
        for number, own in enumerate(pairs)
        for gold, predicted in own
        if gold.status and predicted.status
    ]
    if not judged:
        return {}
    owners, theirs, ours = map(np.array, zip(*judged, strict=True))
    happened, called, every = theirs == ACTUAL, ours == ACTUAL, np.ones(len(owners), bool)
    measures = {
        "actual_matched": (happened & called, called, happened),
        "not_actual_matched": (~happened & ~called, ~called, ~happened),
    }
    if NOT_ACTUAL not in theirs:
        measures["status_matched"] = (theirs == ours, every, every)
    return {
        name: np.array([np.bincount(owners[each], minlength=len(pairs)) for each in chosen]).T
        for name, chosen in measures.items()
    }
