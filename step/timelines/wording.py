"""A timeline's dates, statuses and counts in plain English."""

import re
from calendar import monthrange
from functools import lru_cache

from step.document import ACTUAL, EXPECTED, NEGATED, UNCERTAIN
from step.text.terminal import one_line
from step.timelines.entry import Entry, Timeline

MONTHS = """January February March April May June July August September October November
    December""".split()
STATUS_WORDS = {
    ACTUAL: "happened",
    NEGATED: "did not happen",
    EXPECTED: "expected",
    UNCERTAIN: "uncertain",
}
YEAR, MONTH, DAY = range(1, 4)
_LEADING_UP = re.compile(r"(?:['\u2019][a-z]+)?(?: (?!and\b|but\b|wh|that\b)[a-z'\u2019]+){0,5}")
_AUXILIARIES = re.compile(
    r"(?: (?:will|would|may|might|must|can|could|should|ha[sd]|have|is|are|was|were|be|been"
    r"|did|does|do|not|never)){1,4}(?: (?:also|first|last|later|then|[a-z]+ly))?$"
)
_NOT, _UNTIL = re.compile(r"\bnot\b|n['\u2019]t\b"), re.compile(r"\b(?:until|till)\b")


def parts(day: str) -> tuple[int, int, int]:
    year, month, number = map(int, day.rsplit("-", 2))
    return year, month, number


def year_name(year: int) -> str:
    return str(year) if year > 0 else f"{1 - year} BC"


def name(day: str, grain: int) -> str:
    year, month, number = parts(day)
    return " ".join([str(number), MONTHS[month - 1], year_name(year)][-grain:])


@lru_cache(maxsize=4096)
def grain(earliest: str | None, latest: str | None) -> int:
    """Whether the bounds are those of whole years, whole months or days."""
    grains = [YEAR]
    if earliest:
        _, month, number = parts(earliest)
        grains.append(DAY if number > 1 else MONTH if month > 1 else YEAR)
    if latest:
        year, month, number = parts(latest)
        is_last = number == monthrange(2000 + year % 400, month)[1]
        grains.append(DAY if not is_last else MONTH if month < 12 else YEAR)
    return max(grains)


@lru_cache(maxsize=4096)
def dates(earliest: str | None, latest: str | None) -> str:
    """In words, no more exact than the bounds are.

    >>> dates("2019-05-05", "2019-05-07"), dates(None, "2019-06-30")
    ('5 to 7 May 2019', 'June 2019 or earlier')
    """
    own = grain(earliest, latest)
    if not earliest or not latest:
        return f"{name(earliest or latest or '', own)} or {'later' if earliest else 'earlier'}"
    first, last = name(earliest, own), name(latest, own)
    one, other = parts(earliest), parts(latest)
    if first == last:
        return first
    if one[0] == other[0]:
        first = " ".join(first.split()[: 1 if own == MONTH or one[1] == other[1] else 2])
    return f"{first} to {last}"


def _with_its_verbs(phrase: str, before: str) -> str:
    """The phrase, and the few words up to the event ("failed to"), or else its auxiliaries."""
    _, found, gap = before.rpartition(phrase) if phrase else ("", "", "")
    verbs = _LEADING_UP.fullmatch(gap) or _AUXILIARIES.search(gap)
    return phrase + verbs[0] if found and verbs else phrase


def _sides(entry: Entry, before: str, after: str) -> tuple[str, str]:
    subject, patient, rest = entry.subject or "", entry.object or "", entry.mentions[0].complement
    is_passive = not subject or subject not in before
    if patient and patient in before and patient not in after and is_passive:
        return _with_its_verbs(patient, before), f"by {subject}" if subject else rest
    if subject and subject in rest and not patient:
        return "", rest  # the collapse of the regime
    is_of = patient and after.startswith(f"of {patient}")
    return _with_its_verbs(subject, before), f"of {patient}" if is_of else patient or rest


def headline(entry: Entry) -> tuple[str, str, str]:
    """The event's own word, with its participants before and after it as its sentence has them."""
    mention = entry.mentions[0]
    word = " ".join([mention.text.lower(), *entry.lemma.split()[len(mention.text.split()) :]])
    before = one_line(mention.sentence[: mention.start - mention.sentence_start])
    after = one_line(mention.sentence[mention.end - mention.sentence_start :])
    left, right = _sides(entry, before, after)
    is_delayed = entry.status != NEGATED and _NOT.search(left) and _UNTIL.search(after)
    if is_delayed and not _UNTIL.search(right):  # "Did not report it until May" is an entry of May.
        right = f"{right} until then".lstrip()
    return left, word, right


def counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def summary(timeline: Timeline) -> str:
    counts = timeline.counts
    documents = counted(counts.documents, "document", "documents")
    events = counted(counts.events, "event", "events")
    return (
        f"{counted(len(timeline), 'entry', 'entries')} from {documents}; "
        f"{counted(counts.undated_documents, 'document', 'documents')} had no date, and "
        f"{counts.undated_events:,} of {events} could not be dated"
    )
