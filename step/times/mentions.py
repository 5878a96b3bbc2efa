"""A time expression with what its sentence says of it, kept until the document is anchored."""

from dataclasses import dataclass

from step.document import Time
from step.syntax.mood import FINITE
from step.times import meanings
from step.times.doubts.fragments import is_fragment
from step.times.grammar.chapter import listed
from step.times.meanings import Meaning
from step.times.periods import Period
from step.times.place import Place
from step.times.tenses import FUTURE, LIKELY_PAST, OPEN, PAST, PRESENT, Tense, tense_of

_NO_TENSE = Tense()
_RECORDS = listed("first biggest largest highest lowest worst best most time")
_COMPARING = listed("compared from than versus vs. against $ %")
_ORIGINS = listed("born founded established")
_FOLLOWING = listed("after following since from")
_LOOKING_BACK = listed(
    "investigate probe question mourn recover reel blame accuse charge suspect deny admit recall "
    "remember regret involve kill injure miss stem relate"
)
_CHANGES = listed("up down higher lower unchanged rise fall increase drop")
_LONGEST_SEQUEL = 10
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


def _is_sequel(at: Place) -> bool:
    """The present may tell what has come of the past: "is in hospital after a crash on Sunday"."""
    tree = at.tree
    if at.before == "from":
        return not _CHANGES.isdisjoint(tree.words[max(at.first - 5, at.low) : at.first])
    for token in range(at.first - 2, max(at.first - _LONGEST_SEQUEL, at.low - 1), -1):
        if tree.words[token] in _FOLLOWING:
            return tree.words[token] != "from" or tree.lemmas[token - 1] in _LOOKING_BACK
        if tree.tags[token][:2] in ("VB", "MD"):
            return tree.lemmas[token] in _LOOKING_BACK
    return False


def _tense(at: Place, head: int) -> Tense:
    """Where the tree leads to no verb, or to a doubtful one, the sentence's other verbs tell."""
    tense = tense_of(at.tree, head, at.before)
    if tense.is_past is None:
        finite = FINITE.intersection(at.tree.tags[at.low : at.high])
        if finite == {"VBD"}:
            return Tense(tense.direction or LIKELY_PAST, True)
        if finite:
            tense = Tense(tense.direction, "VBD" in finite)
    if tense.is_past is False and OPEN <= tense.direction <= PRESENT and _is_sequel(at):
        return Tense(PAST, False)
    is_owner = at.after == "'s" and tense.direction == OPEN  # Friday's ruling is final
    return tense._replace(direction=LIKELY_PAST) if is_owner else tense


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


def _is_wait(at: Place) -> bool:
    """ "Will reopen in five days", but not "the first in five days" or "built in five days"."""
    tree, head = at.tree, at.head
    if not tree.relations[head].startswith("obl") or tree.words[at.earlier(2)] in _RECORDS:
        return False
    if at.after in ("that", "of", "when"):
        return False
    return tense_of(tree, head, "in") in ((FUTURE, False), (PRESENT, True))


def mention(time: Time, meaning: Meaning, joint: str, at: Place, sentence: int) -> Mention:
    """What anchoring needs to know of the phrase `at` a place."""
    if meaning.period is None:
        length = meaning.length
        if not (
            length and at.before == "in" and length.exact and not length.is_vague and _is_wait(at)
        ):
            return Mention(time, meaning, sentence)
        meaning = meanings.shifted(meanings.TODAY, length, 1)
    if is_fragment(meaning, at):
        return Mention(time, Meaning(meaning.type), sentence)
    head, marker, words = at.head, at.before, at.tree.words[at.low : at.high]
    tense = _tense(at, head)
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
