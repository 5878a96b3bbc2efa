"""Write the benchmark's texts as the documents that people have: pages, mail, Word, PDF, Excel."""

import textwrap
from collections.abc import Callable
from email.message import EmailMessage
from html import escape
from pathlib import Path

import docx
import openpyxl
from reportlab.pdfgen.canvas import Canvas

_TEXTS_A_FILE, _LINES_A_PAGE = 10, 50


def _page(path: Path, paragraphs: list[str]) -> None:
    body = "".join(f"<p>{escape(each)}</p>" for each in paragraphs)
    path.write_text(f"<!DOCTYPE html><meta charset=utf-8><article>{body}</article>", "utf-8")


def _markdown(path: Path, paragraphs: list[str]) -> None:
    path.write_text("\n\n".join(paragraphs), "utf-8")


def _mail(path: Path, paragraphs: list[str]) -> None:
    message = EmailMessage()
    message["Date"] = "Sat, 1 Jan 2000 12:00:00 +0000"
    message.set_content("\n\n".join(paragraphs))
    path.write_bytes(bytes(message))


def _word(path: Path, paragraphs: list[str]) -> None:
    document = docx.Document()
    for each in paragraphs:
        document.add_paragraph(each)
    document.save(str(path))


def _pdf(path: Path, paragraphs: list[str]) -> None:
    lines = [line for each in paragraphs for line in [*textwrap.wrap(each, 85), ""]]
    canvas = Canvas(str(path))
    for first in range(0, len(lines), _LINES_A_PAGE):
        text = canvas.beginText(50, 790)
        text.textLines(lines[first : first + _LINES_A_PAGE])
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()


def _excel(path: Path, paragraphs: list[str]) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for each in ["text", *paragraphs]:
        sheet.append([each])
    book.save(path)


_WRITERS: dict[str, Callable[[Path, list[str]], None]] = {
    "html": _page,
    "md": _markdown,
    "eml": _mail,
    "docx": _word,
    "pdf": _pdf,
    "xlsx": _excel,
}


def write_folders(parent: Path, texts: list[str]) -> dict[str, Path]:
    """A folder for each ending."""
    for ending, write in _WRITERS.items():
        (parent / ending).mkdir()
        for first in range(0, len(texts), _TEXTS_A_FILE):
            parts = "\n\n".join(texts[first : first + _TEXTS_A_FILE]).split("\n\n")
            paragraphs = [" ".join(part.split()) for part in parts if part.strip()]
            write(parent / ending / f"{first}.{ending}", paragraphs)
    return {ending: parent / ending for ending in _WRITERS}
