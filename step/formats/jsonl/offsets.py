"""Offsets as other programs count them: JavaScript in UTF-16 units, and C in bytes."""

from collections.abc import Sequence

import numpy as np

from step.text.folding import code_points

Span = tuple[int, int]

UTF_16, UTF_8 = "UTF-16 units", "UTF-8 bytes"
_WIDER_FROM = {UTF_16: (0x10000,), UTF_8: (0x80, 0x800, 0x10000)}


def converted(text: str, spans: Sequence[Span], unit: str) -> list[Span] | None:
    """In code points, spans that count `unit`. None if they cannot be counting that."""
    widths = 1 + np.searchsorted(_WIDER_FROM[unit], code_points(text), "right")
    places = np.append(0, widths.cumsum())
    if not all(0 <= offset <= places[-1] for span in spans for offset in span):
        return None
    given = np.array(spans, np.intp).reshape(-1, 2)
    found = places.searchsorted(given)
    return list(map(tuple, found.tolist())) if (places[found] == given).all() else None


def _is_whole(text: str, start: int, end: int) -> bool:
    if not 0 <= start < end <= len(text) or text[start].isspace() or text[end - 1].isspace():
        return False
    return not any(0 < at < len(text) and text[at - 1 : at + 1].isalnum() for at in (start, end))


def misses(text: str, spans: Sequence[Span], words: Sequence[str | None]) -> int:
    """How many spans do not cover their `words`, or where those are not given, whole words."""
    return sum(
        text[start:end].split() != own.split() if own else not _is_whole(text, start, end)
        for (start, end), own in zip(spans, words, strict=True)
    )


def other_unit(text: str, spans: Sequence[Span], words: Sequence[str | None]) -> str | None:
    """The unit that makes every span fit, if code points do not."""
    if not text.isascii() and misses(text, spans, words):
        for unit in _WIDER_FROM:
            if (moved := converted(text, spans, unit)) and not misses(text, moved, words):
                return unit
    return None
