"""Line up a second labelling, from an annotator or another tool, with the gold documents."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from step.document import Document, Mark
from step.errors import StepError, warn
from step.formats.corpus import LAYOUT, article, unspaced


def _solid_places(text: str) -> np.ndarray:
    return np.flatnonzero([not (each.isspace() or each in LAYOUT) for each in text])


def _moved(predicted: Document, text: str) -> Document:
    """The same marks in a text that differs in layout alone, as after a CoNLL file."""
    if predicted.text == text:
        return predicted
    theirs, ours = _solid_places(predicted.text), _solid_places(text)

    def moved(marks: list[Mark]) -> Iterator[Mark]:
        for mark in marks:
            if len(places := ours[slice(*theirs.searchsorted([mark.start, mark.end]))]):
                start, end = int(places[0]), int(places[-1]) + 1
                yield replace(mark, start=start, end=end, text=text[start:end])

    times = predicted.times and list(moved(predicted.times))
    return Document(text, list(moved(predicted.events)), id=predicted.id, times=times)


def align(gold: Sequence[Document], predictions: Sequence[Document]) -> list[Document]:
    """For each gold document, the prediction with the same text; of several, its namesake."""
    by_text = defaultdict(list)
    for each in predictions:
        by_text[unspaced(each)].append(each)
    names = {article(each.id) for each in predictions}
    aligned, missing = [], []
    for document in gold:
        copies, name = by_text.get(unspaced(document)), article(document.id)
        if copies:
            chosen = next((each for each in copies if article(each.id) == name), copies[0])
            aligned.append(_moved(chosen, document.text))
        elif name in names:
            raise StepError(
                f"the predictions for {document.id} are on a different text from the gold; "
                "label the gold's own text"
            )
        else:
            missing.append(document.id)
            aligned.append(Document(document.text, id=document.id))
    if len(missing) == len(gold):
        raise StepError("no prediction has the text of a gold document; check both paths")
    if missing:
        warn(f"{len(missing)} document(s), such as {missing[0]}, have no prediction: all missed")
    return aligned
