"""Fine-tune a pretrained encoder on labelled words, and let it label more."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from step.errors import StepError
from step.learn.progress import Progress, silent
from step.training.net.device import DEVICE, mixed_precision

TRAINING_BATCH_WORDS = 450

_MAX_PIECES = 512


def _batches(lengths: np.ndarray, budget: int) -> list[np.ndarray]:
    """Group sentences of like length, so that a padded batch holds about `budget` words."""
    groups, group = [], []
    for sentence in np.argsort(lengths, kind="stable"):
        group.append(sentence)
        if len(group) * lengths[sentence] >= budget:
            groups.append(np.array(group))
            group = []
    return [*groups, np.array(group)] if group else groups


class Teacher:
    """A transformer that labels each word by the word's first piece."""

    def __init__(self, name: str | Path, labels: int) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name)
            self._model: Any = transformers.AutoModelForTokenClassification.from_pretrained(
                name, num_labels=labels, ignore_mismatched_sizes=True, dtype=torch.float32
            )
        except (OSError, ValueError) as error:
            raise StepError(
                f"cannot load the teacher {str(name)!r} ({str(error).splitlines()[0]}); "
                "give a Hugging Face model's name, such as FacebookAI/roberta-base, or a folder"
            ) from None
        self._model.to(DEVICE)
        self._labels = labels
        positions = getattr(self._model.config, "max_position_embeddings", _MAX_PIECES)
        self._max_pieces = min(_MAX_PIECES, positions - 2)

    def save(self, folder: Path) -> None:
        self._model.save_pretrained(folder)
        self._tokenizer.save_pretrained(folder)

    def _logits(self, sentences: list[list[str]]) -> torch.Tensor:
        """(words, labels) for all the sentences' words, end to end."""
        pieces = self._tokenizer(
            [" " + " ".join(words) for words in sentences],
            truncation=True,
            max_length=self._max_pieces,
            padding=True,
            # Few distinct shapes let the CPU's kernels be compiled once and reused.
            pad_to_multiple_of=2,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        piece_ends = np.maximum.accumulate(pieces.pop("offset_mapping")[:, :, 1].numpy(), axis=1)
        firsts = []
        for row, words in enumerate(sentences):
            lengths = np.array([len(word) + 1 for word in words])
            first = piece_ends[row].searchsorted(lengths.cumsum() - lengths + 1, "right")
            firsts.append(row * piece_ends.shape[1] + first.clip(max=piece_ends.shape[1] - 1))
        with mixed_precision():
            logits = self._model(**pieces.to(DEVICE)).logits
        chosen: torch.Tensor = logits.flatten(0, 1)[torch.from_numpy(np.concatenate(firsts))]
        return chosen.float()

    def fit(
        self,
        sentences: list[list[str]],
        labels: list[np.ndarray],
        epochs: int,
        seed: int,
        progress: Progress = silent,
    ) -> None:
        random = np.random.default_rng(seed)
        lengths = np.array([len(words) for words in sentences])
        steps = []
        for _ in range(epochs):
            groups = _batches(lengths + random.uniform(0, 4, len(lengths)), TRAINING_BATCH_WORDS)
            steps += [groups[index] for index in random.permutation(len(groups))]
        # A few thousand sentences cannot improve the piece vectors, which the student inherits.
        self._model.get_input_embeddings().requires_grad_(False)
        learned = [weight for weight in self._model.parameters() if weight.requires_grad]
        optimizer = torch.optim.AdamW(learned, lr=5e-5, weight_decay=0.01, fused=True)
        schedule = transformers.get_linear_schedule_with_warmup(
            optimizer, len(steps) // 10, len(steps)
        )
        self._model.train()
        for group in progress(steps, "fine-tuning the teacher"):
            gold = torch.from_numpy(np.concatenate([labels[index] for index in group]))
            logits = self._logits([sentences[index] for index in group])
            torch.nn.functional.cross_entropy(logits, gold.to(DEVICE)).backward()
            torch.nn.utils.clip_grad_norm_(learned, 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()

    def label(self, sentences: list[list[str]]) -> np.ndarray:
        """(words, labels) logits."""
        lengths = np.array([len(words) for words in sentences], np.intp)
        ends = lengths.cumsum()
        logits = np.empty((lengths.sum(), self._labels), np.float16)
        self._model.eval()
        # One autocast region for the whole loop casts the weights once, not once a batch.
        with torch.no_grad(), mixed_precision():
            for group in _batches(lengths, 800):
                rows = np.concatenate([np.arange(ends[i] - lengths[i], ends[i]) for i in group])
                logits[rows] = self._logits([sentences[i] for i in group]).cpu().numpy()
        return logits

    def whole_words(self) -> set[str]:
        """The words that are a single piece, in lower case."""
        pieces = self._tokenizer.get_vocab()
        return {self._tokenizer.convert_tokens_to_string([p]).strip().lower() for p in pieces}

    def word_vectors(self, words: list[str]) -> np.ndarray:
        """(words, width) the mean of the vectors of each word's pieces."""
        table = self._model.get_input_embeddings().weight.detach().cpu().numpy()
        pieces = self._tokenizer([" " + word for word in words], add_special_tokens=False)
        return np.array([table[own or [0]].mean(axis=0) for own in pieces["input_ids"]])
