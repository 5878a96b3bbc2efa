"""The texts that the benchmark times, and the files that hold them in each input format."""

import csv
import itertools
import json
import random
import string
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import corpora
from step import Document
from step.formats.conll import ConllWriter
from step.formats.timeml.writer import TimemlWriter
from step.text.tokenizer import batches

SENTENCE = "Shareholders approved the merger after the board said it would not sell the company."


@cache
def texts(name: str) -> list[str]:
    """Speed was tuned on `news` alone."""
    if name == "news":
        return [document.text for document in corpora.silver()]
    if name == "news x10":
        return texts("news") * 10
    if name == "messages":
        words = " ".join(texts("wikipedia") + texts("speeches") + texts("novels")).split()
        return [" ".join(words[12 * n : 12 * n + 12]) for n in range(100_000)]
    files = {"wikipedia": "wikipedia-gap", "speeches": "state-of-the-union"}
    return [document.text for document in corpora.text(files.get(name, name))]


def word_count(some: list[str]) -> int:
    return sum(len(text.split()) for text in some)


def write_jsonl(path: Path, some: Iterator[str] | list[str]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps({"id": n, "text": text}) + "\n" for n, text in enumerate(some))
    return path


def write_inputs(folder: Path, some: list[str]) -> dict[str, Path]:
    """The same texts as a file of each format."""
    paths = {name: folder / f"input.{name}" for name in ("txt", "csv", "conll", "tml")}
    paths["txt"].write_text("\n\n".join(some), "utf-8")
    paths["tml"].write_text("".join(TimemlWriter().render(Document("\n\n".join(some)))), "utf-8")
    with paths["csv"].open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(some)])
    with paths["conll"].open("w", encoding="utf-8") as file:
        for batch in batches(Document(text, id=n) for n, text in enumerate(some)):
            file.writelines(map("".join, ConllWriter(many=True).render_batch(batch)))
    return paths | {"jsonl": write_jsonl(folder / "input.jsonl", some)}


def write_folder(folder: Path, some: list[str]) -> Path:
    folder.mkdir()
    for number, text in enumerate(some):
        (folder / f"{number}.txt").write_text(text, "utf-8")
    return folder


def write_dated_news(path: Path, copies: int) -> Path:
    """Each copy is moved by 28 years, so that its entries are new ones."""
    with path.open("w", encoding="utf-8") as file:
        for copy, document in itertools.product(range(copies), corpora.silver()):
            date = str(document.date)
            date = f"{int(date[:4]) + 28 * copy}{date[4:10]}"
            file.write(json.dumps({"id": document.id, "text": document.text, "date": date}) + "\n")
    return path


def up_to(size: int, some: Iterable[str]) -> Iterator[str]:
    for text in some:
        if size <= 0:
            return
        size -= len(text)
        yield text


def repeated_news(size: int) -> Iterator[str]:
    return up_to(size, itertools.cycle(texts("news")))


def new_words(size: int) -> Iterator[str]:
    """Text in which next to no word has come before."""
    choices = random.Random(0).choices
    letters = iter(lambda: "".join(choices(string.ascii_lowercase, k=800)), None)
    return up_to(size, (" ".join(run[n : n + 8] for n in range(0, 800, 8)) for run in letters))
