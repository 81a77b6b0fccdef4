"""Panels that keep score: the cost against the step, and errors against a choice."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..run import Run
from . import style
from .protocol import Motion, Panel, Runs, comparing
from .style import line


@comparing
def history(ax: Axes, runs: Runs) -> Motion:
    """The cost at every step, on a log scale. A diverging cost leaves through the top."""
    top = 1.5 * max(run.costs[0] for run in runs.values()) or 1
    bottom = max(min(run.costs.min() for run in runs.values()), top * 1e-12)
    last = max(1, *(run.planned for run in runs.values()))
    ax.set(
        title="The cost",
        xlabel="step",
        ylabel=next(iter(runs.values())).cost.name,
        yscale="log",
        xlim=(-0.04 * last, 1.04 * last),
    )
    ax.set_ylim(style.decades(ax.yaxis, bottom, top))
    ax.xaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 2.5, 5, 10]))
    looks, dots = [style.look(n, len(runs)) for n in range(len(runs))], []
    for run, look in zip(runs.values(), looks, strict=True):
        costs = np.maximum(run.costs if run.planned else np.repeat(run.costs, 2), bottom)
        line(ax, np.arange(len(costs)) if run.planned else (0, last), costs, **{**look, "linewidth": 1.8})
        dots.append(style.marker(ax, look["color"]))
    if 1 < len(runs) <= len(style.COLOURS):
        style.key(ax, list(zip(runs, looks, strict=True)))

    def update(step: int) -> None:
        for run, dot in zip(runs.values(), dots, strict=True):
            at = run.index(min(step, run.planned))
            dot.set_data([at if run.planned else step], [min(max(run.costs[at], bottom), ax.get_ylim()[1])])

    return dots, update


def errors(
    runs: Mapping[float, Run], label: str, log: bool = False, validated: Sequence[float] | None = None
) -> Panel:
    """A panel of training and held-out RMSE for runs keyed by degree, say. It marks the one shown.

    `log` spaces the keys by powers of ten. `validated` adds a cross-validated RMSE for each run.
    """
    keys, family = np.array(list(runs), dtype=float), list(runs.values())
    if log and keys.min() <= 0:
        raise ValueError("With log=True, every key must be above zero.")
    curves = {"training": [run.rmse() for run in family]}
    if all(run.data.held_out for run in family):
        curves["held out"] = [run.rmse(run.data.held_out) for run in family]
    if validated is not None:
        curves["cross-validated"] = list(validated)
    looks: dict[str, dict[str, Any]] = {
        "training": {"color": style.BLUE, "marker": "o"},
        "held out": {"color": style.FIT, "marker": "D", "linestyle": style.DASHES[1]},
        "cross-validated": {"color": style.GREEN, "marker": "s", "linestyle": style.DASHES[2]},
    }
    spread = family[0].data.y.std() or 1
    values = np.clip(list(curves.values()), spread / 300, spread * 30)

    def panel(ax: Axes, run: Run) -> None:
        ax.set(title="The errors", xlabel=label, ylabel="root mean squared error", yscale="log")
        ax.set_ylim(style.decades(ax.yaxis, values.min(), values.max()))
        if log:
            ax.set_xscale("log")
        else:
            ax.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        ax.set_xlim(style.decades(ax.xaxis, keys.min(), keys.max()) if log else style.padded(keys))
        for name, curve in curves.items():
            line(ax, keys, np.maximum(curve, 1e-300), linewidth=1.8, markersize=4.5, **looks[name])
        style.key(ax, [(name, {**looks[name], "markersize": 4.5}) for name in curves])
        for at, member in zip(keys, family, strict=True):
            if np.array_equal(member.outer[-1], run.outer[-1]):
                line(ax, (at, at), ax.get_ylim(), color=style.GREY, linewidth=9, alpha=0.3, zorder=1)

    return panel
