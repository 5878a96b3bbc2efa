"""What Word and Excel files share: each is a zip archive, which may unpack to far more."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from step.errors import StepError
from step.formats.source import MAX_FILE_SIZE, Source

_LOCKED_OR_OLD = b"\xd0\xcf\x11\xe0"


@contextmanager
def opened(source: Source, kind: str) -> Iterator[io.BytesIO]:
    """The archive, if it is within the limit. Whatever a library then raises is its damage."""
    data = source.data()
    if data.startswith(_LOCKED_OR_OLD):
        raise source.problem(f"this is locked or in an old format; save a plain {kind} copy of it")
    try:
        with zipfile.ZipFile(file := io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.filelist) > MAX_FILE_SIZE:
                raise source.too_large(MAX_FILE_SIZE)
        file.seek(0)
        yield file
    except (StepError, MemoryError, Warning):
        raise
    except Exception as error:
        reason = f"this cannot be read as {kind} ({error!s:.80}); open it and save it again"
        raise source.problem(reason) from error
