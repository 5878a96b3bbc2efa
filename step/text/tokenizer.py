"""Cut documents into tokens and sentences with exact offsets, a batch at a time."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from step.text import lines, sentences
from step.text.folding import fold
from step.text.tokens import Tokens
from step.text.vocabulary import Vocabulary

BATCH_CHARACTERS = 1 << 17

_DOCUMENT_COST = 32
_SEPARATOR = "\n\n"
_BLANK_LINES = ("\n\n", "\n\r\n", "\r\r")


class Text(Protocol):
    """A text, and perhaps its own tokens: a list of (start, end) for each sentence."""

    @property
    def text(self) -> str: ...

    @property
    def tokens(self) -> list[list[tuple[int, int]]] | None: ...


class _Passage(NamedTuple):
    text: str
    tokens: list[list[tuple[int, int]]] | None = None


AnyText = TypeVar("AnyText", bound=Text)


def _split(texts: list[str], vocabulary: Vocabulary) -> Tokens:
    folded = fold(_SEPARATOR.join(texts))
    characters = folded.text.encode("ascii", "replace")
    types, starts, ends = vocabulary.split(folded.text, characters)
    stops = sentences.after_stops(vocabulary, types, starts, ends) if len(types) else types
    codes = np.frombuffer(characters, np.uint8)
    breaks = lines.after_line_ends(vocabulary, (types, starts, ends), codes, stops)
    stops = lines.without_numbering(vocabulary, types, stops, breaks)
    bounds = sentences.bounds(len(types), stops, breaks)
    starts, ends = folded.restore(starts, ends)
    bases = np.array([0, *(len(text) + len(_SEPARATOR) for text in texts)]).cumsum()
    documents = starts.searchsorted(bases)
    shift = bases[:-1].repeat(documents[1:] - documents[:-1])
    return Tokens(vocabulary, types, starts - shift, ends - shift, bounds, documents)


def _adopt(documents: list[Text], vocabulary: Vocabulary) -> Tokens:
    given = [document.tokens or [] for document in documents]
    spans = [list(chain.from_iterable(each)) for each in given]
    words = [
        document.text[start:end]
        for document, own in zip(documents, spans, strict=True)
        for start, end in own
    ]
    types = vocabulary.number([word if word.isascii() else fold(word).text for word in words])
    flat = chain.from_iterable(chain.from_iterable(spans))
    starts, ends = np.fromiter(flat, np.intp, 2 * len(words)).reshape(-1, 2).T
    beginnings = np.array([0, *map(len, chain.from_iterable(given))]).cumsum()
    bounds = sentences.bounds(len(words), beginnings)
    return Tokens(vocabulary, types, starts, ends, bounds, np.array([0, *map(len, spans)]).cumsum())


def tokenize(documents: Sequence[Text], vocabulary: Vocabulary | None = None) -> Tokens:
    """All the documents as one batch. A document that brings its own tokens keeps them."""
    vocabulary = vocabulary or Vocabulary()
    parts = [
        _split([document.text for document in run], vocabulary)
        if is_raw
        else _adopt(list(run), vocabulary)
        for is_raw, run in groupby(documents, lambda document: document.tokens is None)
    ]
    return Tokens.concatenate(parts or [_adopt([], vocabulary)])


class Batcher:
    """Keeps batches to a bounded size. A long document is a batch alone."""

    def __init__(self) -> None:
        self._size = 0

    def must_close_before(self, document: Text) -> bool:
        """Count a document in, and say whether it begins a new batch."""
        own = len(document.text) + _DOCUMENT_COST
        closes = self._size > 0 and self._size + own > BATCH_CHARACTERS
        self._size = own if closes else self._size + own
        return closes


def batches(documents: Iterable[AnyText]) -> Iterator[list[AnyText]]:
    batcher = Batcher()
    batch: list[AnyText] = []
    for document in documents:
        if batcher.must_close_before(document):
            yield batch
            batch = []
        batch.append(document)
    if batch:
        yield batch


class Tokenizer(threading.local):
    """Tokenizes a stream in bounded memory. Each thread remembers its own word types."""

    def __init__(self) -> None:
        self._vocabulary = Vocabulary()

    def _tokenize(self, documents: Sequence[Text]) -> Tokens:
        if self._vocabulary.full:
            self._vocabulary = Vocabulary()
        return tokenize(documents, self._vocabulary)

    def passages(self, batch: Sequence[Text]) -> Iterator[Tokens]:
        """The tokens of one of `batches`: at once, or for a long document in whole sentences."""
        if len(batch) != 1 or len(batch[0].text) <= BATCH_CHARACTERS:
            yield self._tokenize(batch)
        elif batch[0].tokens is None:
            yield from self._raw_passages(batch[0].text)
        else:
            for first in range(0, len(batch[0].tokens), 1000):
                some = batch[0].tokens[first : first + 1000]
                yield self._tokenize([_Passage(batch[0].text, some)])

    def _raw_passages(self, text: str) -> Iterator[Tokens]:
        start, size = 0, BATCH_CHARACTERS
        while start < len(text):
            tokens = self._tokenize([_Passage(text[start : start + size])])
            tokens = replace(tokens, starts=tokens.starts + start, ends=tokens.ends + start)
            if start + size >= len(text):
                yield tokens
                return
            # The cut may have changed the last token, and with it where the last sentence begins.
            settled = len(tokens.sentences) - 3
            if settled < 1:
                size *= 2
                continue
            # Line ends are judged by their whole paragraph, so one is not cut without need.
            firsts = tokens.starts[tokens.sentences[: settled + 1]]
            half, end = start + size // 2, int(firsts[-1])
            if (blank := max(text.rfind(each, half, end) for each in _BLANK_LINES)) > 0:
                settled = int(firsts.searchsorted(blank)) or settled
            yield tokens.select(0, settled)
            start, size = int(tokens.starts[tokens.sentences[settled]]), BATCH_CHARACTERS


TOKENIZER = Tokenizer()
"""For work that has no tagger at hand."""
