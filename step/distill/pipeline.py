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
from step.distill import word_list
from step.distill.course import Course, teach
from step.distill.lessons import Lessons
from step.distill.student import Shape, Student
from step.distill.teacher import TRAINING_BATCH_WORDS
from step.document import SPAN_LABEL, Document
from step.errors import UsageError, warn
from step.models.card import fingerprints
from step.progress import Progress, silent
from step.tagger import Tagger
from step.text.tokenizer import tokenize
from step.text.tokens import Tokens
from step.training import Examples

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


def hire(examples: Examples, recipe: Recipe, cache: Path, progress: Progress) -> list[Lessons]:
    """A small corpus gets more passes, up to a point, so that the teacher takes enough steps."""
    tokens, count = examples.tokens, len(examples.scheme)
    usual = int(np.clip(_LEAST_TEACHER_STEPS * TRAINING_BATCH_WORDS // len(tokens), 4, 20))
    return [
        Lessons(name, tokens, examples.labels, count, epochs or usual, recipe.seed, cache, progress)
        for name, epochs in recipe.teachers.items()
    ]


def _forms(examples: Examples, tokens: Tokens) -> np.ndarray:
    firsts = range(0, len(tokens.sentences) - 1, 2000)
    parts = (Analysis(examples.analysis.analyzer, tokens.select(n, n + 2000)) for n in firsts)
    return np.concatenate([forms(analysis.pos) for analysis in parts])


def prepare(
    examples: Examples, extra: list[Document], lessons: list[Lessons], recipe: Recipe
) -> tuple[Course, np.ndarray]:
    """The course, and the labels that its targets' columns stand for."""
    scheme, gold = examples.scheme, examples.tokens
    more = tokenize(extra, gold.vocabulary)
    opinions = [softmax(each.logits(more) / np.float32(_TEMPERATURE), axis=1) for each in lessons]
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
    return Course(tokens, targets, _forms(examples, tokens)), outputs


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
        lessons = hire(examples, recipe, Path(cache or scratch), progress)
        course, outputs = prepare(examples, extra, lessons, recipe)
        lexicon = examples.analysis.analyzer.lexicon
        words = word_list.build(course.tokens, lexicon, lessons[0].teacher)
    sentences = len(course.tokens.sentences) - 1
    epochs = recipe.epochs or max(_EPOCHS, math.ceil(_LEAST_STUDENT_SENTENCES / sentences))
    torch.manual_seed(recipe.seed)
    student = Student(words, outputs, recipe.shape)
    teach(student, course, epochs, recipe.seed, progress)
    teachers = {
        Path(each.name).name if Path(each.name).exists() else each.name: each.epochs
        for each in lessons
    }
    card = examples.card(
        "net", task, asdict(replace(recipe, teachers=dict(teachers), epochs=epochs))
    )
    card.fingerprints = np.vstack([card.fingerprints, fingerprints(d for d in extra if d.events)])
    return Tagger(student.export(), card)
