"""Read a PDF's text layer as paragraphs that run on from page to page."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low
from typing import Any, NamedTuple

from step.document import MAX_DOCUMENT_SIZE, Document
from step.errors import warn
from step.formats.dating import date_of
from step.formats.source import Source

# PDFium may be used by one thread at a time.
_LOCK = threading.Lock()
# It joins two lines that a hyphen parts, and leaves this in the hyphen's place.
_BREAK = "\ufffe"
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_BROKEN_WORD = re.compile(rf"\b(\w+)(?:[{_BREAK}\x02]|[-\xad]\n)(\w+)")
_COMPOUNDING = frozenset("all anti cross half high ill long low non self short so well".split())
_PAGE_NUMBER = re.compile(r"(?i)\bpage \d+( of \d+)?|^\W*(\d+( ?(/|of) ?\d+)?|[ivx]+)\W*$")
_MARGIN = 0.12


class _Line(NamedTuple):
    """`top` and `bottom` are heights on the page, of its first character and of its last."""

    text: str
    top: float
    bottom: float
    size: float
    in_margin: bool


def _lines(page: Any) -> list[_Line]:
    from pypdfium2.raw import FPDFText_GetCharIndexFromTextIndex as character_at

    layer, lines = page.get_textpage(), []
    _, low, _, high = page.get_bbox()
    text, count = layer.get_text_range(), layer.count_chars()
    for found in _LINE.finditer(text):
        places = (character_at(layer, at) for at in (found.start(), found.end() - 1))
        first, last = (layer.get_charbox(min(max(at, 0), count - 1), loose=True) for at in places)
        in_margin = min(first[1] - low, high - first[1]) < _MARGIN * (high - low)
        lines.append(_Line(found[0], first[1], last[1], first[3] - first[1], in_margin))
    return lines


def _pages(source: Source) -> list[list[_Line]]:
    import pypdfium2
    from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY, FPDF_PAGEOBJ_IMAGE

    pages, scanned, size = [], [], 0
    is_in_place = source.is_file and not source.is_compressed
    try:
        with _LOCK, pypdfium2.PdfDocument(source.path if is_in_place else source.data()) as pdf:
            for number, page in enumerate(pdf, 1):
                pages.append(lines := _lines(page))
                if (size := size + sum(len(line.text) for line in lines)) > MAX_DOCUMENT_SIZE:
                    raise source.too_large(MAX_DOCUMENT_SIZE)
                is_bare = all(line.in_margin and _may_run(line.text) for line in lines)
                if is_bare and any(page.get_objects([FPDF_PAGEOBJ_IMAGE])):
                    scanned.append(number)
                page.close()
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise source.problem("this PDF is locked; save a copy with no password") from None
        raise source.problem("this is not a PDF, or is damaged; save it again") from None
    if not size or len(scanned) == len(pages):
        raise source.problem("this PDF has no text layer, as if scanned; run OCR on it first")
    if scanned:
        warn(f"{source.name}: {len(scanned)} page(s) from {scanned[0]} on are images; run OCR")
    return pages


def _may_run(text: str) -> bool:
    return not text.endswith((".", "!", "?", ",", '"', "\u201d"))


def _running_form(line: _Line, number: int) -> str | None:
    """What a running head or foot would share with those of other pages."""
    if not (line.in_margin and _may_run(line.text)):
        return None
    own_number = "|".join(map(str, range(max(number - 20, 1), number + 1)))
    return re.sub(rf"^({own_number}) | ({own_number})(/\d+)?$", "", _PAGE_NUMBER.sub("", line.text))


def _body(pages: list[list[_Line]]) -> list[list[_Line]]:
    """Without the page numbers, heads and feet that would stand in the middle of a sentence."""
    forms = [[_running_form(line, n) for line in lines] for n, lines in enumerate(pages, 1)]
    counts = Counter(form for own in forms for form in set(own) - {None})
    running = {form for form, count in counts.items() if count >= min(max(len(pages), 2), 3)}
    return [
        [line for line, form in zip(lines, own, strict=True) if form != "" and form not in running]
        for lines, own in zip(pages, forms, strict=True)
    ]


def _paragraphs(pages: list[list[_Line]]) -> str:
    """A paragraph ends at a wider gap than is usual between lines, or where the type changes."""
    gaps = [(a.bottom - b.top) / b.size for own in pages for a, b in pairwise(own) if b.size > 0]
    usual = median_low(sorted(gap for gap in gaps if gap > 0.5)[: len(gaps) // 2 + 1] or [0])
    lines = [line for own in pages for line in own]
    pieces = [line.text for line in lines[:1]]
    for above, line in pairwise(lines):
        is_far = above.bottom - line.top > 1.25 * usual * line.size
        is_other = abs(above.size - line.size) > 0.15 * line.size
        goes_on = line.text[0].islower() and _may_run(above.text)
        pieces += "\n\n" if (is_far or is_other) and not goes_on else "\n", line.text
    return "".join(pieces)


def _rejoined(text: str) -> str:
    """Mend words broken at a line's end. The rest of the text tells which hyphens are their own."""
    whole = set(re.findall(r"\w+(?:-\w+)?", _BROKEN_WORD.sub(" ", text).lower()))

    def mend(found: re.Match[str]) -> str:
        first, second = found[1].lower(), found[2].lower()
        are_words = min(len(first), len(second)) > 3 and {first, second} <= whole
        is_compound = f"{first}-{second}" in whole or first in _COMPOUNDING or are_words
        is_name = not (found[1] + found[2]).isupper() and not found[2][0].islower()
        stays = first + second not in whole and (is_compound or is_name or first[-1].isdigit())
        return f"{found[1]}{'-' * stays}{found[2]}"

    return re.sub(f"[{_BREAK}\x02]", "-", _BROKEN_WORD.sub(mend, text))


def read(source: Source) -> Iterator[Document]:
    text = _rejoined(_paragraphs(_body(_pages(source))))
    yield Document(text, id=source.id, date=date_of(source))
