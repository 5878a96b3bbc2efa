"""An array that grows at its end in amortised constant time."""

import numpy as np

_LEAST_ROOM = 80_000


class GrowingArray:
    def __init__(self) -> None:
        self._store: np.ndarray = np.empty(0)
        self.array = self._store

    def __len__(self) -> int:
        return len(self.array)

    def extend(self, rows: np.ndarray) -> None:
        used, needed = len(self), len(self) + len(rows)
        if not used:
            self._store = rows
        else:
            if needed > len(self._store):
                # Room that is never written to costs nothing, and spares copying.
                store = np.empty((max(2 * needed, _LEAST_ROOM), *rows.shape[1:]), rows.dtype)
                store[:used] = self.array
                self._store = store
            self._store[used:needed] = rows
        self.array = self._store[:needed]
