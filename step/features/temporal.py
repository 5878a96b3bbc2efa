"""Time chunks, governing temporal prepositions, and time expressions that modify a word."""

from step.analysis.analyzer import Analysis
from step.learn.features import Column, ContextFeature, Feature


def _time_chunk(analysis: Analysis) -> Column:
    """O is left unsaid: nearly every word would share it."""
    return Column(analysis.times.codes, ["", *analysis.times.names[1:]])


FEATURES: list[Feature] = [
    ContextFeature("time-chunk", _time_chunk),
    ContextFeature("temporal-preposition", lambda a: a.governors.temporal_preposition()),
    ContextFeature("time-modifier", lambda a: a.governors.time_modifier(a.times)),
]
