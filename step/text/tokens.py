"""A batch of tokens as flat arrays, and the windows around them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from step.text.vocabulary import Describe, Vocabulary

_USUAL_REACH = 7


@dataclass(frozen=True)
class Tokens:
    """The tokens of several documents, end to end.

    `types`, `starts` and `ends` have an entry a token; offsets point into the token's own
    document. `sentences` and `documents` give each one's first token, then the number of tokens.
    """

    vocabulary: Vocabulary
    types: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    sentences: np.ndarray
    documents: np.ndarray

    def __len__(self) -> int:
        return len(self.types)

    def words(self) -> list[str]:
        """Each token in the standard spelling that models see."""
        return list(map(self.vocabulary.words.__getitem__, self.types.tolist()))

    def describe(self, describe: Describe) -> np.ndarray:
        """(tokens, ...) the row that `describe` gives each token's word."""
        return self.vocabulary.table(describe).take(self.types, axis=0)

    @cached_property
    def sentence_of(self) -> np.ndarray:
        """(tokens + 1,) each token's sentence. The extra entry, -1, is for the edge."""
        lengths = self.sentences[1:] - self.sentences[:-1]
        return np.append(np.repeat(np.arange(len(lengths)), lengths), -1)

    @cached_property
    def document_of(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.documents) - 1), np.diff(self.documents))

    def window(
        self, offsets: Sequence[int] | np.ndarray, at: np.ndarray | None = None
    ) -> np.ndarray:
        """(positions, offsets) the token at each offset from each position, by default from all.

        Where that lies outside the sentence the entry is -1, so an array with one row more than
        there are tokens can be indexed with the result, its last row standing for the edge.
        """
        reach = max(map(abs, offsets), default=0)
        places, spaced = self._usually_spaced if reach <= _USUAL_REACH else self._spaced(reach)
        places = places[:-1] if at is None else places.take(at)
        return spaced.take(np.asarray(offsets, np.intp)[:, None] + places).T

    def _spaced(self, gap: int) -> tuple[np.ndarray, np.ndarray]:
        """Each token's place, then the edge's, in a row with -1s between the sentences."""
        places = np.arange(len(self) + 1) + gap * (self.sentence_of + 1)
        places[-1] = len(self) + gap * (len(self.sentences) + 1)
        spaced = np.full(places[-1] + gap + 1, -1)
        spaced[places[:-1]] = np.arange(len(self))
        return places, spaced

    @cached_property
    def _usually_spaced(self) -> tuple[np.ndarray, np.ndarray]:
        return self._spaced(_USUAL_REACH)

    def select(self, first: int, last: int) -> "Tokens":
        """The sentences from `first` up to `last`, with every document still numbered as it was."""
        sentences = self.sentences[first : last + 1]
        low, high = sentences[0], sentences[-1]
        return Tokens(
            self.vocabulary,
            self.types[low:high],
            self.starts[low:high],
            self.ends[low:high],
            sentences - low,
            self.documents.clip(low, high) - low,
        )

    @staticmethod
    def concatenate(parts: Sequence["Tokens"]) -> "Tokens":
        """Join batches of different documents that share a vocabulary."""
        if len(parts) == 1:
            return parts[0]
        shifted = list(zip(parts, np.cumsum([0, *map(len, parts[:-1])]), strict=True))
        return Tokens(
            parts[0].vocabulary,
            np.concatenate([part.types for part in parts]),
            np.concatenate([part.starts for part in parts]),
            np.concatenate([part.ends for part in parts]),
            np.concatenate([[0], *(part.sentences[1:] + base for part, base in shifted)]),
            np.concatenate([[0], *(part.documents[1:] + base for part, base in shifted)]),
        )
