"""Which of a document's dated events are entries. An entry is one happening, not one verb."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from step.document import ACTUAL, EXPECTED, Document, Event, Phrase, When
from step.text.outline import sentence_spans
from step.text.terminal import one_line
from step.timelines import complements
from step.timelines.entry import Counts, Entry, Mention

# These only say who speaks. To rule, warn or testify is a happening of its own.
_SPEECH = frozenset("say tell quote comment remark".split())
_SPEECH_BEFORE_A_CLAUSE = _SPEECH | frozenset(
    """add report announce state note write explain confirm reply reveal disclose indicate
    show""".split()
)
_CORRESPONDING = frozenset(["write", "reply", "report"])
_MERELY_HAPPENING = frozenset(["occur", "happen", "come", "be", "take place"])
_PHASES = frozenset(["begin", "start", "continue", "keep", "go on", "try", "attempt"])
_EMPTY = frozenset("be have do seem appear include remain".split())


class Happenings(NamedTuple):
    """What some documents add to a timeline: entries of one mention each."""

    entries: list[Entry]
    counts: Counts


def _lies_in(event: Event, phrase: Phrase | None) -> bool:
    return phrase is not None and phrase.start <= event.start < phrase.end


def _is_only_happening(event: Event) -> bool:
    return event.lemma in _MERELY_HAPPENING and event.object is None


def _is_told_by(event: Event, other: Event, governed: list[Event]) -> bool:
    """Whether another event, of the same date, is the entry for this one too."""
    if _lies_in(event, other.subject) or _lies_in(event, other.object):
        return not _is_only_happening(other)  # launched an attack
    if _lies_in(other, event.subject):
        return _is_only_happening(event)  # The blast occurred.
    if event.tense == "NONE" and not (event.subject or event.object or event.modality):
        return other.subject is not None and not _is_speech(other)  # rose in Monday's trading
    if _lies_in(other, event.object) or other.start < event.start:
        return False
    # Failed to notify, and began to fall. But "forced them to leave" is two people's doing.
    is_chained = any(each is other for each in governed) or event.lemma in _PHASES
    doers = [phrase for phrase in (event.subject, event.object) if phrase]
    return is_chained and all(phrase in (other.subject, other.object) for phrase in doers)


def _is_speech(event: Event, has_clause: bool = False) -> bool:
    """ "Announced that it had closed" only says who speaks; "announced a merger" is news."""
    return event.lemma in (_SPEECH if event.object and not has_clause else _SPEECH_BEFORE_A_CLAUSE)


def _is_letter(document: Document, event: Event) -> bool:
    """ "Wrote to the council" is a step in a dispute, whatever was written."""
    return event.lemma in _CORRESPONDING and document.text[event.end : event.end + 5].split()[
        :1
    ] == ["to"]


def _is_empty(event: Event) -> bool:
    """It tells a reader nothing, as "talks" does with no one in them and an open end."""
    is_open = not (event.when and event.when.earliest and event.when.latest)
    return event.lemma in _EMPTY or (is_open and not event.subject and not event.object)


def _reported(speech: Event, event: Event) -> When | None:
    """What was told of on a day had happened by then, or was still to come."""
    when = speech.when
    if not when or not (when.earliest and when.latest):
        return None
    if speech.status != ACTUAL or event.when or _is_speech(event) or _is_empty(event):
        return None
    if event.status == EXPECTED:
        return When(when.earliest, None, when.time)
    is_over = event.tense == "PAST" or (event.aspect or "").startswith("PERFECTIVE")
    return When(None, when.latest, when.time) if is_over and event.modality is None else None


def _placed(document: Document) -> Iterator[tuple[Event, When | None]]:
    """The events that have a place in time. One that is no entry of its own comes with None."""
    governed: dict[int, list[Event]] = {}
    for link in document.subordinations or []:
        if isinstance(link.target, Event) and link.label != "CONDITIONAL":
            governed.setdefault(id(link.source), []).append(link.target)
    by_time: dict[int, list[Event]] = {}
    for event in document.events:
        if event.when:
            by_time.setdefault(id(event.when.time), []).append(event)
    for events in by_time.values():
        for event in events:
            under = governed.get(id(event), [])
            clauses = [each for each in under if not _lies_in(each, event.object)]
            if _is_speech(event, bool(clauses)) and (clauses or not _is_letter(document, event)):
                yield event, None
                yield from ((each, when) for each in clauses if (when := _reported(event, each)))
                continue
            others = (
                other for other in events if other is not event and other.lemma not in _SPEECH
            )
            is_told = any(_is_told_by(event, other, under) for other in others)
            yield event, None if is_told or _is_empty(event) else event.when


def _words(phrase: Phrase | None) -> str | None:
    return one_line(phrase.text) if phrase else None


def _entry(document: Document, event: Event, when: When, sentence: tuple[int, int]) -> Entry:
    mention = Mention(
        id=document.id,
        start=event.start,
        end=event.end,
        text=event.text,
        sentence=document.text[sentence[0] : sentence[1]],
        sentence_start=sentence[0],
        time=(when.time.start, when.time.end),
        complement=complements.words_after(document, event, sentence[1]),
    )
    return Entry(
        earliest=when.earliest,
        latest=when.latest,
        lemma=event.lemma or event.text,
        status=event.status or ACTUAL,
        subject=_words(event.subject),
        object=_words(event.object or complements.verbal(document, event)),
        speaker=_words(event.speaker),
        mentions=[mention],
    )


def happenings(batch: Sequence[Document]) -> Happenings:
    """For documents that were read with relations."""
    entries, counts = [], Counts(documents=len(batch))
    for document, sentences in zip(batch, sentence_spans(batch), strict=True):
        placed = sorted(_placed(document), key=lambda pair: pair[0].start)
        counts.undated_documents += document.date is None
        counts.events += len(document.events)
        counts.undated_events += len(document.events) - len(placed)
        for event, when in placed:
            if when:
                sentence = sentences[max(bisect(sentences, (event.end,)) - 1, 0)]
                entries.append(_entry(document, event, when, sentence))
    return Happenings(entries, counts)
