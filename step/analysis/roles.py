"""The function words that verb groups and negation are read from, each with its role."""

import numpy as np

from step.analysis.closed_class import ClosedClass

MODALS = {
    "can": "can ca cannot",
    **{modal: modal for modal in ("could", "may", "might", "must", "should", "would", "ought")},
}
_FUSED_SPELLINGS = {
    "did": "didnt",
    "does": "dont doesnt",
    "will": "wont",
    "can": "cant",
    "is": "isnt arent aint",
    "was": "wasnt werent",
    "has": "hasnt havent",
    "had": "hadnt",
    **{modal: f"{modal}nt" for modal in ("could", "would", "should")},
}
FUSED = {word: role for role, words in _FUSED_SPELLINGS.items() for word in words.split()}
"""Negatives that were typed with no apostrophe, and the auxiliary in each."""

ROLES = ClosedClass(
    "'s 'd be been being has had having did to going no and or nor but neither , \"",
    MODALS
    | {fused: fused for fused in FUSED}
    | {
        "will": "will 'll wo shall sha",
        "is": "is are am 'm 're ai",
        "was": "was were",
        "have": "have 've",
        "does": "do does",
        "not": "not n't",
        "never": "never",
        "without": "without",
        "nobody": "nobody nothing none no-one noone",
        "only": "only just merely",
        "pronoun": "i you he she it we they",
        "object": "me him her us them",
        "adverb": "also already still yet even ever now then often always soon since again once "
        "long longer so very too much more less later first further all both either therefore "
        "thus however almost quite well far sometimes perhaps indeed instead",
        "clause": "that which who if whether when how why because while as",
        "preposition": "of in on at for with by from",
        "stop": "matter",
        "doubt": "doubt",
        "than": "than",
    },
)
CODE = {name: code for code, name in enumerate(ROLES.names)}
ORDINARY = ""
CONJUNCTIONS = ("and", "or", "nor", "but")
STOPS = (*CONJUNCTIONS, ",", "clause", "preposition", "stop", "doubt", "than")
"""No verb group reaches past one of these."""

AUXILIARIES = frozenset(["has", "had", "did", "will", "is", "was", "have", "does", *MODALS, *FUSED])
"""Those that carry a tense."""

_NOT_ADVERBS = frozenset(
    "family supply rally ally assembly italy july apply reply fly rely".split()
)


def describe(words: list[str]) -> np.ndarray:
    """(words,) each one's code. Punctuation is a stop, and a word in -ly an adverb."""
    roles = ROLES.describe(words).astype(np.uint8)
    lasts = np.array([word[-1:] for word in words], "U1")
    is_ordinary = roles == 0
    roles[is_ordinary & ~np.strings.isalnum(lasts)] = CODE["stop"]
    for index in (is_ordinary & ((lasts == "y") | (lasts == "Y"))).nonzero()[0].tolist():
        word = words[index].lower()
        if word.endswith("ly") and word not in _NOT_ADVERBS:
            roles[index] = CODE["adverb"]
    return roles


def among(*names: str) -> np.ndarray:
    """(codes,) whether each is that of one of these roles."""
    return np.array([name in names for name in ROLES.names])
