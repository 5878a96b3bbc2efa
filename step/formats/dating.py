"""Give a document its date: its own, else the one in its file's name, else the caller's."""

from contextlib import suppress
from functools import lru_cache

from step.dates.stated import date_in_name, parse_date
from step.errors import StepError, warn
from step.formats.source import Source


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


@lru_cache(maxsize=64)
def _in_name(name: str) -> str | None:
    return date_in_name(name.replace("\\", "/").rpartition("/")[2])


def find_date(source: Source, own: object, order: str | None = None) -> str | None:
    """Raises if the document's `own` date names no one day, as any other would be a guess."""
    options = source.options
    if not options.dated:
        return None
    if not is_blank(own):
        return parse_date(own, options.date_order or order)
    if source.path and (named := _in_name(source.name)):
        # A name that could mean two days gives way to a date that the caller is sure of.
        with suppress(*[StepError] if options.date else []):
            return parse_date(named, options.date_order)
    return options.date


def warn_undated(source: Source, error: StepError, line: int | str | None = None) -> None:
    if not source.options.corpus:
        warn(f"{source.problem(str(error), line)}. It is tagged undated")


def date_of(source: Source, own: object = None, line: int | None = None) -> str | None:
    """The date to use, in ISO form. A bad one gives None, with a warning."""
    try:
        return find_date(source, own)
    except StepError as error:
        warn_undated(source, error, line)
        return None
