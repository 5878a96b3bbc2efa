"""`step explain`"""

from dataclasses import replace
from typing import Any

import click

from step.cli import options, tables
from step.cli.corpus_options import Corpus, corpus_options
from step.cli.model_options import ModelOptions, model_options
from step.document import RELATION_TASKS
from step.errors import UsageError
from step.studies.explanation import Decision, event_tree, explain_word
from step.tagger import load
from step.text.terminal import for_terminal


def _blocks(decision: Decision) -> list[str]:
    word, label, rival = map(for_terminal, (decision.word, decision.label, decision.rival))
    effects = [{"feature set": name, "adds": effect} for name, effect in decision.effects.items()]
    names = dict.fromkeys(
        name for offset in (0, *decision.features) for name in decision.features.get(offset, ())
    )
    values = [
        {"feature": name} | {f"{at:+}": own.get(name, "") for at, own in decision.features.items()}
        for name in names
    ]
    verdict = f"{word}: {label}, ahead of {rival} by {decision.margin:.3f}\n"
    return [verdict, tables.table(effects), tables.table(values)]


@click.command()
@click.argument("paths", metavar="[CORPUS]...", nargs=-1)
@click.option(
    "--depth", default=3, type=click.IntRange(1, 20), metavar="N", help="Of the tree [3]."
)
@click.option("--text", "--sentence", metavar="TEXT", help="The sentence to explain a word of.")
@click.option("--word", metavar="WORD", help="The word to explain.")
@click.option("--occurrence", default=1, metavar="N", help="Which, if the word is repeated [1].")
@click.option("--model", default="svm", metavar="NAME|PATH", help="The SVM to explain [svm].")
@model_options(*RELATION_TASKS)
@corpus_options
@options.json
def command(
    depth: int,
    text: str | None,
    word: str | None,
    occurrence: int,
    model: str,
    as_json: bool,
    **given: Any,
) -> None:
    """Show how features act.

    With a corpus, grow a small decision tree over the --features. With --text and --word, show that
    word's features, and how much each set added to the SVM's margin.
    """
    corpus, chosen = Corpus.take(given), ModelOptions.take(given)
    if text is not None and word is not None and not corpus.paths:
        if chosen.is_relation:
            raise UsageError("a relation task is explained by a tree; give a corpus, not a word")
        decision = explain_word(load(model), text, word, occurrence)
        tables.Presenter(as_json).show(decision.to_dict(), _blocks(decision))
        return
    if not corpus.paths or text is not None or word is not None:
        raise UsageError("give either a corpus, or --text and --word")
    if chosen.is_relation:
        tree = chosen.relation_experiment(corpus).tree(depth)
    else:
        experiment = replace(chosen, window=chosen.window or 0).event_experiment(corpus)
        tree = event_tree(experiment.documents, experiment.settings, depth)
    lines = "".join(for_terminal(line) + "\n" for line in tree.lines())
    tables.Presenter(as_json).show(tree.to_dict(), [lines])
