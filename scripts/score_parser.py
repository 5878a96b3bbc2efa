"""Score the parser, and the participants read off its trees, on EWT's development set."""

import sys

import numpy as np

import treebank
from step.syntax.parser import Parser


def on_gold_tokens(parser: Parser) -> dict[str, float]:
    sentences = treebank.read("ewt-dev")
    words = [word for sentence in sentences for word in sentence]
    tree = parser.parse(treebank.tokens_of([[w.form for w in s] for s in sentences])).tree
    heads = [n + w.head.place - w.place if w.head else -1 for n, w in enumerate(words)]
    attached = np.equal(heads, tree.heads[:-1])
    pairs = list(zip(words, tree.relations, strict=False))
    labelled = [word.relation.split(":")[0] == own.split(":")[0] for word, own in pairs]
    return {
        "tags": float(np.mean([w.tag == tag for w, tag in zip(words, tree.tags, strict=False)])),
        "UAS": float(attached.mean()),
        "LAS": float((attached & labelled).mean()),
        "lemmas": float(
            np.mean(
                [w.lemma == x for w, x in zip(words, tree.lemmas, strict=False) if w.kind == "VERB"]
            )
        ),
    }


if __name__ == "__main__":
    print(on_gold_tokens(Parser.open(sys.argv[1] if sys.argv[1:] else "parser")))
