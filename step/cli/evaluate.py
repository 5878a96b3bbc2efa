"""`step evaluate`"""

from dataclasses import replace
from typing import Any

import click
from click.core import ParameterSource

from step.cli import options, reports, study_options, tables
from step.cli.corpus_options import Corpus, corpus_options
from step.cli.model_options import ModelOptions, model_options
from step.document import RELATION_TASKS
from step.errors import UsageError
from step.formats.corpus import as_marked, prepared
from step.formats.labels import for_system, labels_of
from step.models.kinds import KINDS
from step.relations.relater import load_relater
from step.studies import evaluation
from step.studies.breakdowns import MATCHES
from step.studies.evaluation import Evaluation
from step.studies.relations import cross_validate_relations, evaluate_relations
from step.tagger import load


def _settings_of(model: str, chosen: ModelOptions) -> ModelOptions:
    """A model's own settings, under any that were given."""
    card = load(model).card
    settings = card.settings if KINDS[card.kind].quick else {}
    return replace(ModelOptions(card.kind, card.task, **settings), **chosen.given)


def _refuse(user: str, *names: str) -> None:
    """Options that were typed, but that `user` would pass over."""
    context = click.get_current_context()
    for option in context.command.params:
        source = context.get_parameter_source(str(option.name))
        if option.name in names and source is ParameterSource.COMMANDLINE:
            raise UsageError(f"{user} has no use for {option.opts[0]}; leave it out")


def _check_options(chosen: ModelOptions, given: dict[str, Any]) -> None:
    if not given["folds"] and (unused := chosen.given.keys() - {"task"}):
        name = "-C" if "C" in unused else f"--{min(unused)}"
        raise UsageError(f"{name} is for training; give --folds K too, or leave it out")
    if chosen.is_relation:
        _refuse(f"--task {chosen.task}", "min_score", "errors", "match")
        return
    _refuse("the scoring of events", "attributes_from")
    if given["folds"] or (given["predictions"] and not given["models"]):
        _refuse("--folds" if given["folds"] else "--predictions", "min_score")


def _evaluations(
    corpus: Corpus, chosen: ModelOptions, given: dict[str, Any]
) -> dict[str, Evaluation]:
    models, found, taggers = given["models"], {}, {}
    labels, rename = corpus.labels, corpus.renaming
    if given["folds"]:
        choices = {model: _settings_of(model, chosen) for model in models}
        for name, each in (choices or {chosen.kind or "svm": chosen}).items():
            experiment, runner = each.event_experiment(corpus), study_options.runner(given)
            found[name] = evaluation.cross_validate(
                experiment, given["folds"], given["seed"], runner
            )
    elif models or not given["predictions"]:
        taggers = {model: load(model) for model in models or ["net"]}
    files = {path: as_marked(path) for path in given["predictions"]}
    offered = [*(each.card.labels for each in taggers.values()), *map(labels_of, files.values())]
    gold = corpus.read(set().union(*offered)) if offered else []
    for name, tagger in taggers.items():
        found[name] = evaluation.of_tagger(tagger, gold, given["min_score"], labels, rename)
    for path, marked in files.items():
        kept = for_system(labels, rename, labels_of(marked))
        found[path] = evaluation.of_predictions(prepared(marked, None, None, kept, rename), gold)
    return found


def _events(
    corpus: Corpus, chosen: ModelOptions, given: dict[str, Any]
) -> tuple[Any, tables.Rows, list[str]]:
    found = _evaluations(corpus, chosen, given)
    classes = chosen.task != "span" and all(each.has_classes for each in found.values())
    results = {
        n: e.report(given["match"], given["errors"], given["seed"]) for n, e in found.items()
    }
    rows = [
        {"model": n} | row for n, r in results.items() for row in reports.score_rows(r, classes)
    ]
    details = {
        n: list(reports.event_tables(r, classes, given["breakdown"])) for n, r in results.items()
    }
    if len(found) == 1:
        return next(iter(results.values())), rows, next(iter(details.values()))
    prefix = "overlap_" * (given["match"] == "overlap")
    tested = [prefix + task for task in ("span", "class")[: 1 + classes]]
    paired = evaluation.paired_tests(found, tested, given["seed"])
    blocks = [reports.side_by_side(results, classes), tables.table(paired)]
    blocks += [f"{name}\n{block}" for name, own in details.items() for block in own[1:]]
    return {"models": results, "paired": paired}, rows, blocks


def _relations(
    corpus: Corpus, chosen: ModelOptions, given: dict[str, Any]
) -> tuple[Any, tables.Rows, list[str]]:
    models, tagger = given["models"], given["attributes_from"]
    if len(models) > (not given["folds"]) or given["predictions"]:
        raise UsageError("a relation task is scored with one --model, or with --folds")
    if given["folds"]:
        if tagger not in (None, "folds"):
            raise UsageError(
                "with --folds each fold trains its own tagger; give --attributes-from folds"
            )
        experiment = chosen.relation_experiment(corpus, predicted=bool(tagger))
        report = cross_validate_relations(
            experiment, given["folds"], given["seed"], study_options.runner(given)
        )
    else:
        relater = load_relater(*models)
        report = evaluate_relations(
            relater, corpus.documents, str(chosen.task), tagger and load(tagger)
        )
    return (
        report,
        [reports.relation_row(report)],
        reports.relation_tables(report)[: 1 + given["breakdown"]],
    )


@click.command()
@click.argument("paths", metavar="CORPUS...", nargs=-1, required=True)
@click.option(
    "--model", "models", multiple=True, metavar="NAME|PATH", help="Repeat to compare [net]."
)
@click.option("--predictions", multiple=True, metavar="PATH", help="Score these labelled files.")
@study_options.folds(None, "Train and score in K folds, with the model options")
@click.option(
    "--breakdown/--no-breakdown", default=True, help="By word class, familiarity and label."
)
@click.option("--errors", default=0, type=click.IntRange(0), metavar="N", help="List N in context.")
@click.option(
    "--match",
    default="exact",
    type=click.Choice(list(MATCHES)),
    help="For the confusion matrix, errors and paired test [exact].",
)
@click.option(
    "--attributes-from",
    metavar="NAME|PATH|folds",
    help="Relation tasks: take events' attributes from this tagger, not from the gold.",
)
@options.min_score
@model_options(*RELATION_TASKS)
@corpus_options
@study_options.running
@options.json
@click.option("--csv", "as_csv", is_flag=True, help="Print the main scores as CSV.")
def command(**given: Any) -> None:
    """Score models, cross-validated settings or another labelling against gold documents.

    span and class count exact mentions, overlap_ those that share a character, and word_ single
    words, as the STEP paper does. Status and time expressions are scored if the gold has them.
    Intervals are bootstrapped over documents.
    """
    corpus, chosen = Corpus.take(given), ModelOptions.take(given)
    presenter = tables.Presenter.take(given)
    _check_options(chosen, given)
    result, rows, blocks = (_relations if chosen.is_relation else _events)(corpus, chosen, given)
    presenter.show(result, blocks, rows)
