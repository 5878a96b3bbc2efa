"""CoNLL columns, a token a line, and CoNLL-U. The caller's tokens and sentences are kept."""

import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice, pairwise

from step.document import SPAN_LABEL, Document, Event
from step.errors import StepError
from step.formats.dating import date_of
from step.formats.parts import Item, Part
from step.formats.source import Block, Pause, Source, decode
from step.formats.writer import Writer
from step.text import bio
from step.text.tokenizer import TOKENIZER

# A token that is read costs far more memory than its characters do.
MAX_LINES = 4_000_000

_NEW_DOCUMENT = re.compile(
    rb"[-#](?<![^\r\n].)(?:DOCSTART-| ?newdoc\b(?:[ \t]+id[ \t]*=([^\r\n]*))?)"
)
_LABEL = re.compile(r"O|([BIESLU])(?:[-_](.+))?")
_BEGINS_SPAN = re.compile(rb"B-(?<=[\t ]B-)\S{1,99}+[\r\n]")
_WORD_NUMBER = re.compile(r"\d+([-.]\d+)?")
_SAMPLE = 30

_Label = tuple[str, str] | None


def _columns(line: str) -> list[str]:
    return line.split("\t") if "\t" in line else line.split()


def _is_numbered(sample: list[str]) -> bool:
    """Whether the first column counts each sentence's words, as CoNLL-U's does."""
    rows = list(map(_columns, sample))
    numbered = [row for row in rows if len(row) > 1 and _WORD_NUMBER.fullmatch(row[0])]
    # In "1<tab>O" the number is the word.
    has_words = any(len(row) > 2 or not _LABEL.fullmatch(row[1]) for row in numbered)
    return has_words and len(numbered) > 0.8 * len(rows) and numbered[0][0][0] in "01"


def _label(columns: list[str]) -> _Label:
    label = _LABEL.fullmatch(columns[-1].strip()) if len(columns) > 1 else None
    if not label:
        raise StepError(
            f"the last column holds {columns[-1]!r:.40}; it should be O, B-CLASS or I-CLASS"
        )
    return (label[1], label[2] or SPAN_LABEL) if label[1] else None


def _tokens(block: Block, source: Source) -> tuple[list[list[str]], list[_Label]]:
    """The words of each sentence, and if they are wanted, a label for each word."""
    lines = list(map(str.strip, io.StringIO(decode(block.data), newline=None)))
    sample = list(islice((line for line in lines if line and line[0] != "#"), _SAMPLE))
    is_numbered = _is_numbered(sample)
    has_tabs = all("\t" in line for line in sample)
    sentences: list[list[str]] = [[]]
    labels, annotated = [], source.options.annotated
    if not annotated and _BEGINS_SPAN.search(block.data):
        source.warn_of_marks()
    for number, line in enumerate(lines, block.line):
        if not line:
            if sentences[-1]:
                sentences.append([])
            continue
        if line[0] == "#" and (is_numbered or source.suffix == ".conllu"):
            continue
        if line[0] == "#" and "\t" not in line and (has_tabs or re.search("=|^# ?new", line)):
            continue
        columns = _columns(line)
        try:
            if is_numbered:
                if len(columns) < 2 or not (place := _WORD_NUMBER.fullmatch(columns.pop(0))):
                    raise StepError("this line lacks the word number that the others begin with")
                if place[1]:
                    continue
            if annotated:
                labels.append(_label(columns))
        except StepError as error:
            raise source.problem(str(error), number) from None
        sentences[-1].append(columns[0].strip())
    return [words for words in sentences if words], labels


def _document(sentences: list[list[str]], labels: Iterator[_Label]) -> Document:
    document = Document.from_tokens(sentences)
    for sentence in document.tokens or []:
        spans: list[tuple[int, int, str]] = []
        unfinished = None
        for (start, end), label in zip(sentence, labels, strict=False):
            if label:
                goes_on = label[0] in "IEL" and unfinished == label[1]
                spans.append((spans.pop()[0] if goes_on else start, end, label[1]))
            unfinished = label[1] if label and label[0] in "BI" else None
        document.events += [Event(a, b, document.text[a:b], kind) for a, b, kind in spans]
    return document


def _read(drafts: list[tuple[str, Block]], source: Source) -> Iterator[Item]:
    for name, block in drafts:
        try:
            if block.line_count > MAX_LINES:
                reason = f"a document may have {MAX_LINES:,} lines at most; add `# newdoc` lines"
                raise source.problem(reason, block.line)
            sentences, labels = _tokens(block, source)
        except StepError as error:
            yield error
            continue
        document = _document(sentences, iter(labels))
        document.id, document.date = name, date_of(source)
        yield document


def _drafts(source: Source) -> Iterator[list[tuple[str, Block]] | Pause]:
    """The lines of each document that has a word or a name, with that name or with its number."""
    count = 0
    for block in source.blocks(_NEW_DOCUMENT):
        if isinstance(block, Pause):
            yield block
            continue
        drafts = []
        for marker, own in block.records(_NEW_DOCUMENT):
            name = decode(marker[1] or b"").strip() if marker else ""
            if marker:
                own = Block(own.line, re.sub(rb"\A[^\r\n]*", b"", own.data))
            if name or re.search(rb"(?<![^\r\n])[ \t]*(?:[^#\s]|#[^\r\n]*\t)", own.data):
                count += 1
                is_alone = count == 1 and block.is_last
                drafts.append((name or (source.id if is_alone else f"{source.id}:{count}"), own))
        yield drafts


def cut(source: Source) -> Iterator[Part | Pause]:
    for drafts in _drafts(source):
        if isinstance(drafts, Pause):
            yield drafts
        else:
            size = sum(len(block.data) for _, block in drafts)
            yield Part(source, size, partial(_read, drafts, source))


class ConllWriter(Writer):
    def render_batch(self, batch: list[Document]) -> list[list[str]]:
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
        return parts
