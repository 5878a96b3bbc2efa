"""What JSON and tables share: a record of named fields, one of which holds the text."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from step.dates.stated import possible_orders
from step.document import Document
from step.errors import StepError, warn
from step.formats import dating
from step.formats.parts import Item, Part
from step.formats.source import Pause, Source

Record = dict[str, Any]
Placed = tuple[int | str, Record | StepError]
"""A record, or what is wrong with it, after its line or its place."""
Annotate = Callable[[Document], None]

DATE_FIELDS = ("date", "Date", "DATE")

_ABSENT = object()
_NAMED_ROWS = 5


class Run(NamedTuple):
    """Records that are still to be parsed. A place is a line, unless `unit` names another thing."""

    size: int
    records: Callable[[], Iterable[Placed]]
    unit: str = ""


def look_up(record: Record, name: str, remove: bool = False) -> Any:
    """A field by its name, or else by a dotted path such as `article.paragraphs.0`."""
    if name in record:
        return record.pop(name) if remove else record[name]
    holder: Any = None
    value: Any = record
    for key in name.split("."):
        holder = value
        if isinstance(holder, list) and key.isdecimal() and int(key) < len(holder):
            value = holder[int(key)]
        elif isinstance(holder, dict) and key in holder:
            value = holder[key]
        else:
            return _ABSENT
    if remove and isinstance(holder, dict):
        del holder[key]
    return value


def _paths(record: Record) -> Iterator[str]:
    for name, value in record.items():
        yield from (f"{name}.{key}" for key in value) if value and type(value) is dict else [name]


def _missing(name: str, record: Record, option: str) -> StepError:
    present = ", ".join(f"{path!r:.40}" for path in list(_paths(record))[:12]) or "nothing"
    return StepError(f"no field {name!r} among {present}; name the right one with {option}")


def _own_date(record: Record, source: Source) -> Any:
    """What `--date-field` names, or else the field `date`; `_ABSENT` if there is neither."""
    named = source.options.date_field
    value = look_up(record, named) if named else _ABSENT
    if value is _ABSENT or dating.is_blank(value):
        return next((record[name] for name in DATE_FIELDS if name in record), value)
    return value


def _date(record: Record, source: Source, order: str | None) -> str | None:
    own = _own_date(record, source)
    if own is _ABSENT and (named := source.options.date_field):
        warn(f"{source.name}: not every record has the --date-field {named!r}")
    return dating.find_date(source, None if own is _ABSENT else own, order)


def _document(record: Record, source: Source, place: int | str) -> Document:
    """Take the text and the id out of a record, and keep its other fields."""
    options = source.options
    text_field, id_field = options.text_field or "text", options.id_field or "id"
    if options.id_field and look_up(record, id_field) is _ABSENT:
        raise _missing(id_field, record, "--id-field")
    name, text = look_up(record, id_field), look_up(record, text_field, remove=True)
    if text is _ABSENT:
        raise _missing(text_field, record, "--text-field")
    if not isinstance(text, str):
        raise StepError(f"the field {text_field!r} holds {text!r:.40}, not text; mend the record")
    record.pop(id_field, None)
    name = f"{source.id}:{place}" if name is None or name is _ABSENT else name
    return Document(text, id=name, fields=record or None)


def _read(source: Source, run: Run, order: str | None, annotate: Annotate | None) -> Iterator[Item]:
    undated = 0
    for place, record in run.records():
        where = f" {run.unit} {place}" if run.unit else place
        try:
            if isinstance(record, StepError):
                raise record
            document = _document(record, source, place)
        except StepError as error:
            yield source.problem(str(error), where)
            continue
        try:
            document.date = _date(record, source, order) if source.options.dated else None
        except StepError as error:
            if (undated := undated + 1) <= _NAMED_ROWS:
                dating.warn_undated(source, error, where)
        try:
            if annotate:
                annotate(document)
            yield document
        except StepError as error:
            yield source.problem(str(error), where)
    if undated > _NAMED_ROWS and not source.options.corpus:
        warn(f"{source.name}: {undated - _NAMED_ROWS} more up to {place} are tagged undated")


def _orders(runs: Iterable[Run | Pause], source: Source) -> set[tuple[str, ...]]:
    """The `possible_orders` of the dates in figures. A later pass reports what cannot be read."""
    found: set[tuple[str, ...]] = set()
    try:
        for run in runs:
            records = run.records() if isinstance(run, Run) else ()
            dates = (_own_date(each, source) for _, each in records if isinstance(each, dict))
            found.update(map(possible_orders, {each for each in dates if isinstance(each, str)}))
    except (StepError, UnicodeError):
        pass
    return found - {()}


def cut(
    source: Source, runs: Callable[[], Iterator[Run | Pause]], annotate: Annotate | None = None
) -> Iterator[Part | Pause]:
    """Parts whose dates are read in the one order that the whole column allows.

    A file is searched to its end once such a date turns up. A pipe has only its rows so far.
    """
    is_open = source.options.dated and not source.options.date_order
    seen: set[tuple[str, ...]] = set()
    for run in runs():
        if isinstance(run, Pause):
            yield run
            continue
        if is_open:
            seen |= _orders([run], source)
            if seen and source.is_file:
                seen, is_open = _orders(runs(), source), False
        sure = [orders[0] for orders in seen if len(orders) == 1]
        order = sure[0] if len(sure) == 1 else None
        yield Part(source, run.size, partial(_read, source, run, order, annotate))
