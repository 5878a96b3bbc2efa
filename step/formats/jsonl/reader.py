"""Read JSON Lines, or a file that is one JSON array or a run of objects over many lines."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any

from step.errors import StepError
from step.formats import records
from step.formats.jsonl import labelling_tools, marks
from step.formats.parts import Part
from step.formats.records import Placed, Run
from step.formats.source import BYTE_ORDER_MARK, Block, Pause, Source, decode

_OPENS_WHOLE = re.compile(rb"\s*(\[\s*(\{|\]|\Z)|\{[ \t]*[\r\n])")
_SPACE = re.compile(r"\s*")
_RECORDS_IN_A_RUN = 200


def _broken(error: Exception) -> str:
    return f"broken JSON ({getattr(error, 'msg', 'too deep or too long')})"


def _placed(place: int, value: Any, source: Source) -> Iterator[Placed]:
    try:
        if not isinstance(value, dict):
            raise StepError('this is not a JSON object; write one {"text": ...} a line')
        if (record := labelling_tools.as_record(value, source)) is not None:
            yield place, record
    except StepError as error:
        yield place, error


def _lines(block: Block, source: Source) -> Iterator[Placed]:
    for number, line in enumerate(block.data.splitlines(), block.line):
        if text := decode(line).lstrip(BYTE_ORDER_MARK).strip():
            try:
                yield from _placed(number, json.loads(text), source)
            except (ValueError, RecursionError) as error:
                yield number, StepError(f"{_broken(error)}; write one whole object a line")


def _values(values: list[Any], first: int, source: Source) -> Iterator[Placed]:
    for number, value in enumerate(values, first):
        yield from _placed(number, value, source)


def _whole(blocks: Iterator[Block | Pause], source: Source) -> Iterator[Run]:
    text, values = decode(source.joined(blocks)).strip(), []
    decoder, at = json.JSONDecoder(), 0
    try:
        while at < len(text):
            value, at = decoder.raw_decode(text, at)
            values += value if isinstance(value, list) else [value]
            at += len(next(_SPACE.finditer(text, at))[0])
    except (ValueError, RecursionError) as error:
        raise source.problem(f"{_broken(error)}; mend it", getattr(error, "lineno", None)) from None
    for first in range(0, len(values), _RECORDS_IN_A_RUN):
        some = values[first : first + _RECORDS_IN_A_RUN]
        size = len(text) * len(some) // len(values)
        yield Run(size, partial(_values, some, first + 1, source), unit="record")


def _runs(source: Source) -> Iterator[Run | Pause]:
    blocks = source.blocks()
    for block in blocks:
        if isinstance(block, Pause):
            yield block
        elif block.line == 1 and _OPENS_WHOLE.match(block.data):
            yield from _whole(chain([block], blocks), source)
        else:
            yield Run(len(block.data), partial(_lines, block, source))


def cut(source: Source) -> Iterator[Part | Pause]:
    annotate = marks.annotate if source.options.annotated else None
    return records.cut(source, partial(_runs, source), annotate)
