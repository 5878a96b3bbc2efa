"""Regenerate docs/replication.md: both sources' tables and figures beside ours.

Takes about half an hour on two cores. Finished fits are kept in .step-cache, so it can resume.
"""

import os
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from tabulate import tabulate
from tqdm import tqdm

import corpora
import published
from step.document import RELATION_TASKS
from step.studies.ablation import Ablation, ablate
from step.studies.curve import learning_curve
from step.studies.evaluation import Evaluation, Report
from step.studies.experiment import EventExperiment
from step.studies.folds import splits_of
from step.studies.plots import plot
from step.studies.relations import RelationExperiment
from step.studies.running import Runner
from step.studies.scoring import Comparison
from step.training import Settings
from step.training.relations import RelationSettings

T = TypeVar("T")

DOCS = Path(__file__).parent.parent / "docs"
RUNNER = Runner(-1, ".step-cache", tqdm)
TASKS = ("span", "class")
KINDS = {"memorize": "Memorize", "sim-evita": "Sim-Evita", "svm": "STEP"}
SIGNIFICANT = 0.05


def table(rows: Iterable[Iterable[Any]], *headers: str) -> str:
    return tabulate(rows, headers, "github", disable_numparse=True)


def figure(value: float) -> str:
    return f"{value:.3f}".removeprefix("0")


def triple(score: dict[str, float]) -> str:
    return " / ".join(figure(score[name]) for name in ("precision", "recall", "f1"))


def image(result: Any, name: str, caption: str) -> str:
    plot(result, DOCS / "images" / f"{name}.png")
    return f"![{caption}](images/{name}.png)"


def timed(work: Callable[[], T], name: str) -> T:
    began, result = time.perf_counter(), work()
    print(f"{name}: {time.perf_counter() - began:.0f} s", flush=True)
    return result


def experiment(task: str, kind: str = "svm", **options: Any) -> EventExperiment:
    return EventExperiment(corpora.corpus("timebank-1.1"), Settings.of(kind, task, **options))


def test_names() -> list[str]:
    return [document.id for document in corpora.paper_split()[1]]


def report(task: str, kind: str) -> Report:
    own = experiment(task, kind)
    (split,) = splits_of(own.documents, 0, test_names(), 0)
    ((predicted, _),) = RUNNER.map(EventExperiment.predict, own, [(split,)], f"{kind} {task}")
    return Evaluation(Comparison([own.documents[n] for n in split.test], predicted)).report()


def main_tables() -> dict[str, str]:
    reports = {(task, kind): report(task, kind) for task in TASKS for kind in KINDS}
    parts = {}
    for task in TASKS:
        measure, groups = f"word_{task}", reports[task, "svm"]["by_word_class"]
        rows = [
            (
                name,
                published.SCORES[task][name],
                triple(own),
                "-".join(map(figure, own["interval"])),
            )
            for kind, name in KINDS.items()
            for own in [reports[task, kind][measure]]
        ]
        for group in ("verbs", "nouns"):
            name = f"STEP on {group}"
            share = f"{name} ({groups[group]['share']:.0%} of our event words)"
            rows.append((share, published.SCORES[task][name], triple(groups[group][measure]), ""))
        parts[task] = table(rows, "Model", "Paper P / R / F", "Ours P / R / F", "Our F, 95%")
    labels = reports["class", "svm"]["by_label"]
    labels |= {part: reports["span", "svm"]["by_label"][part] for part in "BI"}
    by_label = [
        (name, f"{own['share']:.0%}", published.BY_LABEL.get(name, ""), figure(own["f1"]))
        for name, own in labels.items()
        if own["share"]
    ]
    return parts | {"labels": table(by_label, "Label", "Share", "Paper F", "Our F")}


def least_first(task: str) -> str:
    work = experiment(task), "least-first"
    result = timed(lambda: ablate(*work, test=test_names(), runner=RUNNER), f"{task} ablation")
    pairs = zip(published.ABLATION[task], result.successive, strict=True)
    rows = [(*theirs, ours.feature, figure(ours.before)) for theirs, ours in pairs]
    picture = image(result, f"ablation-{task}", f"Ablation of the {task} task")
    return f"{table(rows, 'Paper drops', 'F before', 'We drop', 'F before')}\n\n{picture}"


def _points(change: float, p: float | None) -> str:
    return f"{100 * change:+.1f} (p = {p:.2f})" + " *" * (p is not None and p < SIGNIFICANT)


def significance() -> str:
    """On the training documents, so that these tests owe nothing to the paper's test set."""
    train, results = corpora.paper_split()[0], []
    for task in TASKS:
        own = EventExperiment(train, Settings.of(task=task, degree=1))
        results.append({r.feature: r for r in ablate(own, runner=RUNNER).individual})
    rows = [
        (name, *(_points(result[name].change, result[name].p) for result in results))
        for name in results[0]
    ]
    return table(rows, "Set dropped", "Span, points of F", "Class, points of F")


def curve() -> str:
    result = learning_curve(experiment("span"), test=test_names(), runner=RUNNER)
    rows = [(f"{p.share:.0%}", figure(p.accuracy), figure(p.f1)) for p in result.points]
    rows.append(("always O", figure(result.always_o), figure(0)))
    picture = image(result, "curve", "Word accuracy against the share of training documents")
    return f"{table(rows, 'Training documents', 'Word accuracy', 'F')}\n\n{picture}"


def relation_ranking(task: str) -> str:
    own = RelationExperiment(corpora.corpus("tempeval1/train"), RelationSettings.of(task))
    result: Ablation = ablate(own, "best-first", steps=5, runner=RUNNER)
    columns = zip(*published.RELATIONS[task], result.individual, result.successive, strict=False)
    rows = [
        (
            alone,
            f"{one.feature} {_points(one.change, one.p)}",
            in_turn,
            f"{two.feature} {100 * two.cumulative:+.1f}",
        )
        for alone, in_turn, one, two in columns
    ]
    headers = "Source, alone", "Ours, alone", "Source, cumulative", "Ours, cumulative"
    return f"{table(rows, *headers)}\n\n{image(result, task, f'Ablation of {task}')}"


def main() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    parts = main_tables() | {f"ablation_{task}": least_first(task) for task in TASKS}
    parts |= {"significance": significance(), "curve": curve()}
    parts |= {task.replace("-", "_"): relation_ranking(task) for task in RELATION_TASKS}
    template = Path(__file__).with_name("replication.md").read_text("utf-8")
    (DOCS / "replication.md").write_text(template.format(**parts), "utf-8")


if __name__ == "__main__":
    main()
