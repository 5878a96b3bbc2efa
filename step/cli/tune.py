"""`step tune`"""

from typing import Any

import click

from step.cli import learning, tables
from step.cli.learning import Corpus, Learner
from step.cli.messages import progress, say
from step.studies.tuning import grid, tune
from step.training import train_with


@click.command()
@click.argument("paths", metavar="CORPUS...", nargs=-1, required=True)
@click.option(
    "-o", "--output", metavar="MODEL", help="Train the best settings and write the model."
)
@learning.model_options(lists=True)
@learning.corpus_options
@learning.folds(5)
@learning.measure
@learning.study_options
@tables.output_options
def command(output: str | None, folds: int, measure: str, **given: Any) -> None:
    """Choose window, degree and C by cross-validation over documents.

    Each of the three takes a list, such as --window 1,2, in place of its default values.
    """
    candidates = grid(*(given.pop(name) or () for name in ("window", "degree", "C")))
    corpus, learner = Corpus.take(given), Learner.take(given)
    presenter = tables.Presenter(given["as_json"], given["as_csv"], given["plot"])
    corpus.protect(output)
    experiment = learner.event_experiment(corpus, measure=measure)
    runner = learning.runner(given)
    result = tune(experiment, candidates, folds=folds, seed=given["seed"], runner=runner)
    presenter.present(result, f"{experiment.settings.task} F over {folds} folds, best first")
    if output:
        train_with(experiment.examples, result.best, progress).save(output)
        say(f"wrote {output}, with the best settings")
