"""A time expression with what its sentence says of it, kept until the document is anchored."""

from dataclasses import dataclass

from step.document import Time
from step.times import meanings, tenses
from step.times.doubts.figures import listed
from step.times.meanings import Meaning
from step.times.periods import Period
from step.times.place import Place

_FLOATING = (meanings.WEEKDAY, meanings.YEARLESS, meanings.DAYLESS, meanings.STORY, meanings.EITHER)
_RECORDS = listed("first biggest largest highest lowest worst best most time")


@dataclass(slots=True)
class Mention:
    """`sentence` counts through the batch, and `marker` is the preposition before the phrase.

    `joint` ties it to the next mention in a range or a list. An `aside`, such as "the 1918 treaty",
    does not move the story on. `period` is set by anchoring.
    """

    time: Time
    meaning: Meaning
    sentence: int
    marker: str = ""
    joint: str = ""
    direction: int = tenses.OPEN
    is_aside: bool = False
    period: Period | None = None


def _is_aside(at: Place, head: int) -> bool:
    """ "Since 1914", "the 1918 treaty", "(1901-1988)"."""
    relation = at.tree.relations[head]
    return at.before in ("since", "(") or relation in ("compound", "nummod", "amod", "nmod:poss")


def _is_wait(at: Place, head: int) -> bool:
    """ "Will reopen in five days", but not "the first in five days" or "built in five days"."""
    tree = at.tree
    if not tree.relations[head].startswith("obl") or tree.words[at.earlier(2)] in _RECORDS:
        return False
    return tenses.direction(tree, head, "in") == tenses.FUTURE


def mention(time: Time, meaning: Meaning, joint: str, at: Place, sentence: int) -> Mention:
    """What anchoring needs to know of the phrase `at` a place."""
    length = meaning.length
    if length and at.before == "in" and not length.is_vague and _is_wait(at, at.head):
        meaning = meanings.shifted(meanings.TODAY, length, 1)
    if meaning.period is None:
        return Mention(time, meaning, sentence)
    head, marker = at.head, at.before
    way = tenses.direction(at.tree, head, marker) if meaning.needs in _FLOATING else tenses.OPEN
    return Mention(time, meaning, sentence, marker, joint, way, _is_aside(at, head))
