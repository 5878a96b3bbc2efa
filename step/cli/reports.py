"""Lay out the results of `step evaluate` as tables."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from step.cli.tables import table
from step.studies.evaluation import Report

_SHORT = {"precision": "P", "recall": "R", "f1": "F1"}


def _figures(score: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    return {prefix + short: score[name] for name, short in _SHORT.items()}


def _interval(score: dict[str, Any]) -> str:
    return "{:.3f}-{:.3f}".format(*score["interval"])


def measures(report: Report, has_classes: bool) -> list[str]:
    scored = (name for name, value in report.items() if isinstance(value, dict) and "f1" in value)
    return [
        name
        for name in scored
        if "interval" in report[name] and (has_classes or "class" not in name)
    ]


def score_rows(report: Report, has_classes: bool) -> list[dict[str, Any]]:
    return [
        {"measure": name}
        | _figures(score)
        | {"95% interval": _interval(score), "gold": score["gold"]}
        for name in measures(report, has_classes)
        for score in [report[name]]
    ]


def _confusion(report: Report) -> str:
    rows = report["confusion"].items()
    return table([{"gold \\ predicted": gold} | counts for gold, counts in rows])


def event_tables(report: Report, has_classes: bool, breakdown: bool) -> Iterator[str]:
    yield table(score_rows(report, has_classes))
    if breakdown:
        groups = report["by_word_class"] | report.get("by_familiarity", {})
        yield table(
            [
                {"words": name, "share": group["share"]}
                | _figures(group["word_span"], "span ")
                | (_figures(group["word_class"], "class ") if has_classes else {})
                for name, group in groups.items()
            ]
        )
        labels = [(n, own) for n, own in report["by_label"].items() if has_classes or "-" not in n]
        yield table(
            [{"label": name, "share": own["share"]} | _figures(own) for name, own in labels]
        )
        if has_classes:
            yield _confusion(report)
    if errors := report.get("errors"):
        yield table(
            [
                {name: e[name] for name in ("document", "gold", "predicted", "context")}
                for e in errors
            ]
        )


def side_by_side(reports: dict[str, Report], has_classes: bool) -> str:
    scored = {name: measures(report, has_classes) for name, report in reports.items()}
    return table(
        [
            {"F1 (95% interval)": measure}
            | {
                name: f"{report[measure]['f1']:.3f} ({_interval(report[measure])})"
                for name, report in reports.items()
                if measure in scored[name]
            }
            for measure in dict.fromkeys(chain(*scored.values()))
        ]
    )


def relation_row(report: Report) -> dict[str, Any]:
    row = {name: report[name] for name in ("task", "links", "accuracy")}
    return row | {"95% interval": _interval(report), "majority": report["majority"]}


def relation_tables(report: Report) -> list[str]:
    return [table([relation_row(report)]), _confusion(report)]
