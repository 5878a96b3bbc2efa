"""CoNLL columns, a token a line, and CoNLL-U. The caller's tokens and sentences are kept."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise

from step.document import MAX_DOCUMENT_SIZE, SPAN_LABEL, Document, Event
from step.errors import StepError
from step.formats import records
from step.formats.format import Format
from step.formats.source import Item, Pause, Source
from step.formats.writer import Writer
from step.text import bio
from step.text.tokenizer import TOKENIZER

_NEW_DOCUMENT = re.compile(r"-DOCSTART-|# ?newdoc\b(?:\s+id\s*=\s*(.*))?")
_COMMENT = re.compile(r"#[^\t]*=[^\t]*$|# ?newpar")
_LABEL = re.compile(r"O|([BIESLU])(?:[-_](.+))?")
_WORD_NUMBER = re.compile(r"\d+([-.]\d+)?")
_CONLLU_COLUMNS = 10


@dataclass
class _Draft:
    """A document that is being read. `labels` has a (part, class) or None for each word."""

    id: str | None = None
    sentences: list[list[str]] = field(default_factory=lambda: [[]])
    labels: list[tuple[str, str] | None] = field(default_factory=list)
    size: int = 0

    def add(self, line: str, annotated: bool) -> None:
        records.check_decoded(line)
        columns = line.split("\t") if "\t" in line else line.split()
        if len(columns) >= _CONLLU_COLUMNS and (number := _WORD_NUMBER.fullmatch(columns[0])):
            if number[1]:
                return
            del columns[0]
        if annotated:
            label = _LABEL.fullmatch(columns[-1].strip()) if len(columns) > 1 else None
            if not label:
                raise StepError(
                    f"the last column holds {columns[-1]!r:.40}; it should be O, B-CLASS or I-CLASS"
                )
            self.labels.append((label[1], label[2] or SPAN_LABEL) if label[1] else None)
        self.sentences[-1].append(columns[0].strip())
        self.size += len(columns[0]) + 1

    def finish(self, name: str) -> Document:
        document = Document.from_tokens([words for words in self.sentences if words])
        document.id = self.id or name
        labels = iter(self.labels)
        for sentence in document.tokens or []:
            unfinished = None
            for (start, end), label in zip(sentence, labels, strict=False):
                if label:
                    part, kind = label
                    if part in "IEL" and unfinished == kind:
                        start = document.events.pop().start
                    document.events.append(Event(start, end, document.text[start:end], kind))
                unfinished = label[1] if label and label[0] in "BI" else None
        return document


def read(source: Source) -> Iterator[Item]:
    draft, count, number = _Draft(), 0, 0
    for raw in source.lines():
        if isinstance(raw, Pause):
            yield raw
            continue
        line, number = raw.strip(), number + 1
        if not line:
            if draft.sentences[-1]:
                draft.sentences.append([])
        elif line[0] in "#-" and (marker := _NEW_DOCUMENT.match(line)):
            if draft.size or draft.id:
                count += 1
                yield draft.finish(f"{source.id}:{count}")
            draft = _Draft(marker[1])
        elif line[0] != "#" or not (source.suffix == ".conllu" or _COMMENT.match(line)):
            try:
                draft.add(line, source.options.annotated)
            except StepError as error:
                yield source.problem(str(error), number)
            if draft.size > MAX_DOCUMENT_SIZE:
                raise source.too_large(number)
    yield draft.finish(f"{source.id}:{count + 1}" if count else source.id)


class ConllWriter(Writer):
    def render_batch(self, batch: list[Document]) -> list[str]:
        scheme = bio.Scheme({event.label for document in batch for event in document.events})
        endings = ["\t" + " ".join(name.split()) + "\n" for name in scheme.names]
        parts = [
            [f"# newdoc id = {' '.join(str(document.id).split())}\n" if self.many else ""]
            for document in batch
        ]
        for tokens in TOKENIZER.passages(batch):
            labels = scheme.encode(tokens, [document.events for document in batch])
            tails = list(map(endings.__getitem__, labels.tolist()))
            for stop in tokens.sentences[1:].tolist():
                tails[stop - 1] += "\n"
            places = list(map(slice, tokens.starts.tolist(), tokens.ends.tolist()))
            bounds = pairwise(tokens.documents.tolist())
            for document, own, (first, stop) in zip(batch, parts, bounds, strict=True):
                words = list(map(document.text.__getitem__, places[first:stop]))
                if not "".join(words).isprintable():
                    words = ["".join(word.split()) for word in words]
                own.append("".join(chain.from_iterable(zip(words, tails[first:stop], strict=True))))
        return list(map("".join, parts))


FORMAT = Format(
    name="conll",
    endings=(".conll", ".bio", ".iob"),
    read=read,
    writer=ConllWriter,
    read_endings=(".conllu",),
    corpus_endings=(".tsv",),
    is_corpus=True,
    holds_many=True,
)
