"""Find the subcommand, and turn whatever goes wrong into one line and an exit status."""

import gc
import os
import signal
import sys
import threading
import warnings
from functools import lru_cache
from importlib import import_module
from typing import Any, NoReturn

import click

from step.cli.messages import say
from step.errors import StepError, StepWarning, UsageError
from step.jobs.streams import until_closed

_COMMANDS = {
    "tag": "Find the events in text.",
    "timeline": "Turn documents into one chronology.",
    "train": "Train a model on labelled documents.",
    "evaluate": "Score models, or another labelling, against gold documents.",
    "tune": "Choose window, degree and C by cross-validation.",
    "ablate": "Rank features by what their loss costs.",
    "curve": "Measure accuracy against the amount of training data.",
    "explain": "Show how features act, in a tree or on one word.",
    "info": "Show a model's card.",
}
_ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class _Interrupted(BaseException):
    """Unlike a KeyboardInterrupt, click lets it pass without printing an empty line."""


class _Commands(click.Group):
    """Imports only the subcommand that is run, since the studies' libraries are slow to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"step.cli.{cmd_name}").command if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        with until_closed():
            return super().invoke(ctx)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="step-events", prog_name="step")
def step() -> None:
    """Find event mentions in English text, with their TimeML classes."""


def _run() -> int:
    try:
        return int(step.main(prog_name="step", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.UsageError as error:
        place = error.ctx.command_path if error.ctx else "step"
        say(f"{error.format_message()} See `{place} --help`.")
        return 2
    except StepError as error:
        say(str(error))
        return 2 if isinstance(error, UsageError) else 1
    except OSError as error:
        say(f"{error.filename or 'a file'}: {error.strerror or error}; check its path and rights")
        return 1
    except MemoryError:
        say("out of memory; give fewer or shorter documents, or fewer --jobs")
        return 1
    except _Interrupted:
        say("interrupted; finished files are whole")
        return 130


def _interrupt(*_: object) -> NoReturn:
    """A second signal must not break into the tidying up after the first."""
    for number in _ENDING_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    # A pool's own thread may trip over the tasks that are now cancelled.
    threading.excepthook = lambda _: None
    raise _Interrupted


@lru_cache(maxsize=1024)
def _say_once(warning: str) -> None:
    say(f"warning: {warning}")


def main() -> NoReturn:
    # Our matrices are too small to gain from BLAS threads, which slow the start and fight --jobs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Batches make many objects that all die together, so frequent collections find nothing.
    gc.set_threshold(200_000)
    for number in _ENDING_SIGNALS:
        # One that is ignored, as under nohup, stays so.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)
    warnings.simplefilter("default", StepWarning)
    warnings.showwarning = lambda message, *_: _say_once(str(message))
    sys.exit(_run())
