"""Part of speech, base-phrase chunk, and cluster by verb-object co-occurrence."""

from step.analysis.lexicon import CLUSTER
from step.learn.features import ContextFeature, Feature, WordFeature

FEATURES: list[Feature] = [
    ContextFeature("pos", lambda analysis: analysis.pos),
    ContextFeature("chunk", lambda analysis: analysis.chunks),
    WordFeature("cluster", lambda word, lexicon: lexicon.lookup(word, CLUSTER)),
]
