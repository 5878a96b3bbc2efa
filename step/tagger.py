"""Text in, documents with their events out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Self

from step.document import MAX_DOCUMENT_SIZE, RELATION_MODEL_TASKS, RELATION_TASKS, Document
from step.errors import StepError, UsageError
from step.models.kinds import model_from_state
from step.models.model import Model, attach_events
from step.storage import archive
from step.storage.card import Card
from step.text import bio
from step.text.dates import parse_date
from step.text.tokenizer import Tokenizer, batches

if TYPE_CHECKING:
    from step.relations.relater import Relater

DEFAULT_MIN_SCORE = 0.5


def check_min_score(min_score: float | None) -> float:
    if min_score is None:
        return DEFAULT_MIN_SCORE
    if not isinstance(min_score, Real) or not 0 <= min_score <= 1:
        raise UsageError(f"min_score must be between 0 and 1, not {min_score!r}")
    return min_score


def _blank(given: str | Document, date: str | None) -> Document:
    """A new document to tag. The caller's own is never changed."""
    if isinstance(given, Document):
        date = given.date or date
        blank = Document(
            given.text, id=given.id, date=date, fields=given.fields, tokens=given.tokens
        )
    else:
        blank = Document(given, date=date)
    if not isinstance(blank.text, str):
        raise StepError(
            f"a text must be a str, not {type(blank.text).__name__}; "
            "decode bytes, and drop or fill missing values"
        )
    if len(blank.text) > MAX_DOCUMENT_SIZE:
        raise StepError(f"a text may have {MAX_DOCUMENT_SIZE:,} characters at most; split this one")
    return blank


def _words(sentence: object) -> list[str]:
    if isinstance(sentence, Iterable) and not isinstance(sentence, str):
        words = list(sentence)
        if all(isinstance(word, str) for word in words):
            return words
    raise StepError(
        f'tag_tokens takes sentences of str, such as [["He", "left"]], not {sentence!r:.60}'
    )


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
        relations: "bool | Relater" = False,
        date: object = None,
    ) -> Document:
        """Find the events in one text.

        Args:
            text: A string, or a document, whose `id`, `date` and `fields` are passed on.
            min_score: Keep the events scored over this, by default 0.5.
            relations: Also find times and temporal relations: True, or a relation model.
            date: When the text was written, unless the document says.

        Returns:
            A new document, with its events in order.

        >>> [event.text for event in load().tag("He said it exploded.").events]
        ['said', 'exploded']
        """
        return next(self.tag_many([text], min_score=min_score, relations=relations, date=date))

    def tag_many(
        self,
        texts: Iterable[str | Document],
        *,
        min_score: float | None = None,
        relations: "bool | Relater" = False,
        date: object = None,
    ) -> Iterator[Document]:
        """Find the events in many texts, in batches, which is far faster than `tag` on each.

        Args:
            texts: Strings or documents. They are read only as needed, so may be endless.
            min_score, relations, date: As for `tag`.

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
        threshold = check_min_score(min_score)
        day = None if date is None else parse_date(date)
        relater = None
        if relations:
            from step.relations.relater import Relater, shipped_relater

            relater = relations if isinstance(relations, Relater) else shipped_relater()
        blanks = batches(_blank(text, day) for text in texts)
        return chain.from_iterable(self._annotate(batch, threshold, relater) for batch in blanks)

    def _annotate(
        self, batch: list[Document], min_score: float, relater: "Relater | None"
    ) -> list[Document]:
        relating = relater and relater.begin(batch)
        for tokens in self._tokenizer.passages(batch):
            prediction = self.model.predict(tokens, min_score)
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
        card = Card(**state["card"])
        if card.task in RELATION_MODEL_TASKS:
            raise StepError(
                "this model holds temporal relations, not events; use it with --relation-model, "
                f"or with --task {RELATION_TASKS[0] if card.task == 'relations' else card.task}"
            )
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
