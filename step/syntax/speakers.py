"""Who says that something is so."""

from bisect import bisect
from functools import cached_property

from step.syntax.participants import participants
from step.syntax.signatures import CLAUSES
from step.syntax.status import Statuses
from step.syntax.tree import NONE, Tree

_LONGEST_QUOTATION = 200


class Speakers:
    """The head of each word's nearest speaker, worked out once. `NONE` is the writer."""

    def __init__(self, tree: Tree, statuses: Statuses) -> None:
        self._tree, self._statuses = tree, statuses
        self._speakers = {NONE: NONE}

    def of(self, token: int) -> int:
        speaker = self._in_sentence(token)
        return self._of_quotation(token) if speaker == NONE else speaker

    def _in_sentence(self, token: int) -> int:
        path, speaker = [], NONE
        while token not in self._speakers:
            path.append(token)
            if (speaker := self._named(token, path)) != NONE:
                break
            token = self._tree.heads[token]
        else:
            speaker = self._speakers[token]
        for each in path:
            self._speakers[each] = speaker
        return speaker

    def _named(self, token: int, path: list[int]) -> int:
        """The speaker of this very clause, if that is named."""
        tree, governed = self._tree, self._statuses.government(token)
        if governed and governed.signature.has_speaker and governed.governor not in path:
            speaker = participants(tree, governed.governor)[0]
            if speaker != NONE and speaker not in path:
                return speaker
        for child in tree.children[token]:
            if tree.relations[child] == "obl" and tree.marker(child) == "according to":
                return NONE if child in path else child
        return NONE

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
