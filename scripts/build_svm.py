"""Rebuild svm.step: STEP with a kernel of degree 2, on TempEval-3's training data less te3-dev.

Part of silver's text is added, labelled by the shipped net, so rebuild that first. All of silver
would need more support vectors than fit in memory, and each one slows tagging.
"""

from tqdm import tqdm

import cards
import corpora
import step
from step.storage.shipped import weights

SILVER_STRIDE = 8

if __name__ == "__main__":
    taught = step.load("net").tag_many(corpora.silver()[::SILVER_STRIDE])
    tagger = step.train([*corpora.gold()[0], *taught], window=1, degree=2, C=0.001, progress=tqdm)
    credits = [*corpora.GOLD_CREDITS, f"{corpora.SILVER_CREDIT}: its text, model-labelled by net"]
    cards.complete(tagger, credits).save(weights("svm"))
