"""Let the sentence decide whether a doubtful phrase is a time: "May", "2000", "a second".

Each mark in the grammar names a test here, which is given the tokens that the marked rule covers.
"""

from collections.abc import Callable

from step.times.doubts import figures, names, units
from step.times.place import Place

IS_TIME: dict[str, Callable[[Place], bool]] = figures.TESTS | names.TESTS | units.TESTS
