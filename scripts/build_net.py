"""Rebuild net.step. Teachers and their labels are kept in the folder given, so it can resume."""

import re
import sys
from html import unescape
from pathlib import Path

from tqdm import tqdm

import cards
import corpora
import treebank
from step import Document
from step.storage.shipped import weights
from step.training.examples import Examples
from step.training.net.pipeline import Recipe, distil

RECIPE = Recipe({"FacebookAI/roberta-base": 4})
SAMPLED_WORDS = {"novels": 320_000, "state-of-the-union": 120_000}
CREDITS = [
    *corpora.GOLD_CREDITS,
    corpora.SILVER_CREDIT,
    "The teacher, roberta-base (Meta): MIT licence",
]


def headlines() -> list[Document]:
    files = sorted((corpora.root() / "tempeval3" / "silver").iterdir())
    titles = (re.search("<TITLE>(.*?)</TITLE>", f.read_text("utf-8"), re.DOTALL) for f in files)
    return [Document(unescape(title[1])) for title in titles if title]


def sample(name: str, words: int) -> list[Document]:
    """The same share of every document, from its start."""
    documents = corpora.text(name)
    share = words / sum(len(each.text.split()) for each in documents)
    cuts = (each.text.find(". ", int(share * len(each.text))) + 1 for each in documents)
    return [Document(each.text[: cut or None]) for each, cut in zip(documents, cuts, strict=True)]


def unlabelled() -> list[Document]:
    trees = treebank.read("ewt-train") + treebank.read("gum-train")
    web = [Document("".join(w.form + " " * (not w.joined) for w in tree)) for tree in trees]
    whole = corpora.text("news-onestop") + corpora.text("wikipedia-gap")
    sampled = [each for name, words in SAMPLED_WORDS.items() for each in sample(name, words)]
    return [*corpora.silver(), *headlines(), *whole, *sampled, *web]


def main(cache: Path) -> None:
    examples = Examples(corpora.gold()[0], "class")
    tagger = distil(examples, "class", unlabelled(), RECIPE, cache, tqdm)
    cards.complete(tagger, CREDITS).save(weights("net"))


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else ".step-cache"))
