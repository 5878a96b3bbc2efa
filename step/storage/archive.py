"""The model file: a zip of one JSON document and the NumPy arrays that it refers to.

Nothing in it is code, and opening it runs none.
"""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Callable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Self, TypeVar

import numpy as np

from step.errors import StepError, UsageError
from step.storage import shipped
from step.storage.atomic import replacing
from step.storage.migrations import VERSION, migrated

FORMAT = "step-model"
MAX_BYTES = 2 << 30

State = dict[str, Any]
T = TypeVar("T")

_INDEX = "model.json"
_ARRAY = "$array"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, MemoryError)
_NONSENSE = (LookupError, TypeError, ValueError, AttributeError)


def pack(state: State) -> bytes:
    """The file's bytes. They depend on the state alone, not on the time."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:

        def add(name: str, data: bytes) -> None:
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)

        def add_array(array: np.ndarray) -> State:
            name, content = f"{len(archive.filelist)}.npy", io.BytesIO()
            np.save(content, array, allow_pickle=False)
            add(name, content.getvalue())
            return {_ARRAY: name}

        index = {"format": FORMAT, "version": VERSION, **state}
        add(_INDEX, json.dumps(index, default=add_array, separators=(",", ":")).encode())
    return buffer.getvalue()


def unpack(data: bytes, name: str, build: Callable[[State], T]) -> T:
    """Give `build` the state in a file's bytes. `name` is for messages."""
    foreign = StepError(f"{name} is not a step model; make one with `step train`")
    if not data.startswith(b"PK"):
        raise foreign
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if _INDEX not in archive.namelist():
                raise foreign
            if sum(member.file_size for member in archive.filelist) > MAX_BYTES:
                raise StepError(f"{name} unpacks to over {MAX_BYTES >> 30} GiB, a model's limit")

            def resolve(value: State) -> Any:
                if _ARRAY not in value:
                    return value
                return np.load(io.BytesIO(archive.read(value[_ARRAY])), allow_pickle=False)

            state = json.loads(archive.read(_INDEX), object_hook=resolve)
        if state.get("format") != FORMAT:
            raise foreign
        if state["version"] > VERSION:
            raise StepError(
                f"{name} has model format {state['version']}, and this release reads up to "
                f"{VERSION}; upgrade step-events"
            )
        return build(migrated(state))
    except _DAMAGE + _NONSENSE as error:
        raise StepError(f"{name} is cut off or damaged; copy or train it again") from error


def save(path: str | Path, state: State) -> None:
    with replacing(Path(path)) as file:
        file.write(pack(state))


def load(path: str | Path, build: Callable[[State], T]) -> T:
    try:
        with open(path, "rb") as file:
            data = file.read(2)
            data += file.read() if data == b"PK" else b""
    except OSError as error:
        raise StepError(f"cannot read the model {path}: {error.strerror}; check the path") from None
    return unpack(data, str(path), build)


class Stored:
    """Something that is one model file."""

    shipped_name: str | None = None

    def state(self) -> State:
        raise NotImplementedError

    @classmethod
    def from_state(cls, state: State) -> Self:
        raise NotImplementedError

    @classmethod
    def open(cls, model: str | Path) -> Self:
        """A shipped model by its name, or a file by its path."""
        if not isinstance(model, str | os.PathLike):
            raise UsageError(f"a model is a name or a path, not {type(model).__name__}")
        opened = load(shipped.locate(model), cls.from_state)
        opened.shipped_name = str(model) if model in shipped.NAMES else None
        return opened

    def save(self, path: str | Path) -> None:
        """Write one file that holds all that the model needs. A failure leaves the old file."""
        save(path, self.state())

    @cached_property
    def packed(self) -> bytes:
        """The file's bytes."""
        return pack(self.state())

    def __reduce__(self) -> tuple[Any, ...]:
        """A shipped model travels as its name, any other as its file; a worker opens it once."""
        return received, (type(self), self.shipped_name or self.packed)


@lru_cache(maxsize=4)
def received(kind: type[Stored], model: str | bytes) -> Any:
    """The model that a shipped name or a file's bytes stand for."""
    return kind.open(model) if isinstance(model, str) else unpack(model, "a model", kind.from_state)
