"""The names that our brat files use, and the annotation.conf that declares them to brat."""

import re
from functools import lru_cache

from step.document import PARTICIPANTS, STATUSES
from step.formats.writer import Terms

TIME, PHRASE = "TIMEX3", "Participant"
TO_WRITING = "relation_to_writing"
NOTES = "AnnotatorNotes"
LINKS = ("BEFORE", "OVERLAP", "AFTER", "BEFORE-OR-OVERLAP", "OVERLAP-OR-AFTER", "VAGUE")
SUBORDINATIONS = tuple(
    "MODAL EVIDENTIAL NEG_EVIDENTIAL FACTIVE COUNTER_FACTIVE CONDITIONAL".split()
)

# An annotator can choose only among declared values, so those not met in a run are listed too.
_VALUES = {
    "tense": "PAST PRESENT FUTURE INFINITIVE PRESPART PASTPART NONE",
    "aspect": "PROGRESSIVE PERFECTIVE PERFECTIVE_PROGRESSIVE NONE",
    "polarity": "POS NEG",
    "modality": "can could may might must should would ought have_to",
    "status": " ".join(STATUSES),
    TO_WRITING: " ".join(LINKS),
    "type": "DATE TIME DURATION SET",
    "mod": "START MID END APPROX",
    "score": "1.0",
}
_OF_TIMES = ("type", "mod")
# A participant may hold an event or a time, which brat otherwise calls an error.
_NESTING = "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"


@lru_cache(maxsize=1024)
def term(name: str) -> str:
    """brat takes no space or punctuation in a type or a value."""
    return re.sub(r"[^\w-]", "_", name) or "_"


def configuration(terms: Terms) -> str:
    def listed(kind: str, usual: list[str]) -> list[str]:
        return list(dict.fromkeys([*usual, *sorted(v for own, v in terms if own == kind)]))

    labels = [each for each in listed("label", []) if each not in (TIME, PHRASE)]
    events = "|".join(labels)
    links = listed("link", [*LINKS, *SUBORDINATIONS, *PARTICIPANTS])
    attributes = [
        f"{name}\tArg:{TIME if name in _OF_TIMES else events}, "
        f"Value:{'|'.join(listed(name, usual.split()))}"
        for name, usual in _VALUES.items()
    ]
    sections = {
        "entities": [*labels, TIME, PHRASE],
        "relations": [*(f"{link}\tArg1:{events}, Arg2:<ENTITY>" for link in links), _NESTING],
        "events": [],
        "attributes": attributes,
    }
    return "\n".join("\n".join([f"[{name}]", *lines, ""]) for name, lines in sections.items())


def declared(text: str) -> Terms:
    """The terms that `configuration` made a text from."""
    lists = re.findall(r"(?m)^(\w+)\tArg:\S+ Value:(\S+)$", text)
    return {
        *(("label", name) for name in re.findall(r"(?m)^([\w-]+)$", text)),
        *(("link", name) for name in re.findall(r"(?m)^([\w-]+)\tArg1:", text)),
        *((name, value) for name, values in lists for value in values.split("|")),
    }
