"""Text in, documents with their events out."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any

from step import shipped
from step.document import MAX_DOCUMENT_SIZE, RELATION_TASKS, Document
from step.errors import StepError, UsageError
from step.learn import archive
from step.models.card import Card
from step.models.model import Model, attach_events, model_from_state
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
        blank = Document(given.text, [], given.id, date, None, None, given.fields, given.tokens)
    else:
        blank = Document(given, [], None, date)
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

    def __init__(self, model: Model, card: Card, shipped_name: str | None = None) -> None:
        self.model, self.card = model, card
        self._shipped_name = shipped_name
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
        """The text with its events: those scored over `min_score`, by default 0.5.

        `relations` adds time expressions and temporal relations, for a text written on `date`.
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
        """Like `tag` for each text: lazily, in order, and in batches, which is far faster."""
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
            attach_events(batch, tokens, self.card.labels, *self.model.label(tokens, min_score))
            if relating:
                relating.read(tokens)
        if relating:
            relating.finish()
        return batch

    def tag_tokens(
        self, sentences: Iterable[Sequence[str]], *, min_score: float | None = None
    ) -> list[list[str]]:
        """A B/I/O label for each of the caller's own tokens."""
        threshold, names = check_min_score(min_score), bio.Scheme(self.card.labels).names
        given = list(map(_words, sentences if isinstance(sentences, Iterable) else [sentences]))
        labels = chain.from_iterable(
            self.model.label(tokens, threshold)[0].labels.tolist()
            for tokens in self._tokenizer.passages([Document.from_tokens(given)])
        )
        named = map(names.__getitem__, labels)
        return [list(islice(named, len(words))) for words in given]

    def state(self) -> archive.State:
        return {"card": vars(self.card), "model": self.model.state()}

    def __reduce__(self) -> tuple[Any, ...]:
        """A shipped model travels as its name, any other as its file; a worker opens it once."""
        return _received, (self._shipped_name or self.packed,)


def _from_state(state: archive.State, shipped_name: str | None = None) -> Tagger:
    card = Card(**state["card"])
    if card.task in (*RELATION_TASKS, "relations"):
        raise StepError(
            "this model holds temporal relations, not events; use it with --relation-model, "
            f"or with --task {RELATION_TASKS[0] if card.task == 'relations' else card.task}"
        )
    return Tagger(model_from_state(card.kind, state["model"]), card, shipped_name)


@lru_cache(maxsize=4)
def _received(model: str | bytes) -> Tagger:
    return load(model) if isinstance(model, str) else archive.unpack(model, "tagger", _from_state)


def load(model: str | Path = "net") -> Tagger:
    """Open a shipped model, "net" or "svm", or a model file."""
    if not isinstance(model, str | os.PathLike):
        raise UsageError(f"a model is a name or a path, not {type(model).__name__}")
    name = model if isinstance(model, str) and model in shipped.TAGGERS else None
    return archive.load(shipped.locate(model), lambda state: _from_state(state, name))
