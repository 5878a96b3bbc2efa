"""Tell a whole phrase from a piece of a longer one that the grammar does not understand.

In "the Monday after the election" the value of "Monday" would be wrong, so it gets none.
"""

from step.dates import meanings
from step.dates.grammar.chapter import listed
from step.dates.meanings import Meaning
from step.syntax.mood import FINITE
from step.times.doubts.figures import is_plain_number
from step.times.place import COMMON, Place

_RELATING = listed("before after following preceding prior")
_CHOOSING = listed("first second third fourth fifth final penultimate one any another every")
_UNANCHORED = (meanings.WEEKDAY, meanings.YEARLESS)


def _is_number(word: str) -> bool:
    return word[:1].isdigit() and word.rstrip("stndrh").isdigit() and len(word) < 5


def _has_stray_day(at: Place) -> bool:
    """ "32 March 2020", "the 35th of March", "March 45, 2020"."""
    before = at.tree.words[at.earlier(2)] if at.before == "of" else at.before
    if _is_number(before) and not before.isdigit():
        return True
    if _is_number(at.before) and len(at.before) < 3 and at.first_word.isalpha():
        return True
    day = at._replace(first=at.stop, stop=at.stop + 1)
    return at.last_word.isalpha() and _is_number(at.after) and is_plain_number(day)


def is_fragment(meaning: Meaning, at: Place) -> bool:
    if meaning.grain == "month" and meaning.mod is None and _has_stray_day(at):
        return True
    if meaning.needs not in _UNANCHORED:
        return False
    before, after = at.before, at.after
    if before in _CHOOSING or (
        after == "week" and meaning.cycle == "week"
    ):  # the first Monday; one Friday; Tuesday week
        return True
    if before == "a" and meaning.needs == meanings.WEEKDAY:
        # "It fell on a Friday" is any Friday, but not "a Friday meeting" or "working on a Friday".
        is_told = not FINITE.isdisjoint(at.tree.tags[at.low : at.first])
        return is_told and at.tag_after not in COMMON
    is_definite = "the" in (before, at.first_word)
    if after == "of":  # Monday of Holy Week; not "told Monday of the plan"
        following = at.tree.words[at.later(2)]
        if following == "$" or following[:1].isdigit():  # a loss for the third quarter of $2m
            return False
        return is_definite or meaning.grain != "day" or following in ("that", "his", "her")
    return is_definite and (after in _RELATING or at.has_clause() or before == "last")
