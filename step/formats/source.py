"""One input, a file or standard input, as text: whole, or a line at a time."""

import codecs
import gzip
import io
import math
import os
import re
import select
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

import charset_normalizer

from step.document import MAX_DOCUMENT_SIZE, Document
from step.errors import StepError, UsageError

_BLOCK = 1 << 20
_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252"]
_SURELY_UTF_8 = re.compile(rb"\xe2\x80[\x90-\xa6]|\xc3[\xa0-\xbf]")
_NOT_DECODABLE = (
    "this is not text wholly in UTF-8, Windows-1252 or UTF-16 with a byte-order mark; "
    "if it is text, give its --encoding"
)
_NOT_TEXT = {
    "a PDF": (b"%PDF-",),
    "a Word or other Office file, or a zip archive": (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"),
    "a Word (RTF) file": (b"{\\rtf",),
    "an image": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"),
    "compressed, but not named .gz": (b"\x1f\x8b",),
}


class Pause(Enum):
    """A pipe has nothing more for now, so what was read so far should be answered."""

    PAUSE = 0


Item = Document | StepError | Pause
"""What readers yield. An error stands for one bad record, and reading goes on after it."""


@dataclass(frozen=True)
class ReadOptions:
    """`annotated` asks for the labels in the input too, as for a corpus."""

    format: str | None = None
    encoding: str | None = None
    text_field: str | None = None
    id_field: str | None = None
    date_field: str | None = None
    annotated: bool = False

    def __post_init__(self) -> None:
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError:
            raise UsageError(f"unknown encoding {self.encoding!r}; try utf-8 or cp1252") from None


def _detect(data: bytes) -> str | None:
    """The first of `_ENCODINGS` that fits. The library's own ranking can garble short UTF-8."""
    # Damaged UTF-8 fits Windows-1252 too, but should be reported, not garbled.
    allowed = _ENCODINGS[:-1] if _SURELY_UTF_8.search(data, 0, _BLOCK) else _ENCODINGS
    fits = charset_normalizer.from_bytes(
        data, threshold=math.inf, cp_isolation=allowed, preemptive_behaviour=False
    )
    names = (name for match in fits for name in match.could_be_from_charset)
    return min(names, key=_ENCODINGS.index, default=None)


@dataclass(frozen=True)
class Source:
    """`path` is None for standard input. `id` is the name that its documents go by."""

    path: Path | None
    id: str
    options: ReadOptions = ReadOptions()

    @property
    def name(self) -> str:
        return self.id if self.path is None else str(self.path)

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.id.lower().removesuffix(".gz"))[1]

    def problem(self, reason: str, line: int | None = None) -> StepError:
        return StepError(f"{self.name}{'' if line is None else f':{line}'}: {reason}")

    def too_large(self, line: int | None = None) -> StepError:
        limit = f"{MAX_DOCUMENT_SIZE >> 20} MiB"
        return self.problem(f"a document may hold {limit} at most, unpacked; split this one", line)

    @contextmanager
    def _open(self) -> Iterator[io.BufferedReader]:
        try:
            with ExitStack() as opened:
                if self.path is None:
                    stream = sys.stdin.buffer
                else:
                    opener = gzip.open if self.path.suffix.lower() == ".gz" else open
                    stream = opened.enter_context(opener(self.path, "rb"))
                yield stream  # type: ignore[misc]
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise self.problem("this gzip file is cut off or damaged; make it again") from None
        except OSError as error:
            raise self.problem(f"{error.strerror or error}; check the path") from None

    def _refuse_binary(self, data: bytes) -> None:
        for kind, signatures in _NOT_TEXT.items():
            if data.startswith(signatures):
                raise self.problem(f"this is {kind}, not text; save or extract it as plain text")

    def _checked(self, text: str) -> str:
        """The start of the text, less any byte-order mark."""
        if text.count("\0", 0, 1000) > 1 + len(text[:1000]) // 20:
            raise self.problem(_NOT_DECODABLE)
        return text.removeprefix("\ufeff")

    def opening(self) -> str:
        """The first ASCII characters of standard input, which are left there to be read."""
        with self._open() as stream:
            return stream.peek(4096).decode("ascii", "ignore").replace("\0", "").lstrip()

    def text(self) -> str:
        """The whole input, with its line ends untouched."""
        with self._open() as stream:
            data = stream.read(_BLOCK)
            self._refuse_binary(data)
            if len(data) == _BLOCK:
                data += stream.read(MAX_DOCUMENT_SIZE)
        if len(data) > MAX_DOCUMENT_SIZE:
            raise self.too_large()
        if not (encoding := self.options.encoding or _detect(data)):
            raise self.problem(_NOT_DECODABLE)
        try:
            return self._checked(data.decode(encoding))
        except UnicodeError:
            raise self.problem(f"this is not {encoding} text; give its true --encoding") from None

    def _blocks(self) -> Iterator[str | Pause]:
        """The text as it arrives. Its start decides the encoding; bad bytes become U+DC80 on."""
        with self._open() as stream:
            is_live = self.path is None or not self.path.is_file()
            data = stream.read1(_BLOCK) if is_live else stream.read(_BLOCK)
            self._refuse_binary(data)
            # Whole lines make a fair sample; UTF-16's line feed may have a second byte.
            cut = data.rfind(b"\n") + 1
            sample = data[: cut + (data[cut : cut + 1] == b"\0")] if cut else data
            sample = data if len(data) < _BLOCK and not is_live else sample
            encoding = self.options.encoding or _detect(sample) or "utf_8"
            decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")
            try:
                yield self._checked(decoder.decode(data))
                while data:
                    if is_live and (os.name == "nt" or not select.select([stream], [], [], 0)[0]):
                        yield Pause.PAUSE
                    data = stream.read1(_BLOCK)
                    yield decoder.decode(data, final=not data)
            except UnicodeError:
                raise self.problem(f"not all of this is {encoding}; give its --encoding") from None

    def lines(self) -> Iterator[str | Pause]:
        """Each line with its line end, in bounded memory."""
        unfinished: list[str] = []
        size = count = 0
        for block in self._blocks():
            if isinstance(block, Pause):
                yield block
                continue
            unfinished.append(block)
            size += len(block)
            if "\n" in block or "\r" in block:
                lines = io.StringIO("".join(unfinished), newline="").readlines()
                # A carriage return at the end of a block may be half of a line end.
                unfinished = [] if lines[-1].endswith("\n") else [lines.pop()]
                size, count = sum(map(len, unfinished)), count + len(lines)
                yield from lines
            elif size > MAX_DOCUMENT_SIZE:
                raise self.too_large(count + 1)
        yield from io.StringIO("".join(unfinished), newline="")
