"""`nlp.add_pipe("step")`: events as `doc.spans["events"]`. spaCy finds this by entry point."""

from collections.abc import Iterable, Iterator
from itertools import tee
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from step.document import ATTRIBUTES, Document
from step.storage import shipped
from step.tagger import check_min_score, load

_EXTENSIONS = ("score", *ATTRIBUTES)


class EventFinder:
    """Tags the Doc's text with step's own tokens, and widens each event to spaCy's.

    A span has the event's class as its label, and its score and attributes under `span._`.
    """

    def __init__(self, model: str, spans_key: str, min_score: float | None) -> None:
        self._model, self._key, self._min_score = model, spans_key, check_min_score(min_score)
        self._tagger = load(model) if model in shipped.TAGGERS or Path(model).exists() else None
        for name in _EXTENSIONS:
            if not Span.has_extension(name):
                Span.set_extension(name, default=None)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 0) -> Iterator[Doc]:
        self._tagger = self._tagger or load(self._model)
        docs, copies = tee(docs)
        tagged = self._tagger.tag_many((doc.text for doc in copies), min_score=self._min_score)
        return map(self._attach, docs, tagged)

    def _attach(self, doc: Doc, tagged: Document) -> Doc:
        spans = []
        for event in tagged.events:
            span = doc.char_span(event.start, event.end, event.label, alignment_mode="expand")
            if span is not None:
                own = span._
                for name in _EXTENSIONS:
                    if (value := getattr(event, name)) is not None:
                        own.set(name, value)
                spans.append(span)
        doc.spans[self._key] = spans
        return doc

    def to_disk(self, path: Path, **_: Any) -> None:
        """A saved pipeline carries a user's own model, whose first path may not be there later."""
        if self._model not in shipped.TAGGERS:
            (self._tagger or load(self._model)).save(path / "model.step")

    def from_disk(self, path: Path, **_: Any) -> "EventFinder":
        if self._model not in shipped.TAGGERS:
            self._tagger = load(path / "model.step")
        return self


@Language.factory("step", default_config={"model": "net", "spans_key": "events", "min_score": None})
def make_event_finder(
    nlp: Language, name: str, model: str, spans_key: str, min_score: float | None
) -> EventFinder:
    return EventFinder(model, spans_key, min_score)
