"""Text in, documents with their events out."""

import datetime
import gc
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from numbers import Real
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from step.dates.stated import DATE_ORDERS, parse_date
from step.document import (
    EVENT_FIELDS,
    MAX_DOCUMENT_SIZE,
    MAX_SIZE_WITH_RELATIONS,
    RELATION_MODEL_TASKS,
    RELATION_TASKS,
    Document,
    Event,
)
from step.errors import StepError, UsageError, check_choice, warn
from step.models.kinds import model_from_state
from step.models.model import Model, attach_events, describe_events
from step.storage import archive
from step.storage.card import Card
from step.text import bio
from step.text.tokenizer import Tokenizer, batches

if TYPE_CHECKING:
    from step.relations.relater import Relater

    Relations = bool | str | Path | Relater

DEFAULT_MIN_SCORE = 0.5


def check_min_score(min_score: float | None) -> float:
    if min_score is None:
        return DEFAULT_MIN_SCORE
    if not isinstance(min_score, Real) or not 0 <= min_score <= 1:
        raise UsageError(f"min_score must be between 0 and 1, not {min_score!r}")
    return min_score


class _Options(NamedTuple):
    min_score: float
    relations: bool
    relater: "Relater | None"
    date: str | None
    date_order: str | None
    keep_events: bool


def _relater(relations: "Relations") -> "Relater | None":
    """The caller's own model, if there is one."""
    if not relations or relations is True:
        return None
    from step.relations.relater import Relater

    if isinstance(relations, str | os.PathLike):
        return Relater.open(relations)
    return relations if isinstance(relations, Relater) else None


def _own_events(document: Document) -> list[Event]:
    """Copies, flat and in order, without what an earlier reading gave them."""
    from step.formats.corpus import checked

    events = checked([document])[0].events
    return Event.from_columns(**{n: list(map(attrgetter(n), events)) for n in EVENT_FIELDS})


def _day(date: object, order: str | None, name: object) -> str | None:
    """A document's own date. One that names no single day anchors nothing."""
    try:
        return None if date is None else parse_date(date, order)
    except StepError as error:
        warn(f"{name or 'a document'} is tagged undated: {error}")
        return None


def _blank(given: str | Document, options: _Options) -> Document:
    """A new document to tag. The caller's own is never changed."""
    if isinstance(given, Document):
        date = given.date or options.date
        if options.relations or isinstance(date, datetime.date):
            date = _day(date, options.date_order, given.id)
        blank = Document(
            given.text, id=given.id, date=date, fields=given.fields, tokens=given.tokens
        )
        if options.keep_events:
            blank.events = _own_events(given)
    elif options.keep_events:
        raise StepError("keep_events needs a step.Document with its events, not a bare text")
    else:
        blank = Document(given, date=options.date)
    if not isinstance(blank.text, str):
        raise StepError(
            f"a text must be a str, not {type(blank.text).__name__}; "
            "decode bytes, and drop or fill missing values"
        )
    limit = MAX_SIZE_WITH_RELATIONS if options.relations else MAX_DOCUMENT_SIZE
    if len(blank.text) > limit:
        raise StepError(f"a text may have {limit:,} characters at most; split this one")
    return blank


def _words(sentence: object) -> list[str]:
    if isinstance(sentence, Iterable) and not isinstance(sentence, str):
        words = list(sentence)
        if all(isinstance(word, str) for word in words):
            return words
    raise StepError(
        f'tag_tokens takes sentences of str, such as [["He", "left"]], not {sentence!r:.60}'
    )


