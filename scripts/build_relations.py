"""Rebuild relations.step from TempEval-1's training set, after the parser, which it shares."""

import cards
import corpora
import step
from step.storage import archive
from step.storage.shipped import weights

CREDIT = "TempEval-1 over TimeBank 1.2 (the SemEval-2007 task 15 organisers): academic use only"

if __name__ == "__main__":
    relater = step.train(corpora.corpus("tempeval1/train"), task="relations")
    relater.card.sources[:0], relater.card.terms = [CREDIT], cards.TERMS
    archive.save(weights("relations"), relater.state() | {"parser": None})
