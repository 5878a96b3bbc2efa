"""What an adapted model keeps of the shipped ones, and what those make of a batch of tokens."""

from dataclasses import dataclass

import numpy as np

from step.analysis.lexicon import Lexicon
from step.analysis.templates import TIMES
from step.learn.linear_tagger import LinearTagger
from step.learn.sentence_network import SentenceNetwork
from step.models.net import NetModel
from step.models.word_vectors import WordVectors
from step.storage.archive import State


@dataclass(frozen=True, eq=False)
class Networks:
    """Copies, so that a later release's weights cannot change a model's answers.

    `vectors`, `parser` and `tags` are the parser's; `lexicon` and `times` are the analyzer's.
    """

    net: NetModel
    vectors: WordVectors
    parser: SentenceNetwork
    tags: list[str]
    lexicon: Lexicon
    times: LinearTagger

    def describe(self, words: list[str]) -> np.ndarray:
        return self.vectors(words)

    def state(self) -> State:
        parts = ("net", "vectors", "parser", "lexicon", "times")
        return {part: getattr(self, part).state() for part in parts} | {"tags": self.tags}

    @classmethod
    def from_state(cls, state: State) -> "Networks":
        lexicon = Lexicon.from_state(state["lexicon"])
        return cls(
            net=NetModel.from_state(state["net"]),
            vectors=WordVectors.from_state(state["vectors"]),
            parser=SentenceNetwork.from_state(state["parser"]),
            tags=state["tags"],
            lexicon=lexicon,
            times=LinearTagger.from_state(state["times"], TIMES, lexicon),
        )
