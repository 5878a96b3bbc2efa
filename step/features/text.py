"""The word itself."""

from step.learn.features import Feature, WordFeature

FEATURES: list[Feature] = [WordFeature("word", lambda word, _: word.lower() or "<edge>")]
