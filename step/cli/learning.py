"""The corpus, model and study options of the commands that learn, and what they stand for."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import click
import platformdirs

from step.cli import options
from step.cli.messages import progress
from step.document import RELATION_TASKS, Document
from step.errors import UsageError
from step.formats.corpus import read_corpus, read_names
from step.formats.inputs import find_sources
from step.formats.source import ReadOptions
from step.jobs.destinations import Inputs
from step.relations.training import RelationSettings
from step.studies.experiment import MEASURES, EventExperiment
from step.studies.relations import RelationExperiment
from step.studies.running import Runner
from step.training import KINDS, TASKS, Settings, refuse_options

CACHE = platformdirs.user_cache_path("step")


class _Given:
    @classmethod
    def take(cls, given: dict[str, Any]) -> Self:
        """Remove this class's options from those given."""
        names = [field.name for field in fields(cls)]  # type: ignore[arg-type]
        return cls(**{name: given.pop(name) for name in names if name in given})


corpus_options = options.together(
    click.option("--only", metavar="LIST", help="Use just the documents named in this file."),
    click.option("--exclude", metavar="LIST", help="Leave out the documents named in this file."),
    click.option("--labels", type=options.Several(str), metavar="A,B", help="Keep these classes."),
    click.option("--rename", type=options.Several(str), metavar="A=B,C=D", help="Rename classes."),
    options.input_format,
    options.encoding,
)


@dataclass(frozen=True)
class Corpus(_Given):
    paths: tuple[str, ...]
    only: str | None = None
    exclude: str | None = None
    labels: tuple[str, ...] | None = None
    rename: tuple[str, ...] | None = None
    format: str | None = None
    encoding: str | None = None

    @cached_property
    def documents(self) -> list[Document]:
        pairs = [[name.strip() for name in pair.split("=")] for pair in self.rename or ()]
        if not all(len(pair) == 2 and all(pair) for pair in pairs):
            raise UsageError("--rename takes OLD=NEW pairs, with commas between")
        rest: dict[str, Any] = vars(self) | {"rename": {pair[0]: pair[1] for pair in pairs}}
        return read_corpus(rest.pop("paths"), **rest)

    def protect(self, output: str | None, others: Iterable[str | None] = ()) -> None:
        """Refuse, before any long work, an output that is an input or a folder."""
        if output is None:
            return
        if Path(output).is_dir():
            raise UsageError(f"{output} is a folder; name a file to write")
        paths = filter(None, [*self.paths, self.only, self.exclude, *others])
        files = [s.path for path in paths for s in find_sources(path, ReadOptions()) if s.path]
        Inputs(files).protect(Path(output))


def model_options(*tasks: str, lists: bool = False) -> options.Decorator:
    """With `lists`, window, degree and C each take several values."""
    whole, real = (options.Several(kind) if lists else kind for kind in (int, float))
    more = ",..." * lists
    return options.together(
        click.option("--kind", type=click.Choice(KINDS), help="The kind of model [svm]."),
        click.option("--task", type=click.Choice([*TASKS, *tasks]), help="What to learn [class]."),
        click.option("--window", type=whole, metavar=f"N{more}", help="Words seen on each side."),
        click.option("--degree", type=whole, metavar=f"N{more}", help="The kernel's degree."),
        click.option(
            "-C", "C", type=real, metavar=f"X{more}", help="The cost of a training error."
        ),
        click.option("--features", metavar="A,B", help="Feature sets, or single features [all]."),
    )


@dataclass(frozen=True)
class Learner(_Given):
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
        return self.task in (*RELATION_TASKS, "relations")

    def relation_options(self) -> dict[str, Any]:
        refuse_options(
            str(self.task), window=self.window, kind=None if self.kind == "svm" else self.kind
        )
        return {name: value for name, value in self.given.items() if name != "kind"}

    def event_experiment(self, corpus: Corpus, **how: Any) -> EventExperiment:
        if self.kind == "net":
            raise UsageError("a net takes too long to train for a study; use --kind svm")
        settings = Settings.of(**self.given)
        return EventExperiment(corpus.documents, settings, **how)

    def relation_experiment(self, corpus: Corpus, predicted: bool = False) -> RelationExperiment:
        settings = RelationSettings.of(**self.relation_options())
        return RelationExperiment(corpus.documents, settings, predicted)


study_options = options.together(
    click.option(
        "--seed", default=0, type=click.IntRange(0), metavar="N", help="For the folds [0]."
    ),
    options.jobs(default=-1),
    click.option("--cache", default=CACHE, metavar="FOLDER", help="Where finished fits are kept."),
    click.option("--no-cache", is_flag=True, help="Neither keep fits nor reuse them."),
)
measure = click.option(
    "--measure",
    default="word",
    type=click.Choice(MEASURES),
    help="F over words, as in the paper (default), or over exact mentions.",
)
test = click.option("--test", metavar="LIST", help="Test on these documents, not by folds.")


def folds(default: int | None, text: str = "Cross-validate in K folds") -> options.Decorator:
    shown = f"{text} [{default}]." if default else f"{text}."
    return click.option("--folds", default=default, type=click.IntRange(2), metavar="K", help=shown)


def runner(given: dict[str, Any]) -> Runner:
    return Runner(given["jobs"], None if given["no_cache"] else given["cache"], progress)


def names(path: str | None) -> list[str] | None:
    return None if path is None else read_names(path)
