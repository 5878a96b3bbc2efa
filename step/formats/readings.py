"""An event's reading in its sentence, as the plain text that several formats show."""

from step.document import PARTICIPANTS, READINGS, Event, When
from step.text.terminal import one_line

READING_COLUMNS = (*READINGS, *PARTICIPANTS, "earliest", "latest")
_AS_OBJECT = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them"}


def reading(event: Event) -> dict[str, str | None]:
    """A value for each of `READING_COLUMNS`. A phrase is on one line."""
    phrases = (getattr(event, name) for name in PARTICIPANTS)
    values = (
        *(getattr(event, name) for name in READINGS),
        *(phrase and one_line(phrase.text) for phrase in phrases),
        *((event.when.earliest, event.when.latest) if event.when else (None, None)),
    )
    return dict(zip(READING_COLUMNS, values, strict=True))


def days(when: When) -> str:
    """A day, "2021-09-01 to 2021-09-30", "by 2021-06-04" or "from 2021-06-06"."""
    if when.earliest and when.latest:
        return " to ".join(dict.fromkeys([when.earliest, when.latest]))
    return f"by {when.latest}" if when.latest else f"from {when.earliest}" if when.earliest else ""


def notes(event: Event) -> list[str]:
    """For a person to read: "status: ACTUAL", and so on for whatever is known."""
    if event.status is None and event.when is None:
        return []
    known = reading(event) | {"earliest": None, "latest": None}
    known["when"] = days(event.when) if event.when else None
    return [f"{name}: {value}" for name, value in known.items() if value]


def attribution(speaker: str) -> str:
    """Who says so, in words.

    >>> attribution("She"), attribution("the police")
    ('according to her', 'according to the police')
    """
    return f"according to {_AS_OBJECT.get(speaker.lower(), speaker)}"
