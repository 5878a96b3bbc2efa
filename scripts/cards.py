"""What the shipped models' cards say beyond what training writes."""

import corpora
from step import Tagger
from step.studies.scoring import Comparison

TERMS = (
    "The training data is licensed for research only. Check the terms of each source before you "
    "use this model for anything else."
)


def complete(tagger: Tagger, credits: list[str]) -> Tagger:
    dev = corpora.gold()[1]
    scores = Comparison(dev, list(tagger.tag_many(dev))).scores()
    tagger.card.scores = {f"te3-dev {n} F1": round(scores[n].f1, 3) for n in ("span", "class")}
    tagger.card.sources[:0], tagger.card.terms = credits, TERMS
    return tagger
