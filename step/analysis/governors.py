"""Read off the chunks which word governs or modifies which. A phrase's head is its last word."""

from functools import cached_property
from itertools import count, islice

import numpy as np

from step.analysis.closed_class import ClosedClass
from step.learn.features import Column
from step.text import bio
from step.text.tokens import Tokens

VERBS = ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ")
FINITE = ("VBD", "VBP", "VBZ", "MD")
NOUNS = ("NN", "NNS", "NNP", "NNPS")

LIGHT_VERBS = ClosedClass(
    forms={
        "be": "be am is are was were been being 'm 're 's",
        "have": "have has had having 've",
        "get": "get gets got gotten getting",
        "give": "give gives gave given giving",
        "make": "make makes made making",
        "put": "put puts putting",
        "take": "take takes took taken taking",
    }
)
DETERMINERS = ClosedClass(
    "the this that these those some any no each every all both another either neither",
    {"a": "a an"},
)
TEMPORAL_PREPOSITIONS = ClosedClass("after before during following since till until while")
PREPOSITIONS = ClosedClass(
    " ".join(TEMPORAL_PREPOSITIONS.names)
    + " in on at by for from to of over through within between into throughout"
)
NEGATIONS = ClosedClass("never no neither nor", {"not": "not n't"})

_BARE = ["CARDINAL", "GENITIVE", "PROPER_NOUN", "BARE_PLURAL", "BARE_SINGULAR"]


def _at(values: np.ndarray, places: np.ndarray) -> np.ndarray:
    """The values at some places, and 0 where the place is -1."""
    return np.append(values, np.zeros(1, values.dtype))[places]


