"""Cut the chunks of a text (its runs between white space) into tokens, and remember the cuts.

A chunk is looked up by its bytes, a batch at a time, since making a string of each and finding it
in a dictionary would take a fifth of the time of tagging. The memory is only a cache: a chunk that
is long, is not ASCII or has lost its slot is cut again, to the same effect.
"""

from collections.abc import Callable

import numpy as np

from step.text.growing_array import GrowingArray
from step.text.words import TOKEN

_IS_SOLID = bytes(not chr(code).isspace() for code in range(256))
_KEY_SIZE, _SLOT_BITS = 16, 19
_FILLER, _NOT_ASCII = 0xFF, ord("?")
# For each length, the filler in every place past it.
_FILLERS = (_FILLER * ~np.tri(_KEY_SIZE + 1, _KEY_SIZE, -1, bool)).astype(np.uint8).view(np.int64)
# Any two large odd numbers mix the halves of a key.
_MIXERS = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D


def _keys(characters: bytes, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """(chunks, 2) the first bytes of each, filled up to `_KEY_SIZE`."""
    padded = characters + bytes(_KEY_SIZE)
    windows = np.ndarray(len(characters), f"V{_KEY_SIZE}", padded, strides=1)
    keys = windows[starts].view(np.int64).reshape(-1, 2)
    return keys | _FILLERS.take(ends - starts, axis=0, mode="clip")


def _slots(keys: np.ndarray) -> np.ndarray:
    mixed = keys[:, 0] * _MIXERS[0] + keys[:, 1] * _MIXERS[1]
    return (mixed.view(np.uint64) >> 64 - _SLOT_BITS).view(np.int64)


def _is_whole(keys: np.ndarray) -> np.ndarray:
    """(keys,) whether each can stand for only one chunk."""
    spelled = keys.view(np.uint8)
    is_whole = spelled[:, -1] == _FILLER
    is_whole[np.flatnonzero(spelled == _NOT_ASCII) // _KEY_SIZE] = False
    return is_whole


class Cuts:
    """Its methods take `number`, which gives the type of each of some words."""

    def __init__(self) -> None:
        self._slots = np.zeros(1 << _SLOT_BITS, np.int32)
        self._known = GrowingArray()  # (chunks, 4): key, first piece, number of pieces
        self._pieces = GrowingArray()  # (pieces, 3): type, start and end within the chunk
        # An empty slot points at this row, whose key no chunk has.
        self._known.extend(np.array([[*_FILLERS[0], 0, 0]]))

    def __len__(self) -> int:
        """How many pieces are held."""
        return len(self._pieces)

    def split(
        self, text: str, characters: bytes, number: Callable[[list[str]], np.ndarray]
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The type, start and end of each token. `characters` is the text in ASCII, with "?"s."""
        solid = np.frombuffer(b"\0%b\0" % characters.translate(_IS_SOLID), bool)
        starts, ends = (solid[1:] != solid[:-1]).nonzero()[0].reshape(-1, 2).T.copy()
        if not len(starts):
            return starts, starts, ends
        keys = _keys(characters, starts, ends)
        rows = self._known.array.take(self._slots.take(_slots(keys)), axis=0)
        new = ((rows[:, 0] != keys[:, 0]) | (rows[:, 1] != keys[:, 1])).nonzero()[0]
        if len(new):
            places = map(slice, starts[new].tolist(), ends[new].tolist())
            rows[new] = self._learn(list(map(text.__getitem__, places)), keys[new], number)
        first, sizes = rows[:, 2], rows[:, 3].astype(np.intp)
        chunk = np.repeat(np.arange(len(starts)), sizes)
        piece = (first - sizes.cumsum() + sizes).take(chunk) + np.arange(len(chunk))
        types, begin, end = self._pieces.array.take(piece, axis=0).T
        base = starts.take(chunk)
        return types.astype(np.intp), base + begin, base + end

    def _learn(
        self, chunks: list[str], keys: np.ndarray, number: Callable[[list[str]], np.ndarray]
    ) -> np.ndarray:
        """(chunks, 4) a row of `_known` for each. One that recurs is cut once."""
        places: dict[str, int] = {}
        firsts = np.fromiter(map(places.setdefault, chunks, range(len(chunks))), np.intp)
        distinct = (firsts == np.arange(len(chunks))).nonzero()[0]
        rows = np.column_stack([keys[distinct], *self._cut(list(places), number)])
        kept = rows[_is_whole(keys[distinct])]
        self._slots[_slots(kept)] = len(self._known) + np.arange(len(kept))
        self._known.extend(kept)
        return rows[distinct.searchsorted(firsts)]

    def _cut(
        self, chunks: list[str], number: Callable[[list[str]], np.ndarray]
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each one's first piece, and how many it has. They tile it, so lengths place them."""
        words = TOKEN.findall(" ".join(chunks) + " ")
        lengths, chunk_lengths = _lengths(words), _lengths(chunks)
        ends, chunk_ends = lengths.cumsum(), chunk_lengths.cumsum()
        sizes = np.bincount(chunk_ends.searchsorted(ends))
        ends -= np.repeat(chunk_ends - chunk_lengths, sizes)
        first = len(self._pieces) + sizes.cumsum() - sizes
        self._pieces.extend(np.array([number(words), ends - lengths, ends], np.int32).T.copy())
        return first, sizes


def _lengths(strings: list[str]) -> np.ndarray:
    return np.fromiter(map(len, strings), np.intp, len(strings))
