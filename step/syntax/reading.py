"""Read each event in its sentence: its lemma, participants, status and speaker."""

from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np

from step.document import Document, Event, Phrase, Relation
from step.syntax.government import lemma
from step.syntax.mood import condition_of
from step.syntax.parser import Parse
from step.syntax.participants import participants
from step.syntax.phrases import extent
from step.syntax.speakers import Speakers
from step.syntax.status import Statuses
from step.syntax.tree import NONE, Tree
from step.text import bio


class Mention(NamedTuple):
    """An event, its document's number in the batch, and the token that heads it."""

    event: Event
    document: int
    token: int


def mentions_in(documents: Sequence[Document], tree: Tree) -> list[Mention]:
    tokens = tree.tokens
    events, firsts, stops = bio.locate(tokens, [document.events for document in documents])
    has_token = (firsts < stops).nonzero()[0]
    columns = (
        has_token,
        tokens.document_of[firsts[has_token]],
        firsts[has_token],
        stops[has_token],
    )
    return [
        Mention(events[number], owner, first if stop == first + 1 else tree.head_of(first, stop))
        for number, owner, first, stop in zip(*(each.tolist() for each in columns), strict=True)
    ]


def happened(parse: Parse) -> list[float]:
    """For each token, the learned head's probability that it happened."""
    logits = parse.logits["happened"]
    return (0.5 + 0.5 * np.tanh((logits[:, 1] - logits[:, 0]) / 2)).tolist()


def read_events(
    documents: Sequence[Document], parse: Parse, mentions: list[Mention], times: Container[int]
) -> Statuses:
    """Fill in the events, and add their subordinations. `times` holds the tokens of times."""
    tree = parse.tree
    statuses = Statuses(tree, happened(parse))
    speakers = Speakers(tree, statuses)
    starts, ends = tree.tokens.starts.tolist(), tree.tokens.ends.tolist()
    phrases: dict[int, Phrase | None] = {NONE: None}
    event_at = {token: event for event, _, token in mentions}

    for event, owner, token in mentions:
        document = documents[owner]
        subject, patient = participants(tree, token)
        if subject in times and (not tree.is_verb(token) or tree.relations[subject][:3] == "obl"):
            subject = NONE  # "Monday's vote" and "was paid by June" name no one.
        event.lemma, event.status = lemma(tree, token), statuses.of(token)
        patient, speaker = NONE if patient in times else patient, speakers.of(token)
        for head in (subject, patient, speaker):
            if head not in phrases:
                first, last = extent(tree, head, times)
                start, end = starts[first], ends[last]
                phrases[head] = Phrase(start, end, document.text[start:end])
        event.subject, event.object = phrases[subject], phrases[patient]
        event.speaker = phrases[speaker]
        links = document.subordinations
        assert links is not None
        if (governed := statuses.government(token)) and governed.governor in event_at:
            if label := governed.signature.link:
                links.append(Relation(event_at[governed.governor], event, label))
        elif event.status != "ACTUAL" and (condition := condition_of(tree, token)) in event_at:
            links.append(Relation(event_at[condition], event, "CONDITIONAL"))
    return statuses
