"""`nlp.add_pipe("step")`: events as `doc.spans["events"]`. spaCy finds this by entry point."""

from collections.abc import Iterable, Iterator
from itertools import repeat, tee
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.tokens import Doc

from step.dates.stated import parse_date
from step.document import Document
from step.relations.relater import Relater
from step.spacy_component.spans import attach, register_extensions
from step.storage import archive, shipped
from step.tagger import Tagger, check_min_score

_KINDS: dict[str, Any] = {"model": Tagger, "relations": Relater}


class EventFinder:
    """Tags the Doc's text with step's own tokens, and widens each event to spaCy's.

    A span has the event's class as its label, and its score and attributes under `span._`. With
    `relations` it has its reading there too, and `doc.spans["times"]` has the time expressions.
    They are resolved by `doc._.date` if that is set, and else by `date`.
    """

    def __init__(
        self,
        model: str,
        spans_key: str,
        min_score: float | None,
        relations: bool | str = False,
        date: str | None = None,
    ) -> None:
        self._key = spans_key
        self._options = {"min_score": check_min_score(min_score), "date": date and parse_date(date)}
        self._names = {"model": model}
        if relations:
            self._names["relations"] = "relations" if relations is True else relations
        # A saved pipeline brings a user's own model, whose first path may be gone by then.
        self._opened: dict[str, Any] = {}
        for role, name in self._names.items():
            if name in shipped.NAMES or Path(name).exists():
                self._open(role)
        register_extensions()

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        register_extensions()

    def _open(self, role: str) -> Any:
        if role not in self._opened:
            self._opened[role] = _KINDS[role].open(self._names[role])
        return self._opened[role]

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 0) -> Iterator[Doc]:
        relations = "relations" in self._names and self._open("relations")
        docs, copies = tee(docs)
        texts = (Document(doc.text, date=doc._.date if relations else None) for doc in copies)
        tagged = self._open("model").tag_many(texts, relations=relations, **self._options)
        return map(attach, docs, tagged, repeat(self._key))

    @property
    def _own(self) -> list[str]:
        """The roles of the models that do not come with the package."""
        return [role for role, name in self._names.items() if name not in shipped.NAMES]

    def to_bytes(self, **_: Any) -> bytes:
        return srsly.msgpack_dumps({role: self._open(role).packed for role in self._own})

    def from_bytes(self, data: bytes, **_: Any) -> "EventFinder":
        for role, packed in srsly.msgpack_loads(data).items():
            self._take(role, archive.received(_KINDS[role], packed))
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        for role in self._own:
            self._open(role).save(Path(path) / f"{role}.step")

    def from_disk(self, path: str | Path, **_: Any) -> "EventFinder":
        for role, kind in _KINDS.items():
            if (file := Path(path) / f"{role}.step").exists():
                self._take(role, kind.open(file))
        return self

    def _take(self, role: str, model: archive.Stored) -> None:
        """A saved model holds, even in a component that was made with the default settings."""
        self._opened[role], self._names[role] = model, f"{role}.step"


_DEFAULTS = {"model": "net", "spans_key": "events", "min_score": None}


@Language.factory("step", default_config=_DEFAULTS | {"relations": False, "date": None})
def make_event_finder(
    nlp: Language,
    name: str,
    model: str,
    spans_key: str,
    min_score: float | None,
    relations: bool | str,
    date: str | None,
) -> EventFinder:
    return EventFinder(model, spans_key, min_score, relations, date)
