"""The uninflected stem, and the verb that a noun derives from (assistance: assist)."""

from step.analysis.lexicon import ROOT
from step.learn.features import Feature, WordFeature

FEATURES: list[Feature] = [
    WordFeature("stem", lambda word, lexicon: lexicon.stem(word)),
    WordFeature("root-verb", lambda word, lexicon: lexicon.lookup(word, ROOT)),
]
