"""The options that say how a study splits its documents and runs its fits."""

from typing import Any

import click
import platformdirs

from step.cli import options
from step.cli.messages import progress
from step.formats.corpus import read_names
from step.studies.experiment import MEASURES
from step.studies.running import Runner

CACHE = platformdirs.user_cache_path("step")

running = options.together(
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
