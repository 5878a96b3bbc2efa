"""Draw a study's result. Needs the `plot` extra."""

from pathlib import Path
from typing import Any

from step.errors import StepError, check_choice
from step.storage.atomic import replacing
from step.studies.ablation import Ablation, Removal
from step.studies.curve import Curve
from step.studies.tuning import Tuning

_BLUE, _GREY = "#2b6cb0", "#b4bcc6"
_SIGNIFICANT = 0.05


def new_figure(path: str | Path) -> Any:
    """Fails at once, before any long work, if the plot could not be drawn."""
    check_choice("plot ending", Path(path).suffix.lower(), (".png", ".svg", ".pdf"))
    try:
        from matplotlib.figure import Figure
    except ModuleNotFoundError:
        raise StepError("plots need matplotlib; run: pip install matplotlib") from None
    return Figure(figsize=(6, 3.6), layout="constrained")


def _bars(axes: Any, removals: list[Removal], values: list[float], title: str) -> None:
    colours = [_BLUE if each.p is None or each.p < _SIGNIFICANT else _GREY for each in removals]
    axes.barh([each.feature for each in removals], [100 * v for v in values], color=colours)
    axes.axvline(0, color="black", linewidth=0.6)
    axes.invert_yaxis()
    axes.locator_params(axis="x", nbins=6)
    key = "" if removals[0].p is None else "\n(blue: this removal has p < 0.05)"
    axes.set(title=title, xlabel=f"change in points{key}")


def _ablation(figure: Any, result: Ablation) -> None:
    panels = figure.subplots(1, 1 + bool(result.successive), squeeze=False)[0]
    figure.set_size_inches(4.5 * len(panels) + 0.5, 1.4 + 0.25 * len(result.individual))
    _bars(panels[0], result.individual, [r.change for r in result.individual], "Dropped alone")
    if result.successive:
        # The loss of the very last feature would dwarf the others.
        shown = result.successive[: max(len(result.individual) - 1, 1)]
        _bars(panels[1], shown, [r.cumulative for r in shown], f"Cumulative, {result.mode}")


def _curve(figure: Any, result: Curve) -> None:
    axes = figure.subplots()
    shares = [100 * point.share for point in result.points]
    axes.plot(
        shares, [point.accuracy for point in result.points], "o-", color=_BLUE, label="tagger"
    )
    axes.axhline(result.always_o, color="grey", linestyle="--", label="always O")
    axes.set(xlabel="% of training documents", ylabel="word accuracy", xlim=(0, 102))
    axes.legend(loc="center right")


def _tuning(figure: Any, result: Tuning) -> None:
    axes, trials = figure.subplots(), result.trials[::-1]
    figure.set_size_inches(6, 1 + 0.25 * len(trials))
    names = [f"window {t.window}, degree {t.degree}, C {t.C:g}" for t in trials]
    scores, spreads = [t.score for t in trials], [t.spread for t in trials]
    axes.errorbar(scores, names, xerr=spreads, fmt="o", color=_BLUE)
    axes.set(xlabel="F: mean and standard deviation over folds")


def plot(result: Ablation | Curve | Tuning, path: str | Path) -> None:
    figure = new_figure(path)
    draw: Any = {Ablation: _ablation, Curve: _curve, Tuning: _tuning}[type(result)]
    draw(figure, result)
    with replacing(Path(path)) as file:
        figure.savefig(file, format=Path(path).suffix[1:].lower(), dpi=110)
