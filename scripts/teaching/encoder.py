"""What a frozen pretrained encoder makes of each word in its sentence.

Running the encoder is most of a rebuild's cost, so each sentence's states are kept on disk, where
every teacher and every later run finds them.
"""

import sqlite3
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from tqdm import tqdm

from step.learn.sentence_network import by_length
from step.text.tokens import Tokens
from step.training.net.device import mixed_precision

NAME = "FacebookAI/roberta-base"
WIDTH = 768
# The last layers serve the encoder's own training task, and the middle ones know most of syntax.
_LAYERS, _MIXED = 9, 4


def spelled(tokens: Tokens) -> list[str]:
    """Each sentence, with one space between its words and none within them."""
    words = ["".join(word.split()) or "?" for word in tokens.words()]
    return [" ".join(words[first:stop]) for first, stop in pairwise(tokens.sentences.tolist())]


class Encoder:
    def __init__(self, cache: Path) -> None:
        cache.mkdir(parents=True, exist_ok=True)
        self._store = sqlite3.connect(cache / "encoder.sqlite", timeout=600)
        self._store.execute("pragma journal_mode=wal")
        self._store.execute("create table if not exists states (sentence text primary key, states)")

    @cached_property
    def _tokenizer(self) -> Any:
        return transformers.AutoTokenizer.from_pretrained(NAME)

    @cached_property
    def _model(self) -> Any:
        transformers.logging.set_verbosity_error()
        options = {"add_pooling_layer": False, "num_hidden_layers": _LAYERS}
        return transformers.AutoModel.from_pretrained(NAME, **options).eval()

    def _encode(self, sentences: list[str]) -> list[bytes]:
        """A word's state is the mean of its pieces' states."""
        pieces = self._tokenizer(
            [" " + sentence for sentence in sentences],
            truncation=True,
            max_length=510,
            padding=True,
            # Few distinct shapes let the CPU's kernels be compiled once and reused.
            pad_to_multiple_of=2,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        all_ends = pieces.pop("offset_mapping")[:, :, 1].numpy()
        with torch.no_grad():
            layers = self._model(**pieces, output_hidden_states=True).hidden_states[-_MIXED:]
        encoded = []
        mixed = torch.stack(layers).mean(0).float().numpy()
        for sentence, ends, states in zip(sentences, all_ends, mixed, strict=True):
            stops = np.cumsum([len(word) + 1 for word in sentence.split(" ")])
            owns = (stops.searchsorted(ends) == np.arange(len(stops))[:, None]) & (ends > 0)
            means = owns @ states / owns.sum(axis=1, keepdims=True).clip(1)
            encoded.append(means.astype(np.float16).tobytes())
        return encoded

    def prepare(self, sentences: list[str]) -> None:
        """Encode the sentences that are not yet kept."""
        kept = {sentence for (sentence,) in self._store.execute("select sentence from states")}
        if not (missing := sorted(set(sentences) - kept)):
            return
        lengths = np.array(list(map(len, self._tokenizer(missing)["input_ids"])))
        # One autocast region for the whole loop casts the weights once, not once a batch.
        with mixed_precision():
            for group in tqdm(list(by_length(lengths, 900)), "encoding", mininterval=10):
                some = [missing[number] for number in group]
                rows = zip(some, self._encode(some), strict=True)
                with self._store:
                    self._store.executemany("insert or replace into states values (?, ?)", rows)

    def states(self, sentences: list[str]) -> np.ndarray:
        """(words, WIDTH) for sentences that were prepared."""
        query = "select states from states where sentence = ?"
        data = b"".join(self._store.execute(query, [each]).fetchone()[0] for each in sentences)
        return np.frombuffer(data, np.float16).reshape(-1, WIDTH).copy()
