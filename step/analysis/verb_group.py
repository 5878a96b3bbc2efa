"""Tense, aspect, polarity and modality, read from the function words just before an event."""

from collections.abc import Sequence
from enum import IntEnum

from step.analysis.roles import FUSED, MODALS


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

_TENSES = {
    Form.PRESENT: "PRESENT",
    Form.PAST: "PAST",
    Form.PARTICIPLE: "PASTPART",
    Form.GERUND: "PRESPART",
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
        elif (role in MODALS or role == "'d") and is_bare:
            self.tense, self.modality = "NONE", "would" if role == "'d" else role
        else:
            return False
        self.has_auxiliary = True
        return True

    def aspect(self) -> str:
        parts = ["PERFECTIVE"] * self.perfect + ["PROGRESSIVE"] * self.progressive
        return "_".join(parts) or "NONE"


def _negated_by_determiner(group: _Group, rest: Sequence[str]) -> bool:
    """As in "no injuries", "no new talks", "nobody came" and "without signing"."""
    if group.tense == "INFINITIVE":  # "Had nothing to say"; but "rose from nothing to lead".
        return rest[0] == "nobody" and "stop" not in rest[1:2]
    words = next((index for index, role in enumerate(rest) if role), len(rest))
    determiners = ("no", "without") if group.form == Form.NOUN else ("no",)
    is_determined = any(role in determiners for role in rest[words : words + 1])
    return is_determined or rest[0] in ("nobody", "without", "nor")


def _is_inverted(form: Form, rest: Sequence[str]) -> bool:
    """Whether a subject stands inside the group: "did he sign", "never have I seen"."""
    if form == Form.PAST:
        return next((role for role in rest[1:] if role != "adverb"), "") in ("not", "nor")
    return form != Form.PRESENT or any(role in _DO or role in MODALS for role in rest[:1])


def read_group(form: Form, before: Sequence[str]) -> Attributes:
    """`before` has the roles of the words before the event, nearest first."""
    roles = [own for role in before for own in (("not", FUSED[role]) if role in FUSED else [role])]
    group, negated = _Group(form), False
    for place, role in enumerate(roles):
        if role in ("not", "neither"):
            negated |= roles[place - 1 : place] != ["only"]
        elif role == "pronoun" and not group.has_auxiliary:
            if not _is_inverted(group.form, roles[place + 1 :]):
                break
        elif role not in ("adverb", "only", '"') and not group.take(role):
            negated |= _negated_by_determiner(group, roles[place:])
            break
    tense = group.tense or _TENSES.get(group.form, "NONE")
    return tense, group.aspect(), "NEG" if negated else "POS", group.modality
