"""Read a Word file as it stands with its changes accepted: its body, and then its notes."""

import gc
from collections.abc import Iterator
from typing import Any

from step.document import Document
from step.formats import office
from step.formats.dating import date_of
from step.formats.source import Source

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# A text box is saved twice, and so is text that was moved.
_REPEATED_OR_DELETED = (
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
    f"{_W}moveFrom",
    f"{_W}del",
)
_UNSEEN = (f"{_W}vanish", f"{_W}strike", f"{_W}dstrike")


def _is_seen(run: Any) -> bool:
    switches = (each for style in run.iterchildren(f"{_W}rPr") for each in style.iter(*_UNSEEN))
    return all(each.get(f"{_W}val") in ("0", "false", "off") for each in switches)


def _paragraphs(root: Any) -> list[str]:
    """Those in tables and text boxes too. A box's come after the paragraph that it hangs on."""
    for element in list(root.iter(*_REPEATED_OR_DELETED)):
        element.getparent().remove(element)
    runs: dict[Any, list[str]] = {paragraph: [] for paragraph in root.iter(f"{_W}p")}
    for run in filter(_is_seen, root.iter(f"{_W}r")):
        runs[next(run.iterancestors(f"{_W}p"))].append(run.text)
    return ["".join(own).strip() for own in runs.values()]


def _text(source: Source) -> str:
    import docx
    from docx.oxml import parse_xml

    with office.opened(source, ".docx") as file:
        word = docx.Document(file)
        links = word.part.rels.values()
        notes = [r.target_part for r in links if r.reltype.endswith(("/footnotes", "/endnotes"))]
        roots = [word.element.body, *(parse_xml(part.blob) for part in notes)]
        return "\n\n".join(each for root in roots for each in _paragraphs(root) if each)


def read(source: Source) -> Iterator[Document]:
    text = _text(source)
    # The file's parts point at each other, and hold megabytes of XML that the collector cannot see.
    gc.collect(0)
    yield Document(text, id=source.id, date=date_of(source))
