"""What reaches an event from outside its verb group: a first conjunct, or a negative argument.

Each rule reads the events of one batch by their places in it, and the roles of all its tokens.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from step.analysis.roles import AUXILIARIES, CONJUNCTIONS, ORDINARY, ROLES, STOPS
from step.analysis.verb_group import Attributes, Form

NEGATIVES = ("no", "nobody", "neither")
SUBJECT_REACH = 12
_CONJUNCT_REACH, _NEVER_REACH = 24, 2
_BARE = (Form.BASE, Form.PRESENT)
_PAST = (Form.PAST, Form.PARTICIPLE)
_NOT_VERBS = (Form.NOUN, Form.ADJECTIVE)
_SKIPPED = ("adverb", "only", '"')
_BEGINS_A_CLAUSE = (*CONJUNCTIONS, ",", "clause", "stop", "than", '"', "adverb")
_BREAKS = (",", "clause", "stop", "doubt", "than", "but", "and", "to")
_AFTER_AN_ADVERB = ("preposition", ",", "stop")
_ENDS_AN_OBJECT = (*CONJUNCTIONS, ",", "clause", "stop", "doubt", "than", "pronoun", "to")
# These have one spelling for their base form and their past.
_UNCHANGING = frozenset(
    "put cut hit set let read shut quit split cost hurt spread beat cast".split()
)


@dataclass(frozen=True)
class Scope:
    """`roles` has a code a token. The lists have an entry an event; `attributes` is updated.

    `firsts` and `stops` bound each event's sentence.
    """

    roles: bytes
    at: Sequence[int]
    firsts: Sequence[int]
    stops: Sequence[int]
    forms: Sequence[int]
    attributes: list[Attributes]

    def _role(self, event: int, token: int) -> str:
        is_inside = self.firsts[event] <= token < self.stops[event]
        return ROLES.names[self.roles[token]] if is_inside else "stop"

    def _negate(self, event: int) -> None:
        tense, aspect, _, modality = self.attributes[event]
        self.attributes[event] = tense, aspect, "NEG", modality

    def _is_finite(self, event: int) -> bool:
        tense, _, _, modality = self.attributes[event]
        return tense in ("PAST", "PRESENT", "FUTURE") or modality is not None

    def _is_like(self, first: int, event: int, conjunction: str, word: str) -> bool:
        own, other = self.forms[event], self.forms[first]
        if own in _BARE:
            return other in _BARE or (other in _PAST and word in _UNCHANGING)
        if own in _PAST:  # "Was hurt and left" is two groups; "was tried and convicted" is one.
            is_close = conjunction in ("or", "nor") or self.at[event] - self.at[first] <= 3
            return other in _PAST and (is_close or own == Form.PARTICIPLE)
        return own == other

    def follow_conjunct(self, event: int, word: str) -> None:
        """ "Will not sell or replace"; "no explosion or fire"; but "did not quit but left"."""
        token = self.at[event] - 1
        while (conjunction := self._role(event, token)) in _SKIPPED:
            token -= 1
        if self.forms[event] in _NOT_VERBS:
            before = [self._role(event, token - n) for n in range(1, 5)]
            nearest = next((role for role in before if role not in (ORDINARY, ",")), "")
            if conjunction == "or" and nearest in ("no", "without"):
                self._negate(event)
            return
        limit = max(self.firsts[event], self.at[event] - _CONJUNCT_REACH)
        first = event - 1
        while first >= 0 and self.at[first] >= limit:
            if self._is_like(first, event, conjunction, word):
                tense, aspect, polarity, modality = self.attributes[first]
                is_bare = self.forms[event] == Form.BASE and tense != "PAST"
                if not (conjunction in ("or", "nor") or (conjunction != "but" and is_bare)):
                    polarity = "POS"
                if self.attributes[event][2] == "NEG":
                    polarity = "NEG"
                self.attributes[event] = tense, aspect, polarity, modality
                return
            if self._is_finite(first) and self.forms[event] not in _BARE:
                return
            first -= 1

    def follow_negative(self, event: int, negative: int) -> None:
        """`negative` is the last token before the event that may negate from afar."""
        if (
            self._role(event, negative + 1) == "preposition"
            and self._role(event, negative) == "never"
        ):
            self._follow_never(event, negative)
        else:
            self._follow_subject(event, negative)

    def _follow_never(self, event: int, never: int) -> None:
        """ "Has never in its history lost": the first verb after a phrase of a few words."""
        between = [self._role(event, each) for each in range(never + 1, self.at[event])]
        is_short = between.count(ORDINARY) <= _NEVER_REACH and set(between).isdisjoint(_BREAKS)
        is_first = not event or self.at[event - 1] < never or self.forms[event - 1] in _NOT_VERBS
        if is_short and is_first and self.forms[event] not in _NOT_VERBS:
            self._negate(event)

    def _follow_subject(self, event: int, negative: int) -> None:
        """ "None of them survived": the first verb after a negative that begins a clause."""
        token, earlier = self.at[event], event - 1
        if not self._is_finite(event):
            return
        while earlier >= 0 and self.at[earlier] > negative:
            if self._is_finite(earlier):
                return
            earlier -= 1
        follows_a_verb = earlier >= 0 and self.at[earlier] == negative - 1
        if not follows_a_verb and self._role(event, negative - 1) not in _BEGINS_A_CLAUSE:
            return
        between = [self._role(event, each) for each in range(negative + 1, token)]
        while between and between[-1] not in (ORDINARY, "object", *STOPS):
            between.pop()
        if {*_BREAKS, "pronoun", *AUXILIARIES}.isdisjoint(between):
            self._negate(event)

    def follow_object(self, event: int) -> None:
        """ "Made no remark" and "told him nothing"; but not "said no one was hurt" or "said no"."""
        token = self.at[event] + 1
        token += self._role(event, token) not in NEGATIVES
        following = self._role(event, token + 1)
        if self.forms[event] in _NOT_VERBS or following == "but":
            return
        # "Was seen no more" and "went no further"; but "left no later than June".
        is_ended = following == "adverb" and self._role(event, token + 2) in _AFTER_AN_ADVERB
        # "Had no doubt that it would"; but "went no doubt to look".
        is_ended |= following == "doubt" and self._role(event, token + 2) in ("clause", ",", "stop")
        if self._role(event, token) == "no" and following != ORDINARY and not is_ended:
            return
        end = token + 1
        while (role := self._role(event, end)) not in _ENDS_AN_OBJECT:
            if role in AUXILIARIES:
                return
            end += 1
        later = event + 1
        while later < len(self.at) and self.at[later] < end:
            if self._is_finite(later):
                return
            later += 1
        self._negate(event)
