"""`step curve`"""

from typing import Any

import click

from step.cli import options, study_options, tables
from step.cli.corpus_options import Corpus, corpus_options
from step.cli.model_options import ModelOptions, model_options
from step.studies.curve import SHARES, learning_curve


@click.command()
@click.argument("paths", metavar="CORPUS...", nargs=-1, required=True)
@click.option(
    "--shares",
    default=SHARES,
    type=options.Several(float),
    metavar="X,...",
    help="Shares of the training documents, each up to 1.",
)
@model_options()
@corpus_options
@study_options.folds(5)
@study_options.test
@study_options.measure
@study_options.running
@tables.output_options
@tables.report
def command(shares: tuple[float, ...], measure: str, **given: Any) -> None:
    """Measure word accuracy against the share of training data, beside always saying O."""
    corpus, chosen = Corpus.take(given), ModelOptions.take(given)
    presenter = tables.Presenter.take(given)
    corpus.protect(presenter.output, [given["test"]])
    experiment = chosen.event_experiment(corpus, measure=measure)
    result = learning_curve(
        experiment,
        shares,
        folds=given["folds"],
        test=study_options.names(given["test"]),
        seed=given["seed"],
        runner=study_options.runner(given),
    )
    presenter.show_study(result, f"Learning curve, {experiment.settings.task} task")
