"""From labelled documents to a `net`: teachers, their labels on more text, the student, export."""

import math
import tempfile
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from numbers import Integral
from pathlib import Path

import numpy as np
import torch
from scipy.special import softmax

from step.analysis.analyzer import Analysis
from step.analysis.attributes import forms
from step.document import SPAN_LABEL, Document
from step.errors import UsageError, warn
from step.learn.progress import Progress, silent
from step.storage.card import fingerprints
from step.tagger import Tagger
from step.text.tokenizer import tokenize
from step.text.tokens import Tokens
from step.training.examples import Examples
from step.training.net import word_list
from step.training.net.cached_teacher import CachedTeacher
from step.training.net.student import Shape, Student
from step.training.net.student_training import SoftLabels, teach
from step.training.net.teacher import TRAINING_BATCH_WORDS

# A fine-tuned teacher is too sure of itself. Softened by this, it gives a calibrated student.
_TEMPERATURE = 2
_LEAST_TEACHER_STEPS = 150
_EPOCHS = 10
_LEAST_STUDENT_SENTENCES = 50_000


@dataclass(frozen=True)
class Recipe:
    """`teachers` maps each name to its epochs. An `epochs` of None suits the corpus's size.

    `own_share` is the weight of any labels that the "unlabelled" documents bring, such as another
    system's.
    """

    teachers: dict[str, int | None]
    epochs: int | None = None
    own_share: float = 0.45
    shape: Shape = field(default_factory=Shape)
    seed: int = 0

    @classmethod
    def of(cls, teacher: str | Path | Iterable[str] | None, epochs: int | None) -> "Recipe":
        if epochs is not None and (not isinstance(epochs, Integral) or epochs < 1):
            raise UsageError(f"epochs must be a whole number from 1, not {epochs!r}")
        names = [teacher] if isinstance(teacher, str | Path) else teacher
        return cls(dict.fromkeys(map(str, names or ["FacebookAI/roberta-base"])), epochs)


def cached_teachers(
    examples: Examples, recipe: Recipe, cache: Path, progress: Progress
) -> list[CachedTeacher]:
    """A small corpus gets more passes, up to a point, so that the teacher takes enough steps."""
    tokens, count = examples.tokens, len(examples.scheme)
    usual = int(np.clip(_LEAST_TEACHER_STEPS * TRAINING_BATCH_WORDS // len(tokens), 4, 20))
    return [
        CachedTeacher(
            name, tokens, examples.labels, count, epochs or usual, recipe.seed, cache, progress
        )
        for name, epochs in recipe.teachers.items()
    ]


def _forms(examples: Examples, tokens: Tokens) -> np.ndarray:
    firsts = range(0, len(tokens.sentences) - 1, 2000)
    parts = (Analysis(examples.analysis.analyzer, tokens.select(n, n + 2000)) for n in firsts)
    return np.concatenate([forms(analysis.pos) for analysis in parts])


def prepare(
    examples: Examples, extra: list[Document], teachers: list[CachedTeacher], recipe: Recipe
) -> tuple[SoftLabels, np.ndarray]:
    """The soft labels, and the labels that its targets' columns stand for."""
    scheme, gold = examples.scheme, examples.tokens
    more = tokenize(extra, gold.vocabulary)
    opinions = [softmax(each.logits(more) / np.float32(_TEMPERATURE), axis=1) for each in teachers]
    targets = np.mean(opinions, axis=0)
    known = set(scheme.classes)
    own = [
        each.events if known == {SPAN_LABEL} or known >= {e.label for e in each.events} else []
        for each in extra
    ]
    share = recipe.own_share * np.array(list(map(bool, own)), np.float32)[more.document_of, None]
    one_hot = np.eye(len(scheme), dtype=np.float32)
    targets = (1 - share) * targets + share * one_hot[scheme.encode(more, own)]
    outputs = np.union1d(0, examples.labels)
    targets = np.vstack([one_hot[examples.labels], targets])[:, outputs]
    targets /= targets.sum(axis=1, keepdims=True)
    tokens = Tokens.concatenate([gold, more])
    return SoftLabels(tokens, targets, _forms(examples, tokens)), outputs


def distil(
    examples: Examples,
    task: str,
    unlabelled: Iterable[str | Document],
    recipe: Recipe,
    cache: str | Path | None = None,
    progress: Progress = silent,
) -> Tagger:
    """With a `cache` folder, a second run takes up the teachers and their labels from the first."""
    if isinstance(unlabelled, str | Path):
        raise UsageError("unlabelled takes several texts, not one string or path; pass a list")
    extra = [each if isinstance(each, Document) else Document(each) for each in unlabelled]
    if not extra:
        warn("with no unlabelled text the student learns little from its teacher; give some")
    with tempfile.TemporaryDirectory() as scratch:
        teachers = cached_teachers(examples, recipe, Path(cache or scratch), progress)
        soft_labels, outputs = prepare(examples, extra, teachers, recipe)
        lexicon = examples.analysis.analyzer.lexicon
        words = word_list.build(soft_labels.tokens, lexicon, teachers[0].teacher)
    sentences = len(soft_labels.tokens.sentences) - 1
    epochs = recipe.epochs or max(_EPOCHS, math.ceil(_LEAST_STUDENT_SENTENCES / sentences))
    torch.manual_seed(recipe.seed)
    student = Student(words, outputs, recipe.shape)
    teach(student, soft_labels, epochs, recipe.seed, progress)
    passes = {
        Path(each.name).name if Path(each.name).exists() else each.name: each.epochs
        for each in teachers
    }
    card = examples.card("net", task, asdict(replace(recipe, teachers=dict(passes), epochs=epochs)))
    card.fingerprints = np.vstack([card.fingerprints, fingerprints(d for d in extra if d.events)])
    return Tagger(student.export(), card)
