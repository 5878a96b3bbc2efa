"""Which other words of a sentence happen when a dated one does."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from step.document import ACTUAL
from step.syntax import signatures
from step.syntax.government import is_infinitive, takes_place
from step.syntax.mood import FINITE, auxiliaries, tense_tag
from step.syntax.status import Statuses
from step.syntax.tree import NONE, Tree

_AT_ONCE = (
    signatures.IMPLIES,
    signatures.UNFOLDS,
    signatures.CAUSES,
    signatures.PERCEIVES,
    signatures.AVERTS,
)
_TRYING = frozenset("try attempt refuse decline unable".split())
_EFFECTS = frozenset(
    """kill injure wound hurt destroy damage hit strike rock shake rip tear sweep claim reveal find
    conclude""".split()
)
_ENDING = frozenset("stop cease quit finish end halt".split())
_HAPPENING = frozenset("happen occur hold".split())
_BRINGING_ABOUT = frozenset(
    """issue release publish deliver file lodge submit sign reach score receive get have grant
    impose pass hand win gain achieve mount wage open call declare record experience attend
    lead set organize organise host order""".split()
)
_LOOKING_BACK = frozenset(
    """condemn criticize criticise praise welcome investigate describe discuss blame claim announce
    mark follow end defend recall mention note cite review""".split()
)
_ELSEWHEN = frozenset(
    """later earlier subsequently eventually afterwards afterward previously since finally
    ultimately already once again soon formerly originally""".split()
)
_MOST_SHARED = 12


class Side(NamedTuple):
    """The time's first token, and whether it dates the lower of two words or the upper."""

    time: int
    is_below: bool


def _is_perfect(tree: Tree, token: int) -> bool:
    return any(tree.lemmas[each] == "have" for each in auxiliaries(tree, token))


def _in_step(tree: Tree, one: int, other: int) -> bool:
    """In one tense, or the other has none of its own."""
    tag = tense_tag(tree, other)
    is_alike = tag not in FINITE or tag == tense_tag(tree, one)
    return is_alike and _is_perfect(tree, one) == _is_perfect(tree, other)


def _is_with_verb(tree: Tree, statuses: Statuses, noun: int, side: Side) -> bool:
    """For an event noun that is a subject or an object, and that no listed word governs."""
    relation, verb = tree.relations[noun], tree.heads[noun]
    if relation == "nsubj":  # Monday's blast killed five.
        return tree.lemmas[verb] in _EFFECTS
    if side.is_below:  # scored the winning goal on Monday; but not "condemned Monday's attack"
        return side.time > noun > verb and tree.lemmas[verb] not in _LOOKING_BACK
    return tree.lemmas[verb] in _BRINGING_ABOUT and statuses.of(noun) == statuses.of(verb)


def _is_with_head(tree: Tree, statuses: Statuses, token: int, side: Side) -> bool:
    """Whether a word happens when its head does."""
    relation, head = tree.relations[token], tree.heads[token]
    if tree.lemmas[head] in _ENDING and relation in ("xcomp", "obj", "nsubj"):
        return side.is_below and relation == "xcomp"  # The day he stopped paying, he did not pay.
    governed = statuses.government(token)
    if governed and governed.governor == head:
        if tree.is_noun(token):  # launched an attack
            return governed.signature in (signatures.UNFOLDS, signatures.CAUSES)
        return governed.signature in _AT_ONCE or tree.lemmas[head] in _TRYING
    if relation == "advcl":
        marker = tree.markers[token] or tree.words[tree.child(token, "advmod")]
        if tree.tags[token] == "VBG" and not auxiliaries(tree, token):  # exploded, killing five
            is_attendant = tree.markers[token] in ("with", "in") and not side.is_below
            return is_attendant or tree.markers[token] in ("", "by", "while", "when")
        if is_infinitive(tree, token):  # beat them to win the cup
            return statuses.of(token) == ACTUAL
        return marker in ("when", "as", "while") and _in_step(tree, head, token)
    if relation == "acl:relcl":  # the crash, which happened on Monday
        return side.is_below and (tree.lemmas[token] in _HAPPENING or takes_place(tree, token))
    if relation in ("obl", "obl:agent"):  # was killed in a blast; but not "in the war"
        is_new = tree.words[tree.child(token, "det")] in ("a", "an", "")
        is_setting = tree.markers[token] in ("in", "at", "during", "by", "with")
        return tree.is_noun(token) and is_setting and (side.is_below or is_new)
    if relation == "xcomp":  # stood watching
        return tree.tags[token] == "VBG"
    return tree.is_noun(token) and _is_with_verb(tree, statuses, token, side)


def _conjuncts(tree: Tree, token: int, time: int, is_brief: bool) -> Iterator[int]:
    """A time in front covers them all. One behind the first covers the rest only if it is brief:
    "was born in 1968 and studied law" does not date the studies."""
    if time < token or is_brief:
        for child in tree.children[token]:
            if tree.relations[child] == "conj" and _in_step(tree, token, child):
                yield child
    head = tree.heads[token]
    is_behind = tree.relations[token] == "conj" and time > token and _in_step(tree, head, token)
    is_one_clause = is_brief and tree.child(token, "nsubj", "nsubj:pass") == NONE
    if is_behind and (is_one_clause or token - head <= 2):  # bought and sold shares in 2019
        yield head


def sharers(
    tree: Tree, statuses: Statuses, host: int, time: int, is_brief: bool, dated: Container[int]
) -> list[int]:
    """The words that share the time at token `time` with its `host`, less those already `dated`.

    `is_brief` says that the time is a week or less. Relative and reported clauses never share.
    """
    found, words = [host], tree.words
    above, below = Side(time, is_below=False), Side(time, is_below=True)
    for token in found:
        near = [*_conjuncts(tree, token, time, is_brief)]
        near += (
            child
            for child in tree.children[token]
            if tree.relations[child] in _SHARING and _is_with_head(tree, statuses, child, above)
        )
        # A time climbs out of one clause at most, since each step may be the parser's mistake.
        may_climb = tree.relations[token] in _SHARING and (
            token == host or tree.relations[token] != "advcl"
        )
        if may_climb and _is_with_head(tree, statuses, token, below):
            near.append(tree.heads[token])
        for other in near:
            is_free = other not in found and other not in dated and len(found) < _MOST_SHARED
            if is_free and not any(words[each] in _ELSEWHEN for each in tree.children[other]):
                found.append(other)
    return found[1:]


_SHARING = frozenset("xcomp advcl acl:relcl obj obl obl:agent nsubj nsubj:pass".split())
