"""One batch of tagged documents on its way from trees to times, readings, dates and links."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from step.document import Document
from step.relations import proposals
from step.relations.dating import ties_in
from step.relations.linking import Evidence, settle
from step.syntax.parser import shipped_parser
from step.syntax.reading import mentions_in, read_events
from step.text.tokens import Tokens
from step.times.finder import TimeFinder

if TYPE_CHECKING:
    from step.relations.relater import Relater


class Relating:
    """`read` each passage once its events are attached, then `finish`.

    A `relater` takes the place of the shipped link model and the connectives.
    """

    def __init__(
        self, documents: Sequence[Document], date_order: str | None, relater: "Relater | None"
    ) -> None:
        self._documents, self._finder = documents, TimeFinder(documents, date_order)
        self._evidence = [Evidence() for _ in documents]
        self._guesser = proposals.Guesser()
        self._classifying = relater and relater.begin(documents)
        for document in documents:
            document.subordinations = []

    def read(self, tokens: Tokens) -> None:
        parse, evidence = shipped_parser().parse(tokens), self._evidence
        tree = parse.tree
        times = self._finder.read(tree)
        in_times = {token for found in times for token in range(found.first, found.stop)}
        mentions = mentions_in(self._documents, tree)
        statuses = read_events(self._documents, parse, mentions, in_times)
        ties = ties_in(tree, statuses, times, {token: event for event, _, token in mentions})
        for event, owner, token in mentions:
            if token in ties and token not in in_times:
                evidence[owner].ties[id(event)] = ties[token]
        if self._classifying:
            self._classifying.read(tokens, parse, times)
            return
        for owner, link in proposals.by_connectives(tree, mentions):
            evidence[owner].stated.append(link)
        for owner, link in self._guesser.proposals(parse, mentions):
            evidence[owner].guessed.append(link)

    def finish(self) -> None:
        self._finder.finish()
        if self._classifying:
            for evidence, links in zip(self._evidence, self._classifying.finish(), strict=True):
                evidence.guessed = links
        for document, evidence in zip(self._documents, self._evidence, strict=True):
            settle(document, evidence, is_users_model=self._classifying is not None)
