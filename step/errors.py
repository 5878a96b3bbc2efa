"""What the library raises and warns with."""

import warnings
from collections.abc import Collection


class StepError(Exception):
    """Something that a user can get wrong. The message names the cause and the remedy."""


class UsageError(StepError):
    """An option has a value that is never allowed, whatever the input."""


class StepWarning(UserWarning):
    """The work went on, but its result needs this caveat."""


def warn(message: str) -> None:
    warnings.warn(message, StepWarning, stacklevel=3)


def check_choice(name: str, value: object, allowed: Collection[str]) -> None:
    if not isinstance(value, str) or value not in allowed:
        raise UsageError(f"unknown {name} {value!r}; choose from {', '.join(allowed)}")
