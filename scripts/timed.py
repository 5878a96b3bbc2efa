"""Time one route through the Python API, in a process of its own. Prints seconds."""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import orjson

import step

Route = Callable[[], Iterable[Any]]
DATE = "2000-01-01"


def peer(name: str, texts: list[str]) -> Route:
    """It is fastest with about a thousand words a batch, however long the texts are."""
    import spacy

    enabled = ["tok2vec", "tagger"] if name == "tagger" else []
    nlp = spacy.load(os.environ.get("STEP_PEER", "en_core_web_sm"), enable=enabled)
    size = max(round(1000 * len(texts) / sum(len(text.split()) for text in texts)), 1)
    return lambda: nlp.pipe(texts, batch_size=size)


def component(model: str, texts: list[str]) -> Route:
    """On Docs that spaCy has already tokenized."""
    import spacy

    nlp = spacy.blank("en")
    pipe: Any = nlp.add_pipe("step", config={"model": model})
    docs = list(map(nlp.make_doc, texts))
    return lambda: pipe.pipe(docs)


def parser(texts: list[str]) -> Route:
    """From raw text to tags, lemmas and trees."""
    from step.syntax.parser import shipped_parser
    from step.text.tokenizer import TOKENIZER, batches

    passages = chain.from_iterable(map(TOKENIZER.passages, batches(map(step.Document, texts))))
    return partial(map, shipped_parser().parse, passages)


def route(name: str, model: str, texts: list[str]) -> Route:
    if model == "spaCy":
        return peer(name, texts)
    if name == "spacy":
        return component(model, texts)
    if name == "parser":
        return parser(texts)
    tagger = step.load(model)
    if name in ("relations", "timeline"):
        tagger.tag("It began today.", relations=True)
        tagged = tagger.tag_many(texts, relations=True, date=DATE)
        return lambda: tagged if name == "relations" else step.timeline(tagged)
    if name == "tag_tokens":
        sentences = [part.split() for text in texts for part in text.split(". ")]
        return lambda: tagger.tag_tokens(sentences)
    return lambda: tagger.tag_many(texts) if name == "tag_many" else map(tagger.tag, texts)


if __name__ == "__main__":
    run = route(sys.argv[1], sys.argv[2], orjson.loads(Path(sys.argv[3]).read_bytes()))
    began = time.perf_counter()
    deque(run(), maxlen=0)
    print(time.perf_counter() - began)
