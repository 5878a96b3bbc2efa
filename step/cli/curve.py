"""`step curve`"""

from typing import Any

import click

from step.cli import learning, options, tables
from step.cli.learning import Corpus, Learner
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
@learning.model_options()
@learning.corpus_options
@learning.folds(5)
@learning.test
@learning.measure
@learning.study_options
@tables.output_options
@tables.report
def command(shares: tuple[float, ...], measure: str, **given: Any) -> None:
    """Measure word accuracy against the share of training data, beside always saying O."""
    corpus, learner = Corpus.take(given), Learner.take(given)
    presenter = tables.Presenter(given["as_json"], given["as_csv"], given["plot"], given["output"])
    corpus.protect(given["output"], [given["test"]])
    experiment = learner.event_experiment(corpus, measure=measure)
    result = learning_curve(
        experiment,
        shares,
        folds=given["folds"],
        test=learning.names(given["test"]),
        seed=given["seed"],
        runner=learning.runner(given),
    )
    presenter.present(result, f"Learning curve, {experiment.settings.task} task")
