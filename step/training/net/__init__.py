"""Train the network from a pretrained teacher. Only this package needs torch and transformers."""

from collections.abc import Iterable
from pathlib import Path

from step.document import Document
from step.errors import StepError
from step.learn.progress import Progress
from step.tagger import Tagger
from step.training.examples import Examples
from step.training.settings import Settings


def train(
    examples: Examples,
    settings: Settings,
    progress: Progress,
    teacher: str | Iterable[str] | None,
    unlabelled: Iterable[str | Document] | None,
    epochs: int | None,
    cache: str | Path | None,
) -> Tagger:
    try:
        from step.training.net.pipeline import Recipe, distil
    except ModuleNotFoundError as error:
        raise StepError(
            f"training a net needs {error.name}; run: pip install torch transformers"
        ) from None
    recipe = Recipe.of(teacher, epochs)
    return distil(examples, settings.task, unlabelled or [], recipe, cache, progress)
