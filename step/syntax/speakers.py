"""Who says that something is so."""

from bisect import bisect
from functools import cached_property

from step.syntax.negation import is_negated
from step.syntax.participants import participants
from step.syntax.signatures import CLAUSES
from step.syntax.status import Statuses
from step.syntax.tree import NONE, Tree

_LONGEST_QUOTATION = 200


class Speakers:
    """The head of each word's nearest speaker. `NONE` is the writer."""

    def __init__(self, tree: Tree, statuses: Statuses) -> None:
        self._tree, self._statuses = tree, statuses
        self._named: dict[int, tuple[int, int]] = {}

    def of(self, token: int) -> int:
        speaker = self._in_sentence(token)
        return self._of_quotation(token) if speaker == NONE else speaker

    def _in_sentence(self, token: int) -> int:
        """The words that name a speaker, and the verb of saying, are not part of the account."""
        path, heads = [], self._tree.heads
        while token != NONE:
            path.append(token)
            if token not in self._named:
                self._named[token] = self._of_clause(token)
            speaker, verb = self._named[token]
            if speaker != NONE and speaker not in path and verb not in path:
                return speaker
            token = heads[token]
        return NONE

    def _of_clause(self, token: int) -> tuple[int, int]:
        """The speaker of this very clause, if that is named, and the verb of saying."""
        governed = self._statuses.government(token)
        is_said = governed and not is_negated(self._tree, governed.governor)
        if governed and governed.signature.has_speaker and is_said:
            speaker = participants(self._tree, governed.governor)[0]
            if speaker != NONE:
                return speaker, governed.governor
        return self._sources.get(token, NONE), NONE

    @cached_property
    def _sources(self) -> dict[int, int]:
        """By each clause that has an "according to", the word that follows that."""
        markers, heads = self._tree.markers, self._tree.heads
        return {heads[n]: n for n, marker in enumerate(markers) if marker == "according to"}

    @cached_property
    def _quotes(self) -> list[int]:
        return [token for token, word in enumerate(self._tree.words) if word == '"']

    def _of_quotation(self, token: int) -> int:
        """A quotation of several sentences has one speaker: `"We won. We left," he said.`

        So has one that follows its tag: `"We won," he said. "We left."`
        """
        tree, quotes = self._tree, self._quotes
        place = bisect(quotes, token)
        if not 0 < place < len(quotes):
            return NONE
        opening, closing, owners = quotes[place - 1], quotes[place], tree.tokens.document_of
        is_quotation = tree.tags[opening] == "``" and tree.tags[closing] == "''"
        if not is_quotation or closing - opening > _LONGEST_QUOTATION:
            return NONE
        if owners[opening] != owners[closing]:
            return NONE
        for inner in (opening + 1, closing - 2):
            if (speaker := self._in_sentence(inner)) != NONE:
                return speaker
        root = opening - 1
        if root < 0 or owners[root] != owners[opening] or tree.words[root] != ".":
            return NONE
        while tree.heads[root] != NONE:
            root = tree.heads[root]
        signature = CLAUSES.get(tree.lemmas[root])
        return participants(tree, root)[0] if signature and signature.has_speaker else NONE
