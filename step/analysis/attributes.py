"""An event's tense, aspect, polarity and modality, read from the verb group that it ends.

A model supplies each event word's `Form`; the rest is in the function words before it. Events
with the same form and function words get the same answer, which is worked out once.
"""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

import numpy as np

from step.analysis.closed_class import ClosedClass
from step.learn.features import Column
from step.text.tokens import Tokens


class Form(IntEnum):
    NOUN = 0
    ADJECTIVE = 1
    BASE = 2
    PRESENT = 3
    PAST = 4
    PARTICIPLE = 5
    GERUND = 6


Attributes = tuple[str, str, str, str | None]
"""Tense, aspect, polarity and modality."""

_FORM_OF_TAG = {
    **dict.fromkeys(("JJ", "JJR", "JJS"), Form.ADJECTIVE),
    **dict.fromkeys(("VBP", "VBZ"), Form.PRESENT),
    "VB": Form.BASE,
    "VBD": Form.PAST,
    "VBN": Form.PARTICIPLE,
    "VBG": Form.GERUND,
}
_TENSES = {
    Form.PRESENT: "PRESENT",
    Form.PAST: "PAST",
    Form.PARTICIPLE: "PASTPART",
    Form.GERUND: "PRESPART",
}
_MODALS = {
    "can": "can ca cannot",
    **{modal: modal for modal in ("could", "may", "might", "must", "should", "would", "ought")},
}
_BE = {
    "is": Form.PRESENT,
    "'s": Form.PRESENT,
    "was": Form.PAST,
    "be": Form.BASE,
    "been": Form.PARTICIPLE,
    "being": Form.GERUND,
}
_HAVE = {
    "has": Form.PRESENT,
    "'s": Form.PRESENT,
    "have": Form.PRESENT,
    "had": Form.PAST,
    "'d": Form.PAST,
    "having": Form.GERUND,
}
_DO = {"does": Form.PRESENT, "did": Form.PAST}
_ROLES = ClosedClass(
    "'s 'd be been being has had having did to going no",
    _MODALS
    | {
        "will": "will 'll wo shall sha",
        "is": "is are am 'm 're ai",
        "was": "was were",
        "have": "have 've",
        "does": "do does",
        "not": "not n't never neither nor",
        "without": "without",
        "nobody": "nobody nothing none",
        "only": "only just merely",
        "pronoun": "i you he she it we they",
        "adverb": "also already still yet even ever now then often always soon since again once "
        "long longer so very too much more less later first further all both either therefore "
        "thus however almost quite well far sometimes perhaps indeed instead",
        "stop": "and or but that which who if when because while as of in on at for with by",
    },
)
_ADVERB, _STOP = _ROLES.names.index("adverb"), _ROLES.names.index("stop")
_NOT_ADVERBS = frozenset(
    "family supply rally ally assembly italy july apply reply fly rely".split()
)
_REACH = 7
_BITS = 6
_OFFSETS = np.array([1, *range(-1, -_REACH - 1, -1)])
_WEIGHTS = 1 << _BITS * np.arange(1, _REACH + 1, dtype=np.int64)


def forms(pos: Column) -> np.ndarray:
    """(tokens,) each one's `Form`, from its Penn tag."""
    return np.array([_FORM_OF_TAG.get(tag, Form.NOUN) for tag in pos.names])[pos.codes]


def _describe(words: list[str]) -> np.ndarray:
    roles = _ROLES.describe(words)
    for index, word in enumerate(words):
        if not word[-1:].isalnum():
            roles[index] = roles[index] or (_ADVERB if word == '"' else _STOP)
        elif word[-1] in "yY" and word[-2:].lower() == "ly" and word.lower() not in _NOT_ADVERBS:
            roles[index] = roles[index] or _ADVERB
    return roles


