"""The light verb that governs a word, and the type of its determiner or of its subject's."""

from step.learn.features import ContextFeature, Feature

FEATURES: list[Feature] = [
    ContextFeature("light-verb", lambda analysis: analysis.governors.light_verb()),
    ContextFeature("determiner", lambda analysis: analysis.governors.determiner),
    ContextFeature("subject-determiner", lambda analysis: analysis.governors.subject_determiner()),
]
