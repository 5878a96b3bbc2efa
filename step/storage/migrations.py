"""Bring the state in a model file of an earlier format up to the present one."""

from collections.abc import Callable
from typing import Any


def _name_the_outputs(state: dict[str, Any]) -> None:
    """In format 1 a network had one output matrix: its labels' columns, then the verb forms'."""
    if state.get("card", {}).get("kind") == "net":
        model = state["model"]
        labels = model["labels"] = model.pop("outputs")
        matrix = model["network"].pop("output")
        outputs = {"labels": matrix[:, : len(labels)], "forms": matrix[:, len(labels) :]}
        model["network"]["outputs"] = outputs


_FROM: dict[int, Callable[[dict[str, Any]], None]] = {1: _name_the_outputs}
VERSION = len(_FROM) + 1


def migrated(state: dict[str, Any]) -> dict[str, Any]:
    """`version` still says what the file has."""
    for version in range(state["version"], VERSION):
        _FROM[version](state)
    return state
