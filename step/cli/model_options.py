"""The options that say what is learnt, and how."""

from dataclasses import dataclass
from typing import Any

import click

from step.cli import options
from step.cli.corpus_options import Corpus
from step.document import RELATION_MODEL_TASKS
from step.models.kinds import KINDS
from step.studies.experiment import EventExperiment
from step.studies.relations import RelationExperiment
from step.training import Settings
from step.training.relations import RelationSettings
from step.training.settings import TASKS, refuse_options


def model_options(*tasks: str, lists: bool = False) -> options.Decorator:
    """With `lists`, window, degree and C each take several values."""
    whole, real = (options.Several(kind) if lists else kind for kind in (int, float))
    more = ",..." * lists
    return options.together(
        click.option("--kind", type=click.Choice(list(KINDS)), help="The kind of model [svm]."),
        click.option("--task", type=click.Choice([*TASKS, *tasks]), help="What to learn [class]."),
        click.option("--window", type=whole, metavar=f"N{more}", help="Words seen on each side."),
        click.option("--degree", type=whole, metavar=f"N{more}", help="The kernel's degree."),
        click.option(
            "-C", "C", type=real, metavar=f"X{more}", help="The cost of a training error."
        ),
        click.option("--features", metavar="A,B", help="Feature sets, or single features [all]."),
    )


@dataclass(frozen=True)
class ModelOptions(options.Group):
    """Options left at None take the defaults of the kind and task."""

    kind: str | None = None
    task: str | None = None
    window: int | None = None
    degree: int | None = None
    C: float | None = None
    features: str | tuple[str, ...] | None = None

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    @property
    def is_relation(self) -> bool:
        return self.task in RELATION_MODEL_TASKS

    def event_experiment(self, corpus: Corpus, **how: Any) -> EventExperiment:
        settings = Settings.of(**self.given)
        return EventExperiment(corpus.documents, settings, **how)

    def relation_experiment(self, corpus: Corpus, predicted: bool = False) -> RelationExperiment:
        kind = None if self.kind == "svm" else self.kind
        refuse_options(str(self.task), window=self.window, kind=kind)
        settings = RelationSettings.of(str(self.task), self.degree, self.C, self.features)
        return RelationExperiment(corpus.documents, settings, predicted)
