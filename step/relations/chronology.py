"""One document's events in time, which admits a link only if it contradicts nothing before it."""

from step.relations.prepositions import EARLIEST, LATEST

_SIDES = {
    "BEFORE": (-1, -1),
    "BEFORE-OR-OVERLAP": (-1, 0),
    "OVERLAP": (0, 0),
    "OVERLAP-OR-AFTER": (0, 1),
    "AFTER": (1, 1),
}
_DAY, _SIDE = range(2)


class Chronology:
    """An event is its number, and the time of writing is the number after the last.

    Each has bounds on two scales: its day, and its side of the time of writing (-1, 0 or 1).
    A link passes bounds on. Links between events form a forest, so they hold no circle.
    """

    def __init__(self, lows: list[int], highs: list[int], today: int | None) -> None:
        count = self._writing = len(lows)
        now = (EARLIEST, LATEST) if today is None else (today, today)
        self._lows = [[*lows, now[0]], [-1] * count + [0]]
        self._highs = [[*highs, now[1]], [1] * count + [0]]
        self._later: dict[int, list[int]] = {}
        self._earlier: dict[int, list[int]] = {}
        self._trees = list(range(count))
        self._is_dated = today is not None

    def _root(self, event: int) -> int:
        trees = self._trees
        while trees[event] != event:
            trees[event] = trees[trees[event]]
            event = trees[event]
        return event

    def _may_precede(self, first: int, second: int) -> bool:
        lows, highs = self._lows, self._highs
        return (
            lows[_DAY][first] <= highs[_DAY][second] and lows[_SIDE][first] <= highs[_SIDE][second]
        )

    def _precede(self, first: int, second: int) -> None:
        """The first is not after the second."""
        self._later.setdefault(first, []).append(second)
        self._earlier.setdefault(second, []).append(first)
        for lows, highs in zip(self._lows, self._highs, strict=True):
            if lows[first] > lows[second]:
                _pass_on(lows, self._later, second, lows[first], 1)
            if highs[second] < highs[first]:
                _pass_on(highs, self._earlier, first, highs[second], -1)

    def admit_to_writing(self, event: int, label: str) -> bool:
        """Link an event to the time of writing. All these come before any link between events."""
        if label not in _SIDES:
            return True
        low, high = _SIDES[label]
        lows, highs, now = self._lows[_DAY], self._highs[_DAY], self._writing
        if (high <= 0 and lows[event] > highs[now]) or (low >= 0 and highs[event] < lows[now]):
            return False
        self._lows[_SIDE][event], self._highs[_SIDE][event] = low, high
        if self._is_dated:  # The time of writing cannot move, so nothing need be passed on.
            highs[event] = min(highs[event], highs[now]) if high <= 0 else highs[event]
            lows[event] = max(lows[event], lows[now]) if low >= 0 else lows[event]
            return True
        if high <= 0:
            self._precede(event, now)
        if low >= 0:
            self._precede(now, event)
        return True

    def admit(self, source: int, target: int, label: str) -> bool:
        """Link two events. A label that says nothing of order is always admitted."""
        if label not in _SIDES:
            return True
        low, high = _SIDES[label]
        orders = [(source, target)] * (high <= 0) + [(target, source)] * (low >= 0)
        one, other = self._root(source), self._root(target)
        if one == other or not all(self._may_precede(*order) for order in orders):
            return False
        first, second = orders[0]
        if low == high != 0 and self._lows[_SIDE][first] == 0 == self._highs[_SIDE][second]:
            return False  # Neither of two things that are going on is over before the other.
        self._trees[other] = one
        for order in orders:
            self._precede(*order)
        return True


def _pass_on(bounds: list[int], links: dict[int, list[int]], to: int, bound: int, way: int) -> None:
    """Tighten a bound, upwards or downwards, and those of all that lie further that way."""
    waiting = [to]
    while waiting:
        if (bound - bounds[event := waiting.pop()]) * way > 0:
            bounds[event] = bound
            waiting += links.get(event, ())
