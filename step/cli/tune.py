"""`step tune`"""

from typing import Any

import click

from step.cli import study_options, tables
from step.cli.corpus_options import Corpus, corpus_options
from step.cli.messages import progress, say
from step.cli.model_options import ModelOptions, model_options
from step.studies.tuning import grid, tune
from step.training import svm


@click.command()
@click.argument("paths", metavar="CORPUS...", nargs=-1, required=True)
@click.option(
    "-o", "--output", metavar="MODEL", help="Train the best settings and write the model."
)
@model_options(lists=True)
@corpus_options
@study_options.folds(5)
@study_options.measure
@study_options.running
@tables.output_options
def command(output: str | None, folds: int, measure: str, **given: Any) -> None:
    """Choose window, degree and C by cross-validation over documents.

    Each of the three takes a list, such as --window 1,2, in place of its default values.
    """
    candidates = grid(*(given.pop(name) or () for name in ("window", "degree", "C")))
    corpus, chosen = Corpus.take(given), ModelOptions.take(given)
    presenter = tables.Presenter.take(given)
    corpus.protect(output)
    experiment = chosen.event_experiment(corpus, measure=measure)
    runner = study_options.runner(given)
    result = tune(experiment, candidates, folds=folds, seed=given["seed"], runner=runner)
    presenter.show_study(result, f"{experiment.settings.task} F over {folds} folds, best first")
    if output:
        svm.train(experiment.examples, result.best, progress).save(output)
        say(f"wrote {output}, with the best settings")
