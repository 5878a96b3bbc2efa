"""Options that several commands share."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, Self

import click

from step.formats import registry

Decorator = Callable[[Any], Any]


def together(*decorators: Decorator) -> Decorator:
    def apply(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


class Group:
    """A dataclass of options that several commands take together."""

    @classmethod
    def take(cls, given: dict[str, Any]) -> Self:
        """Remove this group's options from those given."""
        names = [field.name for field in fields(cls)]  # type: ignore[arg-type]
        return cls(**{name: given.pop(name) for name in names if name in given})


class Several(click.ParamType):
    """Values of one type, with commas between."""

    def __init__(self, kind: type) -> None:
        self.name, self._kind = f"{kind.__name__} list", click.types.convert_type(kind)

    def convert(self, value: Any, param: Any, ctx: Any) -> tuple[Any, ...]:
        parts = value.split(",") if isinstance(value, str) else value
        return tuple(self._kind.convert(str(part).strip(), param, ctx) for part in parts)


def _nonzero(context: click.Context, parameter: click.Parameter, value: int) -> int:
    if value == 0:
        raise click.BadParameter("give a number of processes, or -1 for every core.")
    return value


def jobs(default: int) -> Decorator:
    text = f"Processes to work in; -1 takes every core [{default}]."
    return click.option("--jobs", default=default, metavar="N", callback=_nonzero, help=text)


input_format = click.option(
    "--input-format",
    "format",
    type=click.Choice(list(registry.READABLE)),
    help="By default as each file's name ends.",
)
encoding = click.option("--encoding", metavar="NAME", help="By default it is detected.")
min_score = click.option(
    "--min-score",
    type=click.FloatRange(0, 1),
    metavar="P",
    help="Keep events scored over P [0.5]. Lower finds more; higher errs less.",
)
json = click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")
