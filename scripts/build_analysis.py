"""Rebuild analysis.step: the lexicon, the POS tagger, the chunker and the time chunker."""

from collections import Counter
from dataclasses import replace

import corpora
import lexicon
import treebank
from step.analysis.analyzer import CHUNK_SCHEME, TEMPLATES, TIME_SCHEME, Analysis, Analyzer
from step.learn.features import Column
from step.learn.linear_tagger import LinearTagger
from step.storage import archive
from step.storage.shipped import weights
from step.text.tokenizer import batches, tokenize

CREDITS = [
    "WordNet 3.0, Copyright 2006 by Princeton University: WordNet licence (see NOTICE.md)",
    "Universal Dependencies English EWT (CC BY-SA 4.0) and GUM (Georgetown University, "
    "annotations CC BY 4.0): parts of speech and chunks",
    f"{corpora.SILVER_CREDIT}: time chunks and word clusters",
    "Project Gutenberg novels by way of LitBank, State of the Union addresses (public domain), "
    "GAP (Wikipedia, CC BY-SA) and OneStopEnglish (CC BY-SA 4.0): word clusters",
]


def train(analyzer: Analyzer, name: str, analysis: Analysis, gold: Column) -> None:
    print(f"training {name}", flush=True)
    analyzer.taggers[name] = LinearTagger.fit(TEMPLATES[name], analyzer.lexicon, analysis, gold)


def train_on_treebanks(analyzer: Analyzer) -> None:
    trees = treebank.read("ewt-train") + treebank.read("gum-train")
    sentences = []
    for tree in trees:
        whole = list(treebank.rejoin_hyphens(tree))
        sentences.append(whole)
        if len(whole) < len(tree):
            # Callers may bring tokens that are split at hyphens, as the treebanks' own are.
            labelled = zip(tree, treebank.chunks(tree), strict=True)
            sentences.append([(word.form, word.tag, chunk) for word, chunk in labelled])
    analysis = Analysis(analyzer, treebank.tokens_of([[w[0] for w in s] for s in sentences]))
    _, tags, chunks = map(list, zip(*(word for words in sentences for word in words), strict=True))
    train(analyzer, "pos", analysis, treebank.column(tags))
    train(analyzer, "chunks", analysis, treebank.column(chunks, CHUNK_SCHEME.names))


def train_times(analyzer: Analyzer) -> None:
    silver = corpora.silver()
    tokens = tokenize(silver)
    labels = TIME_SCHEME.encode(tokens, [document.times or [] for document in silver])
    train(analyzer, "times", Analysis(analyzer, tokens), Column(labels, TIME_SCHEME.names))


def add_clusters(analyzer: Analyzer) -> Analyzer:
    print("clustering", flush=True)
    pairs: Counter[tuple[str, str]] = Counter()
    for documents in (corpora.silver(), *map(corpora.text, corpora.TEXTS)):
        for batch in batches(documents):
            pairs.update(lexicon.verb_object_pairs(Analysis(analyzer, tokenize(batch))))
    return replace(analyzer, lexicon=lexicon.with_clusters(analyzer.lexicon, pairs))


def main() -> None:
    analyzer = Analyzer(lexicon.build(), {}, CREDITS)
    train_on_treebanks(analyzer)
    train_times(analyzer)
    archive.save(weights("analysis"), add_clusters(analyzer).state())


if __name__ == "__main__":
    main()
