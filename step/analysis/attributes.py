"""An event's tense, aspect, polarity and modality, with no parse.

A model supplies each event word's `Form`; most of the rest is in the function words before it.
Events with the same form and function words get the same answer, which is worked out once. Only
the few that lie near a conjunction or a negative are then looked at one by one.
"""

from functools import lru_cache

import numpy as np

from step.analysis import roles
from step.analysis.scope import NEGATIVES, SUBJECT_REACH, Scope
from step.analysis.verb_group import Attributes, Form, read_group
from step.learn.features import Column
from step.text.tokens import Tokens

_FORM_OF_TAG = {
    **dict.fromkeys(("JJ", "JJR", "JJS"), Form.ADJECTIVE),
    **dict.fromkeys(("VBP", "VBZ"), Form.PRESENT),
    "VB": Form.BASE,
    "VBD": Form.PAST,
    "VBN": Form.PARTICIPLE,
    "VBG": Form.GERUND,
}
_REACH = 7
_BITS = 6  # Of a signature, for each word: there may be 64 roles.
_MASK, _FORMS = (1 << _BITS) - 1, {form.value: form for form in Form}
_OFFSETS = np.array([2, 1, *range(-1, -_REACH - 1, -1)])
_WEIGHTS = 1 << _BITS * np.arange(1, _REACH + 1, dtype=np.int64)
_STOP = roles.CODE["stop"]
# Nothing matters past a stop or a second ordinary word.
_DISTANCE = (roles.among(roles.ORDINARY) + 2 * roles.among(*roles.STOPS)).astype(np.uint8)
_STEPS = _DISTANCE - roles.among("nor")  # "Nor could I see" needs its "nor".
_IS_CONJUNCTION = roles.among(*roles.CONJUNCTIONS)
_IS_NEGATIVE, _MAY_BE_NEGATIVE = roles.among(*NEGATIVES), roles.among(*NEGATIVES, "not", "never")
_IS_AUXILIARY = roles.among(*roles.AUXILIARIES)
_IS_ADVERB, _MAY_INTERVENE = roles.among("adverb"), roles.among("object", "pronoun", "adverb")
# What a group reads in place of each role. Making like roles one makes signatures recur.
_SEEN_AS = np.where(roles.among(*roles.STOPS) & ~roles.among("nor"), _STOP, range(len(roles.CODE)))
_SEEN_AS[roles.CODE["never"]] = roles.CODE["not"]


def forms(pos: Column) -> np.ndarray:
    """(tokens,) each one's `Form`, from its Penn tag."""
    return np.array([_FORM_OF_TAG.get(tag, Form.NOUN) for tag in pos.names])[pos.codes]


@lru_cache(maxsize=1 << 14)
def _read(signature: int) -> Attributes:
    form, before = _FORMS[signature & _MASK], []
    for _ in range(_REACH):
        signature >>= _BITS
        before.append(roles.ROLES.names[signature & _MASK])
        if signature & _MASK == _STOP:
            break
    return read_group(form, before)


def _signatures(before: np.ndarray, event_forms: np.ndarray) -> list[int]:
    """`before` is (reach, events) roles, nearest first."""
    seen = _SEEN_AS.take(before)
    # Events run along the last axis, where NumPy is far faster.
    seen[1:][_STEPS.take(before).cumsum(axis=0, dtype=np.uint8)[1:] > 1] = _STOP
    return (_WEIGHTS @ seen + event_forms).tolist()


def _with_main_verbs(
    tokens: Tokens, codes: np.ndarray, at: np.ndarray, own: np.ndarray
) -> np.ndarray:
    """A sentence needs a finite verb: in one that has no other, a participle is a past tense."""
    sentence = tokens.sentence_of
    has_verb = np.zeros(len(tokens.sentences), bool)
    has_verb[sentence[_IS_AUXILIARY.take(codes).nonzero()[0]]] = True
    has_verb[sentence[at[(own == Form.PAST.value) | (own == Form.PRESENT.value)]]] = True
    return np.where((own == Form.PARTICIPLE.value) & ~has_verb[sentence[at]], Form.PAST.value, own)


def _negatives(codes: np.ndarray) -> np.ndarray:
    """The tokens that may negate from afar: "none of them", "not one word", "never in my life"."""
    found = _MAY_BE_NEGATIVE.take(codes).nonzero()[0]
    following = codes.take(found + 1, mode="clip")
    is_determiner = (following == 0) & ~_IS_AUXILIARY.take(codes.take(found - 1))
    is_never = (codes[found] == roles.CODE["never"]) & (following == roles.CODE["preposition"])
    return found[_IS_NEGATIVE.take(codes[found]) | is_determiner | is_never]


def read_attributes(tokens: Tokens, at: np.ndarray, event_forms: np.ndarray) -> list[Attributes]:
    """The attributes of the events that begin at the tokens `at`, which are in order."""
    codes = tokens.describe(roles.describe)
    around = np.append(codes, np.uint8(_STOP)).take(tokens.window(_OFFSETS, at).T)
    second, following, before = around[0], around[1], around[2:]
    event_forms = _with_main_verbs(tokens, codes, at, event_forms)
    # With no auxiliary, a participle that has an object is nearly always a mistagged past tense.
    is_past = (event_forms == Form.PARTICIPLE.value) & (_DISTANCE.take(following) < 2)
    signatures = _signatures(before, np.where(is_past, Form.PAST.value, event_forms))
    attributes = list(map(_read, signatures))

    nearest = np.where(_IS_ADVERB.take(before[0]), before[1], before[0])
    conjuncts = _IS_CONJUNCTION.take(nearest).nonzero()[0]
    negatives = _negatives(codes)
    if not len(conjuncts) and not len(negatives):
        return attributes
    sentence = tokens.sentence_of[at]
    firsts, stops = tokens.sentences[sentence], tokens.sentences[sentence + 1]
    scope = Scope(codes.tobytes(), at.data, firsts.data, stops.data, event_forms.data, attributes)
    negative = np.append(-1, negatives)[negatives.searchsorted(at)]
    for event in (negative >= np.maximum(firsts, at - SUBJECT_REACH)).nonzero()[0].tolist():
        scope.follow_negative(event, int(negative[event]))
    is_next = _IS_NEGATIVE.take(following) | (
        _MAY_INTERVENE.take(following) & _IS_NEGATIVE.take(second)
    )
    for event in is_next.nonzero()[0].tolist():
        scope.follow_object(event)
    for event, word in zip(conjuncts.tolist(), tokens.types[at[conjuncts]].tolist(), strict=True):
        scope.follow_conjunct(event, tokens.vocabulary.words[word].lower())
    return attributes
