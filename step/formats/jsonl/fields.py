"""Take values of the right kind out of JSON, and name the field that is at fault."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from step.errors import StepError

_KINDS = {int: "a whole number", float: "a number", str: "text", list: "a list", dict: "an object"}
_REQUIRED = object()


class Fields(NamedTuple):
    """A JSON object or list, whose faults are named by their `path` from the record."""

    values: Any
    path: str = ""

    def name(self, key: str | int) -> str:
        return f"{self.path}[{key}]" if isinstance(key, int) else f"{self.path}.{key}".lstrip(".")

    def get(self, key: str | int, kind: type, default: Any = _REQUIRED) -> Any:
        try:
            value = self.values[key]
        except LookupError:
            value = None
        if type(value) is kind or (kind is float and type(value) is int):
            return value
        if value is None and default is not _REQUIRED:
            return default
        state = "is missing" if value is None else f"holds {value!r:.40}"
        raise StepError(f"the field {self.name(key)!r} {state}; it should be {_KINDS[kind]}")

    def within(self, key: str | int, kind: type = dict) -> "Fields":
        return Fields(self.get(key, kind), self.name(key))

    def each(self, key: str, kind: type = dict) -> Iterator["Fields"]:
        """The members of a list, of which a missing one has none."""
        listed = Fields(self.get(key, list, []), self.name(key))
        return (listed.within(place, kind) for place in range(len(listed.values)))