class Governors:
    """Every array here has an entry a token. A token index of -1 means that there is none."""

    def __init__(self, tokens: Tokens, pos: Column, chunks: Column) -> None:
        self.tokens, self.pos, self.chunks = tokens, pos, chunks
        self._index = np.arange(len(tokens))
        self.opens = (chunks.codes & 1 == 1) | (chunks.codes == 0)
        self.is_head = np.roll(self.opens, -1)
        self.first = np.maximum.accumulate(self._index * self.opens)
        self.head = self.next(self.is_head, inclusive=True)
        self.is_verb = pos.among(*VERBS)

    def _same_sentence(self, others: np.ndarray) -> np.ndarray:
        sentence = self.tokens.sentence_of
        return np.where(sentence[others] == sentence[:-1], others, -1)

    def previous(self, wanted: np.ndarray) -> np.ndarray:
        """The nearest earlier token of the sentence that is wanted."""
        latest = np.maximum.accumulate(np.where(wanted, self._index, -1))
        return self._same_sentence(np.append(-1, latest)[:-1])

    def next(self, wanted: np.ndarray, inclusive: bool = False) -> np.ndarray:
        """The nearest later token of the sentence that is wanted."""
        size = len(wanted)
        soonest = np.minimum.accumulate(np.where(wanted, self._index, size)[::-1])[::-1]
        return self._same_sentence(soonest if inclusive else np.append(soonest, size)[1:])

    def within(self, *phrases: str) -> np.ndarray:
        return self.chunks.among(*(f"{part}-{phrase}" for phrase in phrases for part in "BI"))

    @cached_property
    def before_phrase(self) -> np.ndarray:
        """The word before this token's phrase, past adverbs, particles and possessors."""
        is_genitive = self.pos.among("POS")
        solid = ~(self.within("ADVP", "PRT") | self.pos.among("RB", "``"))
        before = self.previous(solid)[self.first]
        return np.where(is_genitive[self.first] & (before >= 0), before[before], before)

    @cached_property
    def heads_verb_phrase(self) -> np.ndarray:
        return self.is_head & self.within("VP")

    @cached_property
    def is_conjunction(self) -> np.ndarray:
        """The chunker's window misses the verb in "after the bank failed", so look for it here."""
        is_finite = self.pos.among(*FINITE)
        following = self.next(~self.within("NP", "ADVP"))
        has_clause = _at(is_finite, following) & (following > self._index + 1)
        is_initial = self.tokens.window([-1])[:, 0] < 0
        is_temporal = TEMPORAL_PREPOSITIONS.find(self.tokens).codes > 0
        is_free = is_initial | (self.previous(is_finite) >= 0)
        return self.within("SBAR") | (is_temporal & has_clause & is_free)

    @cached_property
    def preposition(self) -> np.ndarray:
        """For a phrase's head, the preposition or conjunction that introduces it."""
        introduces, conjunction = self.within("PP", "SBAR"), self.is_conjunction
        direct = self.is_head & self.within("NP", "VP") & _at(introduces, self.before_phrase)
        clause = self.previous(conjunction | self.heads_verb_phrase)
        is_subject = _at(conjunction, self.before_phrase) & self.within("NP")
        subordinate = self.heads_verb_phrase & _at(conjunction, clause)
        return np.select([direct & ~is_subject, subordinate], [self.before_phrase, clause], -1)

    @cached_property
    def subject(self) -> np.ndarray:
        """For a verb phrase's head, that of the last noun phrase that no preposition governs."""
        free = self.is_head & self.within("NP") & (self.preposition < 0)
        free &= ~_at(self.pos.among("POS"), self.tokens.window([1])[:, 0])
        free &= ~self.pos.among("WDT", "WP")
        finite = self.pos.among(*FINITE)[self.first]
        return np.where(self.heads_verb_phrase & finite, self.previous(free), -1)

    def light_verb(self) -> Column:
        """The light verb whose object or complement a word is, or its last auxiliary."""
        light = LIGHT_VERBS.find(self.tokens).codes * self.is_verb
        verb = self.previous(self.is_verb)
        auxiliary = self.is_verb & (verb >= self.first)
        complement = self.is_head & self.within("NP", "ADJP") & (verb == self.before_phrase)
        complement &= ~_at(self.pos.among("POS"), self.tokens.window([1])[:, 0])
        return Column(_at(light, verb) * (auxiliary | complement), LIGHT_VERBS.names)

    @cached_property
    def determiner(self) -> Column:
        """For a noun that heads its phrase, its determiner or what stands in for one."""
        pos, words = self.pos, DETERMINERS.find(self.tokens).codes

        def in_phrase(wanted: np.ndarray) -> np.ndarray:
            earlier = self.previous(wanted)
            return np.where(earlier >= self.first, earlier, -1)

        written = _at(words, in_phrase(words > 0))
        cardinal, genitive, proper, plural, singular = islice(count(len(DETERMINERS.names)), 5)
        cases: list[tuple[np.ndarray, np.ndarray | int]] = [
            (~(self.is_head & pos.among(*NOUNS)), 0),
            (written > 0, written),
            (in_phrase(pos.among("POS", "PRP$", "WP$")) >= 0, genitive),
            (in_phrase(pos.among("CD")) >= 0, cardinal),
            (pos.among("NNP", "NNPS"), proper),
            (pos.among("NNS"), plural),
        ]
        codes = np.select([case for case, _ in cases], [code for _, code in cases], singular)
        return Column(codes, [*DETERMINERS.names, *_BARE])

    def subject_determiner(self) -> Column:
        return Column(_at(self.determiner.codes, self.subject), self.determiner.names)

    def temporal_preposition(self) -> Column:
        codes, names = TEMPORAL_PREPOSITIONS.find(self.tokens)
        return Column(_at(codes, self.preposition), names)

    def negation(self) -> Column:
        """The particle that modifies a word: it does so to the head of the phrase that follows."""
        particles, names = NEGATIONS.find(self.tokens)
        at = particles.nonzero()[0]
        following = self.next(~self.pos.among("RB", "PRP"))[at]
        is_phrase = _at(self.within("NP", "VP", "ADJP"), following)
        codes = np.zeros(len(particles), np.intp)
        codes[self.head[following[is_phrase]]] = particles[at[is_phrase]]
        return Column(codes, names)

    def time_attachments(self, first: np.ndarray, last: np.ndarray) -> tuple[np.ndarray, ...]:
        """(times,) the word that each time expression modifies, and its preposition or -1."""
        before = self.tokens.window([-1], self.first[first])[:, 0]
        preposition = np.where(_at(self.within("PP"), before), before, -1)
        head = self.head[last]
        inside = (head > last) & self.within("NP")[last]
        verb = self.previous(self.heads_verb_phrase)[first]
        verb = np.where(verb >= 0, verb, self.next(self.heads_verb_phrase)[last])
        is_of = _at(PREPOSITIONS.find(self.tokens).among("of"), preposition)
        noun = self.tokens.window([-2], self.first[first])[:, 0]
        modified = np.select([inside, is_of], [head, noun], verb)
        return modified, np.where(inside, -1, preposition)

    def time_modifier(self, times: Column) -> Column:
        """Through which preposition a time expression modifies a word, or ADVERBIAL."""
        modified, preposition = self.time_attachments(*bio.decode(times.codes)[:2])
        through = _at(PREPOSITIONS.find(self.tokens).codes, preposition)
        codes = np.zeros(len(self.tokens) + 1, np.intp)
        codes[modified] = np.where(through > 0, through, len(PREPOSITIONS.names))
        return Column(codes[:-1], [*PREPOSITIONS.names, "ADVERBIAL"])
