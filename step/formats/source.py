"""One input, a file or standard input, as bytes or text: whole, or a block of lines at a time."""

import codecs
import gzip
import io
import os
import re
import select
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from stat import S_ISREG
from typing import NamedTuple

from step.errors import StepError, warn
from step.formats.options import ReadOptions
from step.text.tokenizer import BATCH_CHARACTERS

MAX_FILE_SIZE = 128 << 20
"""Of what must be read whole, with its markup and attachments: a file, a message or a line."""
BLOCK_SIZE = 2 * BATCH_CHARACTERS

Opener = re.Pattern[bytes]
"""Matches a line that begins a record of many lines."""

BYTE_ORDER_MARK = "\ufeff"
_WIDE = {BYTE_ORDER_MARK.encode(f"utf-{n}-{e}"): f"utf-{n}" for n in (16, 32) for e in ("le", "be")}
_NOT_TEXT = {
    "a PDF, not text; give --input-format pdf": (b"%PDF-",),
    "a Word or Excel file or a zip archive; end its name in .docx or .xlsx, or unpack it": (
        b"PK\x03\x04",
    ),
    "an older Word, Excel or Outlook file; save it as .docx, .xlsx or .eml": (b"\xd0\xcf\x11\xe0",),
    "a Word (RTF) file; save it as .docx": (b"{\\rtf",),
    "an image; run OCR on it first": (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*"),
    "compressed; end its name in .gz, or unpack it": (b"\x1f\x8b",),
}


def decode(data: bytes) -> str:
    """Whole lines as text. Each is decoded alone, so files that were joined together read right."""
    if data.isascii():
        return data.decode("ascii")
    from ftfy import guess_bytes

    return "".join([guess_bytes(line)[0] for line in data.splitlines(keepends=True)])


def _line_ends(data: bytes) -> int:
    returns = data.count(b"\r") if b"\r" in data else 0
    return data.count(b"\n") + (returns and returns - data.count(b"\r\n"))


class Block(NamedTuple):
    """Whole lines, of which the first has the number `line`."""

    line: int
    data: bytes
    is_last: bool = False

    @property
    def line_count(self) -> int:
        return _line_ends(self.data)

    def records(self, opener: Opener) -> Iterator[tuple[re.Match[bytes] | None, "Block"]]:
        """What comes before the first line that opens a record, then each with its opening."""
        line, start, opening = self.line, 0, None
        for found in [*opener.finditer(self.data), None]:
            record = Block(line, self.data[start : found and found.start()])
            yield opening, record
            line, start, opening = line + record.line_count, start + len(record.data), found


class Pause(NamedTuple):
    """A pipe has nothing more for now, so what was read so far should be answered."""

    stream: io.BufferedReader

    def lasts(self, seconds: float) -> bool:
        """Windows cannot tell, and there a pause is taken to last."""
        return os.name == "nt" or not select.select([self.stream], [], [], seconds)[0]


@dataclass(frozen=True)
class Source:
    """`path` is None for standard input. `id` is the name that its documents go by.

    `held` has the bytes of a pipe that was read already. The path is a string, as making a `Path`
    and sending it to a worker would cost a small file more than its reading.
    """

    path: str | None
    id: str
    options: ReadOptions = field(default=ReadOptions(), compare=False)
    held: bytes | None = field(default=None, compare=False, repr=False)

    @property
    def name(self) -> str:
        return self.id if self.path is None else self.path

    @cached_property
    def suffix(self) -> str:
        return os.path.splitext(self.id.lower().removesuffix(".gz"))[1]

    @cached_property
    def size(self) -> int | None:
        """In bytes, of a regular file."""
        with suppress(OSError, ValueError):
            if self.path is not None and S_ISREG((status := os.stat(self.path)).st_mode):
                return status.st_size
        return None

    @property
    def is_file(self) -> bool:
        """Unlike a pipe, it can be read twice, and by any process."""
        return self.size is not None

    @property
    def is_compressed(self) -> bool:
        return self.name[-3:].lower() == ".gz"

    def problem(self, reason: str, line: int | str | None = None) -> StepError:
        return StepError(f"{self.name}{'' if line is None else f':{line}'}: {reason}")

    def too_large(self, limit: int, line: int | None = None) -> StepError:
        reason = f"a document may hold {limit >> 20} MiB at most, unpacked; split this one"
        return self.problem(reason, line)

    def warn_of_marks(self) -> None:
        """For a reader to call when it passes over an input's labels."""
        if self.options.warns_of_marks:
            warn("the input already marks events; they are found anew, unless --keep-events")

    @contextmanager
    def open(self) -> Iterator[io.BufferedReader]:
        try:
            with ExitStack() as opened:
                stream: object = sys.stdin and sys.stdin.buffer
                if self.held is not None:
                    stream = io.BytesIO(self.held)
                elif self.path is not None:
                    opener = gzip.open if self.is_compressed else open
                    stream = opened.enter_context(opener(self.path, "rb"))
                yield stream  # type: ignore[misc]
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise self.problem("this gzip file is cut off or damaged; make it again") from None
        except OSError as error:
            raise self.problem(f"{error.strerror or error}; check the path") from None

    @cached_property
    def opening(self) -> str:
        """The first ASCII characters, where they can be seen and still be left to be read."""
        if self.path is None or self.is_file:
            with suppress(StepError), self.open() as stream:
                return stream.peek(4096)[:4096].decode("ascii", "ignore").replace("\0", "").lstrip()
        return ""

    def _chunks(self) -> Iterator[bytes | Pause]:
        with self.open() as stream:
            is_live, pause = not self.is_file and self.held is None, Pause(stream)
            while data := stream.read1(BLOCK_SIZE) if is_live else stream.read(BLOCK_SIZE):
                yield data
                if is_live and pause.lasts(0):
                    yield pause

    def joined(self, pieces: Iterable[bytes | Block | Pause], limit: int | None = None) -> bytes:
        """The rest of the input. `limit` is in bytes, and is by default that of a file."""
        found, room = [], (limit := limit or MAX_FILE_SIZE)
        for piece in pieces:
            if not isinstance(piece, Pause):
                found.append(piece if isinstance(piece, bytes) else piece.data)
                if (room := room - len(found[-1])) < 0:
                    raise self.too_large(limit)
        return b"".join(found)

    def data(self) -> bytes:
        """The whole input, unpacked."""
        return self.joined(self._chunks())

    def in_memory(self) -> "Source":
        """A pipe, read to its end. It keeps its `opening`, and so its format."""
        opening, source = self.opening, replace(self, held=self.data())
        vars(source)["opening"] = opening
        return source

    def _refuse_binary(self, start: bytes) -> None:
        for reason, signatures in _NOT_TEXT.items():
            if start.startswith(signatures):
                raise self.problem(f"this is {reason}")
        if start.count(0, 0, 1000) > 1 + len(start[:1000]) // 20:
            raise self.problem("this is not text; if it is, give its --encoding")

    def _text_chunks(self, keeps_mark: bool = False) -> Iterator[bytes | Pause]:
        """Bytes for `decode`. An encoding that is named, or marked, is turned into UTF-8."""
        chunks = self._chunks()
        start = next(chunks, b"")
        assert isinstance(start, bytes)
        encoding = self.options.encoding or _WIDE.get(start[:4]) or _WIDE.get(start[:2])
        decoder = codecs.getincrementaldecoder(encoding)() if encoding else None

        def recoded(data: bytes) -> bytes:
            return decoder.decode(data, not data).encode() if decoder else data

        try:
            self._refuse_binary(start := recoded(start))
            yield start.removeprefix(b"" if keeps_mark else codecs.BOM_UTF8)
            yield from (each if isinstance(each, Pause) else recoded(each) for each in chunks)
            yield recoded(b"")
        except UnicodeError:
            raise self.problem(f"this is not {encoding} text; give its true --encoding") from None

    def text(self, limit: int | None = None, keeps_mark: bool = False) -> str:
        """The whole input, with its line ends untouched."""
        return decode(self.joined(self._text_chunks(keeps_mark), limit))

    def blocks(self, opener: Opener | None = None) -> Iterator[Block | Pause]:
        """The input as it arrives, in bounded memory. With an `opener`, in whole records."""
        waiting, line, searched = bytearray(), 1, 0
        for chunk in self._text_chunks():
            if isinstance(chunk, Pause):
                yield chunk
                continue
            fresh = max(len(waiting) - 1, 0)
            waiting += chunk
            # A carriage return at the very end may be half of a line end.
            end = max(waiting.rfind(b"\n", fresh), waiting.rfind(b"\r", fresh, -1)) + 1
            if end and opener:
                starts = [found.start() for found in opener.finditer(waiting, searched, end)]
                searched, end = end - max(starts, default=0), max(starts, default=0)
            if end:
                yield (block := Block(line, bytes(waiting[:end])))
                line += block.line_count
                del waiting[:end]
            elif len(waiting) > MAX_FILE_SIZE:
                raise self.too_large(MAX_FILE_SIZE, line)
        if waiting:
            yield Block(line, bytes(waiting), is_last=True)
