"""A time expression with what its sentence says of it, kept until the document is anchored."""

from dataclasses import dataclass

from step.dates import meanings
from step.dates.grammar.chapter import listed
from step.dates.lengths import Length
from step.dates.meanings import Meaning
from step.dates.periods import Period
from step.document import Time
from step.syntax.mood import FINITE
from step.times.doubts.fragments import is_fragment
from step.times.place import Place
from step.times.tenses import FORESEEN, FUTURE, OPEN, Tense, tense_of

_NO_TENSE = Tense()
_RECORDS = listed("first biggest largest highest lowest worst best most time")
_COMPARING = listed("compared from than versus vs. against $ %")
_ORIGINS = listed("born founded established")
_REPORTING = listed("said says")
_LOOKING_AWAY = listed("since ( until till ending expiring through")


@dataclass(slots=True)
class Mention:
    """`sentence` counts through the batch, and `marker` is the word before the phrase.

    `joint` ties it to the next mention in a range or a list. An aside, such as "the 1918 treaty",
    does not move the story on. An origin, such as a birth, is told in news too. The sentence
    `is_reported` if someone says it, and `is_compared` if it has figures. Anchoring sets `period`.
    """

    time: Time
    meaning: Meaning
    sentence: int
    marker: str = ""
    joint: str = ""
    tense: Tense = _NO_TENSE
    is_aside: bool = False
    is_origin: bool = False
    is_reported: bool = False
    is_compared: bool = False
    period: Period | None = None


def _is_aside(at: Place, head: int, tense: Tense) -> bool:
    """ "Since 1914", "the 1918 treaty", "a firm founded in 1985", "planned to leave in 1976"."""
    tree = at.tree
    if at.before in _LOOKING_AWAY or (tense.is_past and tense.direction > OPEN):
        return True
    if tree.relations[head] in ("compound", "nummod", "amod", "nmod:poss"):
        return tree.is_noun(at.later()) or at.tag_after in ("JJ", "POS")
    governor = tree.heads[head]
    relation = tree.relations[governor]
    if relation == "acl:relcl" or (relation == "acl" and tree.tags[governor] not in FINITE):
        return True
    return tree.words[tree.child(governor, "aux")] == "had" and at.before != "by"


def _is_wait(length: Length, at: Place) -> bool:
    """ "Will reopen in five days", but not "the first in five days" or "built in five days"."""
    if (
        at.before != "in"
        or length.is_vague
        or not length.exact
        or at.after in ("that", "of", "when")
    ):
        return False
    tree = at.tree
    if not tree.relations[at.head].startswith("obl") or tree.words[at.earlier(2)] in _RECORDS:
        return False
    tense = tense_of(at)
    return tense.direction == FUTURE or tense == FORESEEN


def mention(time: Time, meaning: Meaning, joint: str, at: Place, sentence: int) -> Mention:
    """What anchoring needs to know of the phrase `at` a place."""
    if meaning.length and _is_wait(meaning.length, at):
        meaning = meanings.shifted(meanings.TODAY, meaning.length, 1)
    if meaning.period is None:
        return Mention(time, meaning, sentence)
    if is_fragment(meaning, at):
        return Mention(time, Meaning(meaning.type), sentence)
    head, marker, words = at.head, at.before, at.tree.words[at.low : at.high]
    tense = tense_of(at)
    return Mention(
        time=time,
        meaning=meaning,
        sentence=sentence,
        marker=marker,
        joint=joint,
        tense=tense,
        is_aside=_is_aside(at, head, tense),
        is_origin=at.tree.words[at.tree.heads[head]] in _ORIGINS,
        is_reported=not _REPORTING.isdisjoint(words),
        is_compared=meaning.grain == "year" and not _COMPARING.isdisjoint(words),
    )
