"""`step ablate`"""

from typing import Any

import click

from step.cli import learning, tables
from step.cli.learning import Corpus, Learner
from step.document import RELATION_TASKS
from step.studies.ablation import MODES, ablate
from step.studies.experiment import Experiment


@click.command()
@click.argument("paths", metavar="CORPUS...", nargs=-1, required=True)
@click.option("--mode", default="individual", type=click.Choice(MODES), help="[individual]")
@click.option("--single", is_flag=True, help="Drop single features, not feature sets.")
@click.option("--steps", type=click.IntRange(1), metavar="N", help="Stop after N removals.")
@learning.model_options(*RELATION_TASKS)
@learning.corpus_options
@learning.folds(10)
@learning.test
@learning.measure
@learning.study_options
@tables.output_options
@tables.report
def command(mode: str, single: bool, steps: int | None, measure: str, **given: Any) -> None:
    """Rank features by what their loss costs.

    individual drops each one alone. least-first drops the least useful again and again, and
    best-first the most useful. p is from the corrected resampled t-test over the folds.
    """
    corpus, learner = Corpus.take(given), Learner.take(given)
    presenter = tables.Presenter(given["as_json"], given["as_csv"], given["plot"], given["output"])
    corpus.protect(given["output"], [given["test"]])
    experiment: Experiment
    if learner.is_relation:
        experiment = learner.relation_experiment(corpus)
    else:
        experiment = learner.event_experiment(corpus, single=single, measure=measure)
    result = ablate(
        experiment,
        mode,
        folds=given["folds"],
        test=learning.names(given["test"]),
        steps=steps,
        seed=given["seed"],
        runner=learning.runner(given),
    )
    figure = "Accuracy" if learner.is_relation else "F"
    presenter.present(result, f"{figure} with every feature: {result.score:.3f}")
