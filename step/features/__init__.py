"""The eight feature sets of the STEP paper, one module each."""

from collections.abc import Iterable

from step.errors import UsageError
from step.features import (
    affix,
    governing,
    morphological,
    negation,
    temporal,
    text,
    word_class,
    wordnet,
)
from step.learn.features import Feature

FEATURE_SETS: dict[str, list[Feature]] = {
    "text": text.FEATURES,
    "affix": affix.FEATURES,
    "morphological": morphological.FEATURES,
    "word-class": word_class.FEATURES,
    "governing": governing.FEATURES,
    "temporal": temporal.FEATURES,
    "negation": negation.FEATURES,
    "wordnet": wordnet.FEATURES,
}
FEATURES = [feature for features in FEATURE_SETS.values() for feature in features]
SET_OF = {feature.name: name for name, features in FEATURE_SETS.items() for feature in features}


def select(names: Iterable[str]) -> list[Feature]:
    """The features that the names stand for, each naming a set or a single feature."""
    wanted = set(names)
    unknown = sorted(wanted - FEATURE_SETS.keys() - SET_OF.keys())
    if unknown or not wanted:
        problem = f"unknown feature {unknown[0]!r}" if wanted else "no features were named"
        raise UsageError(
            f"{problem}; choose sets from {', '.join(FEATURE_SETS)}, "
            f"or single features from {', '.join(SET_OF)}"
        )
    return [feature for feature in FEATURES if {feature.name, SET_OF[feature.name]} & wanted]