class _Group:
    """A verb group, read from its last word leftwards. `form` is that of the word read last."""

    def __init__(self, form: Form) -> None:
        self.form = form
        self.tense: str | None = None
        self.modality: str | None = None
        self.perfect = self.progressive = self.has_auxiliary = False

    def take(self, role: str) -> bool:
        """Whether the next word to the left is an auxiliary of the group so far."""
        is_participle = self.form in (Form.PARTICIPLE, Form.PAST)
        is_active = self.has_auxiliary or self.form == Form.PAST
        is_bare = self.form in (Form.BASE, Form.PRESENT)
        if self.tense == "INFINITIVE" and role in ("going", "ought"):
            self.tense, self.modality = ("FUTURE", None) if role == "going" else ("NONE", role)
            self.form = Form.ADJECTIVE
        elif self.tense == "INFINITIVE" and role in ("has", "have", "had"):
            self.tense, self.modality, self.form = None, "have to", _HAVE[role]
        elif self.tense:
            return self.form == Form.ADJECTIVE and role in _BE
        elif role in _HAVE and is_participle and (role != "'s" or is_active):
            self.perfect, self.form = True, _HAVE[role]
        elif role in _BE and (is_participle or self.form in (Form.GERUND, Form.ADJECTIVE)):
            self.progressive |= self.form == Form.GERUND
            self.form = _BE[role]
        elif role in _DO and (is_bare or is_participle):
            self.tense = _TENSES[_DO[role]]
        elif role == "to" and is_bare:
            self.tense = "INFINITIVE"
        elif role == "will" and self.form != Form.GERUND:
            self.tense = "FUTURE"
        elif (role in _MODALS or role == "'d") and is_bare:
            self.tense, self.modality = "NONE", "would" if role == "'d" else role
        else:
            return False
        self.has_auxiliary = True
        return True

    def aspect(self) -> str:
        parts = ["PERFECTIVE"] * self.perfect + ["PROGRESSIVE"] * self.progressive
        return "_".join(parts) or "NONE"


def _negated_by_subject(group: _Group, rest: list[str]) -> bool:
    """As in "no injuries", "no deal was signed" and "nobody came"."""
    if group.tense == "INFINITIVE":
        return False
    words = next((index for index, role in enumerate(rest) if role), len(rest))
    return rest[words : words + 1] == ["no"] or rest[:1] in (["nobody"], ["without"])


@lru_cache(maxsize=1 << 14)
def _read(signature: int) -> Attributes:
    form, *codes = (signature >> _BITS * place & (1 << _BITS) - 1 for place in range(_REACH + 1))
    roles = [_ROLES.names[code] for code in codes]
    group, negated = _Group(Form(form)), False
    for place, role in enumerate(roles):
        if role == "not":
            negated |= roles[place - 1 : place] != ["only"]
        elif role == "pronoun" and not group.has_auxiliary and group.form != Form.PAST:
            # In a question the subject stands inside the group: "did he sign", but not "he signs".
            if group.form == Form.PRESENT:
                break
        elif role not in ("adverb", "only") and not group.take(role):
            negated |= _negated_by_subject(group, roles[place:])
            break
    tense = group.tense or _TENSES.get(group.form, "NONE")
    return tense, group.aspect(), "NEG" if negated else "POS", group.modality


def read_attributes(
    tokens: Tokens, at: np.ndarray, event_forms: np.ndarray
) -> Iterator[Attributes]:
    """The attributes of the events that begin at the tokens `at`."""
    window = tokens.window(_OFFSETS, at)
    around = tokens.vocabulary.table(_describe).take(tokens.types.take(window) * (window >= 0))
    following, roles = around[:, 0], around[:, 1:]
    # With no auxiliary, a participle that has an object is nearly always a mistagged past tense.
    is_past = (event_forms == Form.PARTICIPLE.value) & (following != _STOP)
    event_forms = np.where(is_past, Form.PAST.value, event_forms)
    # Nothing matters past a stop or a second ordinary word; blanking it makes signatures recur.
    distance = ((roles == 0) + 2 * (roles == _STOP)).cumsum(axis=1)
    roles[distance > 1] = _STOP
    return map(_read, (roles @ _WEIGHTS + event_forms).tolist())
