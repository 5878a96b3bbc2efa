"""The tables and taggers that analyse a batch of tokens, and the analysis that they give."""

from dataclasses import dataclass
from functools import cache, cached_property

from step.analysis import templates
from step.analysis.governors import Governors
from step.analysis.lexicon import Lexicon
from step.learn.features import Column
from step.learn.linear_tagger import LinearTagger
from step.storage import archive
from step.storage.shipped import weights
from step.text import bio
from step.text.tokens import Tokens

CHUNK_SCHEME = bio.Scheme(["NP", "VP", "PP", "SBAR", "ADJP", "ADVP", "PRT"])
TIME_SCHEME = bio.Scheme(["TIME"])
TEMPLATES = {"pos": templates.POS, "chunks": templates.CHUNKS, "times": templates.TIMES}


@dataclass(frozen=True)
class Analyzer:
    """A lexicon, and a tagger for each of `TEMPLATES`. `credits` travels with every copy."""

    lexicon: Lexicon
    taggers: dict[str, LinearTagger]
    credits: list[str]

    def state(self) -> archive.State:
        taggers = {name: tagger.state() for name, tagger in self.taggers.items()}
        return {"lexicon": self.lexicon.state(), "taggers": taggers, "credits": self.credits}

    @classmethod
    def from_state(cls, state: archive.State) -> "Analyzer":
        lexicon = Lexicon.from_state(state["lexicon"])
        taggers = {
            name: LinearTagger.from_state(state["taggers"][name], template, lexicon)
            for name, template in TEMPLATES.items()
        }
        return cls(lexicon, taggers, state["credits"])


@cache
def shipped_analyzer() -> Analyzer:
    """The one that new models are trained with. Each of them then keeps its own copy."""
    return archive.load(weights("analysis"), Analyzer.from_state)


class Analysis:
    """Each layer is computed when first read."""

    def __init__(self, analyzer: Analyzer, tokens: Tokens) -> None:
        self.analyzer, self.tokens = analyzer, tokens

    def _phrases(self, name: str) -> Column:
        codes, names = self.analyzer.taggers[name].tag(self)
        return Column(bio.repair(codes, self.tokens.window([-1])[:, 0]), names)

    @cached_property
    def pos(self) -> Column:
        """Penn Treebank tags."""
        return self.analyzer.taggers["pos"].tag(self)

    @cached_property
    def chunks(self) -> Column:
        """B/I/O base phrases."""
        return self._phrases("chunks")

    @cached_property
    def times(self) -> Column:
        """B/I/O time expressions."""
        return self._phrases("times")

    @cached_property
    def governors(self) -> Governors:
        return Governors(self.tokens, self.pos, self.chunks)
