"""`step ablate`"""

from typing import Any

import click

from step.cli import study_options, tables
from step.cli.corpus_options import Corpus, corpus_options
from step.cli.model_options import ModelOptions, model_options
from step.document import RELATION_TASKS
from step.studies.ablation import MODES, ablate
from step.studies.experiment import Experiment


@click.command()
@click.argument("paths", metavar="CORPUS...", nargs=-1, required=True)
@click.option("--mode", default="individual", type=click.Choice(MODES), help="[individual]")
@click.option("--single", is_flag=True, help="Drop single features, not feature sets.")
@click.option("--steps", type=click.IntRange(1), metavar="N", help="Stop after N removals.")
@model_options(*RELATION_TASKS)
@corpus_options
@study_options.folds(10)
@study_options.test
@study_options.measure
@study_options.running
@tables.output_options
@tables.report
def command(mode: str, single: bool, steps: int | None, measure: str, **given: Any) -> None:
    """Rank features by what their loss costs.

    individual drops each one alone. least-first drops the least useful again and again, and
    best-first the most useful. p is from the corrected resampled t-test over the folds.
    """
    corpus, chosen = Corpus.take(given), ModelOptions.take(given)
    presenter = tables.Presenter.take(given)
    corpus.protect(presenter.output, [given["test"]])
    experiment: Experiment
    if chosen.is_relation:
        experiment = chosen.relation_experiment(corpus)
    else:
        experiment = chosen.event_experiment(corpus, single=single, measure=measure)
    result = ablate(
        experiment,
        mode,
        folds=given["folds"],
        test=study_options.names(given["test"]),
        steps=steps,
        seed=given["seed"],
        runner=study_options.runner(given),
    )
    figure = "Accuracy" if chosen.is_relation else "F"
    presenter.show_study(result, f"{figure} with every feature: {result.score:.3f}")