@contextmanager
def _uncollected() -> Iterator[None]:
    """Put off garbage collection to a batch's end. Looking for cycles in it costs a tenth."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Tagger(archive.Stored):
    """Finds events. Get one from `step.load` or `step.train`; threads may share it."""

    def __init__(self, model: Model, card: Card) -> None:
        self.model, self.card = model, card
        self._tokenizer = Tokenizer()

    def __repr__(self) -> str:
        return f"<step.Tagger {self.card.kind}: {', '.join(self.card.labels)}>"

    def tag(
        self,
        text: str | Document,
        *,
        min_score: float | None = None,
        relations: "Relations" = False,
        date: object = None,
        date_order: str | None = None,
        keep_events: bool = False,
    ) -> Document:
        """Find the events in one text.

        Args:
            text: A string, or a document, whose `id`, `date` and `fields` are passed on.
            min_score: Keep the events scored over this, by default 0.5.
            relations: Also read each event in its sentence, and find times and temporal relations.
                True, or a relation model or its path.
            date: When the text was written, unless the document says: a `datetime.date`, or a
                string that names one day.
            date_order: "dmy" or "mdy", for dates such as 03/04/2020 that the text does not settle.
            keep_events: Describe the events that the document already has, and look for no others.

        Returns:
            A new document, with its events in order.

        >>> [event.text for event in load().tag("He said it exploded.").events]
        ['said', 'exploded']
        """
        return next(
            self.tag_many(
                [text],
                min_score=min_score,
                relations=relations,
                date=date,
                date_order=date_order,
                keep_events=keep_events,
            )
        )

    def tag_many(
        self,
        texts: Iterable[str | Document],
        *,
        min_score: float | None = None,
        relations: "Relations" = False,
        date: object = None,
        date_order: str | None = None,
        keep_events: bool = False,
    ) -> Iterator[Document]:
        """Find the events in many texts, in batches, which is far faster than `tag` on each.

        Args:
            texts: Strings or documents. They are read only as needed, so may be endless.
            min_score, relations, date, date_order, keep_events: As for `tag`.

        Returns:
            A new document for each text, in order.

        >>> [len(doc.events) for doc in load().tag_many(["It exploded.", "A blue hat."])]
        [1, 0]
        """
        if isinstance(texts, str | bytes | Mapping) or not isinstance(texts, Iterable):
            raise StepError(
                f"tag_many takes several texts, not one {type(texts).__name__}; "
                "use tag(text), or pass a list"
            )
        if date_order is not None:
            check_choice("date order", date_order, DATE_ORDERS)
        options = _Options(
            min_score=check_min_score(min_score),
            relations=bool(relations),
            relater=_relater(relations),
            date=None if date is None else parse_date(date, date_order),
            date_order=date_order,
            keep_events=keep_events,
        )
        blanks = batches(_blank(text, options) for text in texts)
        return chain.from_iterable(self._annotate(batch, options) for batch in blanks)

    @_uncollected()
    def _annotate(self, batch: list[Document], options: _Options) -> list[Document]:
        relating = None
        if options.relations:
            from step.relations.relating import Relating

            relating = Relating(batch, options.date_order, options.relater)
        for tokens in self._tokenizer.passages(batch):
            if options.keep_events:
                describe_events(batch, tokens, self.model.predict(tokens, 0.0).forms)
            else:
                prediction = self.model.predict(tokens, options.min_score)
                attach_events(batch, tokens, self.card.labels, prediction)
            if relating:
                relating.read(tokens)
        if relating:
            relating.finish()
        return batch

    def tag_tokens(
        self, sentences: Iterable[Sequence[str]], *, min_score: float | None = None
    ) -> list[list[str]]:
        """Label text that is already cut into sentences and words.

        Args:
            sentences: A list of words for each sentence.
            min_score: As for `tag`.

        Returns:
            For each sentence, a B/I/O label for each word.

        >>> load().tag_tokens([["He", "left"]])
        [['O', 'B-OCCURRENCE']]
        """
        threshold, names = check_min_score(min_score), bio.Scheme(self.card.labels).names
        given = list(map(_words, sentences if isinstance(sentences, Iterable) else [sentences]))
        labels = chain.from_iterable(
            self.model.predict(tokens, threshold).labelling.labels.tolist()
            for tokens in self._tokenizer.passages([Document.from_tokens(given)])
        )
        named = map(names.__getitem__, labels)
        return [list(islice(named, len(words))) for words in given]

    def state(self) -> archive.State:
        return {"card": vars(self.card), "model": self.model.state()}

    @classmethod
    def from_state(cls, state: archive.State) -> Self:
        card = Card.from_state(state["card"])
        if card.task in RELATION_MODEL_TASKS:
            raise StepError(
                "this model holds temporal relations, not events; use it with --relation-model, "
                f"or with --task {RELATION_TASKS[0] if card.task == 'relations' else card.task}"
            )
        if "model" not in state:
            raise StepError(f"the {card.kind} model finds no events; --relations uses it by itself")
        return cls(model_from_state(card.kind, state["model"]), card)


def load(model: str | Path = "net") -> Tagger:
    """Open a model that finds events.

    Args:
        model: "net" or "svm", which come with the package, or the path of a model file.

    Returns:
        A tagger. Opening takes a moment, so keep it for many texts.

    >>> load("net").tag("The plant exploded.").events[0].text
    'exploded'
    """
    return Tagger.open(model)
