"""The negative particle that modifies a word."""

from step.learn.features import ContextFeature, Feature

FEATURES: list[Feature] = [ContextFeature("particle", lambda a: a.governors.negation())]
