"""`step train`"""

from pathlib import Path
from typing import Any

import click

from step.cli import study_options
from step.cli.corpus_options import Corpus, corpus_options
from step.cli.messages import progress, say
from step.cli.model_options import ModelOptions, model_options
from step.document import RELATION_MODEL_TASKS
from step.formats.documents import read_documents
from step.training import train


@click.command()
@click.argument("paths", metavar="CORPUS...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="MODEL", required=True, help="The model file to write.")
@model_options(*RELATION_MODEL_TASKS)
@corpus_options
@click.option("--teacher", multiple=True, metavar="NAME", help="net: an encoder; may be repeated.")
@click.option("--unlabelled", multiple=True, metavar="PATH", help="net: text for it to label.")
@click.option("--epochs", type=click.IntRange(1), metavar="N", help="net: the student's passes.")
@click.option(
    "--cache", default=study_options.CACHE, metavar="FOLDER", help="net: where stages are kept."
)
def command(
    output: str,
    teacher: tuple[str, ...],
    unlabelled: tuple[str, ...],
    epochs: int | None,
    cache: str,
    **given: Any,
) -> None:
    """Train a model on TimeML, JSON Lines, CoNLL or brat files.

    The exports of Label Studio, doccano and Prodigy are read too.

    Window, degree and C default to the paper's settings for the kind and task.
    """
    corpus, chosen = Corpus.take(given), ModelOptions.take(given)
    corpus.protect(output, [*unlabelled, *teacher])
    model = train(
        corpus.documents,
        **chosen.given,
        teacher=teacher or None,
        unlabelled=read_documents(unlabelled) if unlabelled else None,
        epochs=epochs,
        cache=cache,
        progress=progress,
    )
    model.card.sources[:0] = [Path(path).resolve().name for path in corpus.paths]
    model.save(output)
    say(f"wrote {output}: {model.card.kind}, trained on {model.card.documents} document(s)")
