"""Which word a time expression dates, by the tree."""

from collections.abc import Container
from typing import NamedTuple

from step.relations import prepositions
from step.relations.prepositions import SENSES, Sense
from step.syntax.government import is_infinitive
from step.syntax.mood import tense_tag
from step.syntax.negation import is_negated
from step.syntax.participants import participants
from step.syntax.tree import NONE, Tree

_SCHEDULING = frozenset(
    "schedule reschedule set plan slate book due expect postpone delay defer adjourn move".split()
)
_CHANGING = frozenset(
    """rise fall increase decrease decline drop grow climb jump slip gain lose improve double surge
    soar plunge narrow widen change differ shrink ease edge up down unchanged recover""".split()
)
_UNTIL = ("until", "till", "til")
_CLAUSES = ("csubj", "ccomp", "advcl", "acl:relcl", "advcl:relcl", "acl")
_PLACING = ("on", "in", "at", "", "during", "between", "from", "before", "after", "until")
_MOST_STEPS = 4


class Host(NamedTuple):
    """`instead` is the word to date if the time turns out to have passed, or `NONE`."""

    token: int
    sense: Sense
    instead: int = NONE


def _sense(tree: Tree, word: str, start: int, host: int) -> Sense | None:
    if word in _UNTIL and (tree.words[start - 1] == "not" or is_negated(tree, host)):
        # "Did not leave until June" is in June; "will not leave until June" may be later.
        return prepositions.FROM if tense_tag(tree, host) == "MD" else prepositions.WITHIN
    if word == "from" and tree.lemmas[host] in _CHANGING:  # rose from a year earlier
        return None
    if word == "since" and (
        tree.is_noun(host) or tense_tag(tree, host) == tree.tags[host] == "VBD"
    ):
        return None  # his first visit since 1990; fell to its lowest since 1990
    if word == "for" and tree.lemmas[host] in ("forecast", "predict", "project", "budget"):
        return None
    return SENSES.get(word)


def _of_predicate(tree: Tree, head: int) -> int:
    """ "The launch is on June 5"; "it was in 1990 that he left"."""
    subject = tree.child(head, "nsubj", "expl")
    return tree.child(head, *_CLAUSES) if tree.words[subject] == "it" else subject


def _above_noun(tree: Tree, noun: int, events: Container[int]) -> int:
    """ "Bought the mill in 2019": a mill has no date, so the time is the verb's."""
    for _ in range(_MOST_STEPS):
        if noun in events or tree.is_verb(noun) or tree.child(noun, "cop") != NONE:
            return noun
        if tree.relations[noun] not in ("obj", "obl", "nmod", "obl:agent", "appos", "advmod"):
            break
        noun = tree.heads[noun]
    return NONE


def _governing_verb(tree: Tree, infinitive: int) -> int:
    """ "Denied the motion to dismiss on May 6": the day is that of the denial, if it is past."""
    head = tree.heads[infinitive]
    if tree.relations[infinitive] == "acl" and tree.relations[head] in ("obj", "obl", "nsubj:pass"):
        return tree.heads[head]
    return head if tree.relations[infinitive] == "advcl" else NONE


def hosts(tree: Tree, first: int, stop: int, is_range: bool, events: Container[int]) -> list[Host]:
    """For the time, or the range, on the tokens from `first` up to `stop`."""
    head, relations = tree.head_of(first, stop), tree.relations
    word, start = prepositions.preposition(tree, first)
    word = "" if is_range and word in ("from", "between") else word
    found = []
    if tree.words[tree.child(clause := tree.child(head, *_CLAUSES), "advmod")] == "when":
        found.append(Host(clause, prepositions.WITHIN))  # in 1990, when he left
    if tree.child(head, "cop") != NONE:
        host = _of_predicate(tree, head)
    else:
        while relations[head] in ("conj", "appos") and not tree.is_verb(tree.heads[head]):
            head = tree.heads[head]  # in 1990 and 1994
            word = word or tree.markers[head]
        host, relation = tree.heads[head], relations[head]
        if relation in ("nsubj", "nsubj:pass", "root") or (relation == "obj" and word):
            host = NONE
        elif host not in events and not tree.is_verb(host) and tree.child(host, "cop") == NONE:
            is_placing = host < first and word in _PLACING
            # "In a 2004 article he named it"; but not "he named a 2004 article".
            is_setting = host >= stop and tree.markers[host] in ("in", "at", "during")
            host = _above_noun(tree, host, events) if is_placing or is_setting else NONE
    if host == NONE:
        return found
    if tree.lemmas[host] in _SCHEDULING and word in ("for", "to", *_UNTIL):
        subject, patient = participants(tree, host)  # The vote is set for June 5.
        return [*found, Host(subject if patient == NONE else patient, prepositions.WITHIN)]
    planned = tree.child(host, "xcomp") if tree.lemmas[host] in _SCHEDULING else NONE
    if (sense := _sense(tree, word, start, host)) and planned != NONE:
        found.append(Host(planned, sense, host))  # Next year it is expected to open.
    elif sense:
        is_unsure = host < first and is_infinitive(tree, host)
        found.append(Host(host, sense, _governing_verb(tree, host) if is_unsure else NONE))
    return found
