"""The options that say which labelled documents a command reads."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import click

from step.cli import options
from step.document import Document
from step.errors import UsageError
from step.formats.corpus import as_marked, prepared
from step.formats.inputs import find_sources
from step.formats.labels import check_labels, labels_of
from step.formats.options import ReadOptions
from step.jobs.destinations import InputFiles

corpus_options = options.together(
    click.option("--only", metavar="LIST", help="Use just the documents named in this file."),
    click.option("--exclude", metavar="LIST", help="Leave out the documents named in this file."),
    click.option("--labels", type=options.Several(str), metavar="A,B", help="Keep these classes."),
    click.option("--rename", type=options.Several(str), metavar="A=B,C=D", help="Rename classes."),
    options.input_format,
    options.encoding,
)


@dataclass(frozen=True)
class Corpus(options.Group):
    paths: tuple[str, ...]
    only: str | None = None
    exclude: str | None = None
    labels: tuple[str, ...] | None = None
    rename: tuple[str, ...] | None = None
    format: str | None = None
    encoding: str | None = None

    @cached_property
    def renaming(self) -> dict[str, str]:
        pairs = [[name.strip() for name in pair.split("=")] for pair in self.rename or ()]
        if not all(len(pair) == 2 and all(pair) for pair in pairs):
            raise UsageError("--rename takes OLD=NEW pairs, with commas between")
        return {pair[0]: pair[1] for pair in pairs}

    def read(self, other_labels: Collection[str] = ()) -> list[Document]:
        """`--labels` and `--rename` may also name the `other_labels` of what is to be scored."""
        named = [*(self.labels or ()), *self.renaming]
        documents = as_marked(self.paths, self.format, self.encoding)
        check_labels(named, {*labels_of(documents), *other_labels})
        return prepared(documents, self.only, self.exclude, self.labels, self.renaming)

    @cached_property
    def documents(self) -> list[Document]:
        return self.read()

    def protect(self, output: str | None, others: Iterable[str | None] = ()) -> None:
        """Refuse, before any long work, an output that is an input or a folder."""
        if output is None:
            return
        if Path(output).is_dir():
            raise UsageError(f"{output} is a folder; name a file to write")
        paths = filter(None, [*self.paths, self.only, self.exclude, *others])
        files = [s.path for path in paths for s in find_sources(path, ReadOptions()) if s.path]
        InputFiles(files).protect(Path(output))
