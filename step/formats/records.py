"""What JSON Lines and CSV share: a record of named fields, one of which holds the text."""

import re
from typing import Any

from step.document import Document
from step.errors import StepError
from step.formats.source import Source
from step.text.dates import parse_date

_UNDECODED = re.compile("[\udc80-\udcff]")


def check_decoded(line: str) -> None:
    if not line.isascii() and _UNDECODED.search(line):
        raise StepError("this line's encoding differs from the file's start; give an --encoding")


def _missing(name: str, record: dict[str, Any], option: str) -> StepError:
    present = ", ".join(map(repr, list(record)[:12])) or "nothing"
    return StepError(f"no field {name!r} among {present}; name the right one with {option}")


def to_document(record: dict[str, Any], source: Source, line: int) -> Document:
    """Take the text, id and date from a record, and keep its other fields."""
    options = source.options
    text_field, date_field = options.text_field or "text", options.date_field
    if text_field not in record:
        raise _missing(text_field, record, "--text-field")
    if options.id_field and options.id_field not in record:
        raise _missing(options.id_field, record, "--id-field")
    if date_field and date_field not in record:
        raise _missing(date_field, record, "--date-field")
    text, name = record[text_field], record.get(options.id_field or "id")
    if not isinstance(text, str):
        raise StepError(f"the field {text_field!r} holds {text!r:.40}, not text; mend the record")
    date = parse_date(record[date_field]) if date_field and record[date_field] else None
    del record[text_field]
    record.pop(options.id_field or "id", None)
    name = f"{source.id}:{line}" if name is None else name
    return Document(text, id=name, date=date, fields=record or None)
