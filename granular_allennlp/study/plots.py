"""Draws a table's figures, and curves of the training loss."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import LogLocator

from granular_allennlp.study.outcomes import Outcome
from granular_allennlp.study.plan import LossPlot
from granular_allennlp.study.tables import Figure

_DOTS_PER_INCH = 110


def plot_table(title: str, rows: list[list[Figure]], path: Path) -> None:
    """A panel for each column, with each run and their mean.

    Published figures come from other data, so they do not share these axes.
    """
    rows = [row for row in rows if any(figure.cell.system for figure in row)]
    columns = [column for column in zip(*rows, strict=True) if column[0].column.kind != "gain"]
    canvas = Canvas(
        (1.8 + 2.3 * max(2, len(columns)), 1.3 + 0.35 * len(rows)), layout="constrained"
    )
    panels = canvas.subplots(1, max(1, len(columns)), sharey=True, squeeze=False)[0]
    for axes, column in zip(panels, columns, strict=False):
        for place, figure in enumerate(column):
            if figure.mean is None:
                _say(axes, place, figure.remark)
                continue
            axes.plot(figure.values, [place] * len(figure.values), "|", color="C0", markersize=10)
            face = "white" if figure.is_undertrained else "C0"
            axes.plot(figure.mean, place, "o", color="C0", markerfacecolor=face)
        axes.set_xlabel(column[0].column.title)
        axes.ticklabel_format(axis="x", useOffset=False)
        axes.locator_params(axis="x", nbins=4)
        axes.margins(x=0.12)
        axes.grid(color="0.9")
    panels[0].set_yticks(range(len(rows)), [row[0].row for row in rows])
    panels[0].set_ylim(len(rows) - 0.5, -0.5)
    canvas.supxlabel("Ticks are runs and dots their means; a hollow dot is undertrained.", size=8)
    _save(canvas, title, path)


def plot_losses(plot: LossPlot, outcomes: dict[str, Outcome], path: Path) -> None:
    """Each system's first run. The legend says how far batches' losses vary in later epochs."""
    canvas = Canvas((4.5 * len(plot.panels), 3.6), layout="constrained")
    panels = canvas.subplots(1, len(plot.panels), sharex=True, sharey=True, squeeze=False)[0]
    for axes, (title, system) in zip(panels, plot.panels, strict=True):
        axes.set(title=title, xlabel="epochs")
        if not outcomes[system].results:
            axes.text(0.5, 0.5, outcomes[system].shortfall, ha="center", transform=axes.transAxes)
            continue
        epochs = outcomes[system].results[0]["epochs"]
        for layer in filter(epochs[0]["losses"].__contains__, plot.layers):
            losses = [epoch["losses"][layer] for epoch in epochs]
            times = [n + np.arange(len(own)) / len(own) for n, own in enumerate(losses)]
            deviation = np.mean([e["loss_deviation"][layer] for e in epochs[len(epochs) // 2 :]])
            label = f"{layer} (deviation {deviation:.3f} in the second half)"
            axes.semilogy(np.concatenate(times), np.concatenate(losses), linewidth=1, label=label)
        if axes.lines:
            axes.legend(fontsize=8, loc="upper right")
    panels[0].set_ylabel("a batch's loss, for each word")
    panels[0].yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    panels[0].yaxis.set_major_formatter("{x:g}")
    panels[0].yaxis.set_minor_formatter("")
    _save(canvas, plot.title, path)


def _say(axes: Axes, place: int, text: str) -> None:
    at_row = axes.get_yaxis_transform()
    axes.text(0.5, place, text, color="C3", ha="center", va="center", transform=at_row)


def _save(canvas: Canvas, title: str, path: Path) -> None:
    canvas.suptitle(title, wrap=True)
    canvas.savefig(path, dpi=_DOTS_PER_INCH)
