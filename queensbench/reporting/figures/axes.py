"""Axes in readable units, and figures that split into panels when solvers are many."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from queensbench.reporting.figures.style import WIDTH, Palette
from queensbench.reporting.units import METRIC_NAMES

MOST_IN_A_PANEL = 6
BACKDROP: dict[str, Any] = {"color": "#d0d0d0", "linewidth": 0.7, "zorder": 1}


def _tick(value: float, metric: str) -> str:
    if metric == "time":
        unit, size = next(
            (pair for pair in (("s", 1), ("ms", 1e-3)) if value >= 0.999 * pair[1]), ("µs", 1e-6)
        )
        return f"{value / size:g} {unit}"
    return f"{value:,.0f}" if value >= 10 else f"{value:g}"


def measure_axis(axes: Axes, which: str, metric: str, values: Sequence[float]) -> None:
    """Logarithmic, but for memory, which starts from zero."""
    axis: Axis = getattr(axes, f"{which}axis")
    set_scale, set_limits = (getattr(axes, f"set_{which}{what}") for what in ("scale", "lim"))
    low, high = min(values), max(values)
    if metric == "memory":
        set_limits(0, high * 1.1)
        axis.set_label_text("peak memory (MB)")
    else:
        if low > 0:
            set_scale("log")
            set_limits(low / 1.7, high * 1.7)
            steps = (1, 2, 5) if high / low < (100 if which == "y" else 20) else (1,)
            axis.set_major_locator(LogLocator(subs=steps, numticks=12 if which == "y" else 7))
        else:  # a count of zero has no logarithm
            set_scale("symlog", linthresh=1, linscale=0.5)
            set_limits(-0.2, max(2, high * 1.7))
        axis.set_major_formatter(FuncFormatter(lambda value, _: _tick(value, metric)))
        axis.set_minor_formatter(NullFormatter())
        axis.set_label_text(f"{METRIC_NAMES[metric]} (log scale)")
    axes.grid(axis="y" if which == "y" else "x")


def whole_number_axis(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))


def panels(solvers: list[str], palette: Palette) -> Iterator[tuple[Figure, Axes, list[str]]]:
    """Stacked panels of a few solvers each, with a legend beside each."""
    count = math.ceil(len(solvers) / MOST_IN_A_PANEL)
    each = math.ceil(len(solvers) / count)
    figure = Figure((WIDTH, 3.4 if count == 1 else 0.4 + 2.05 * count))
    for at in range(count):
        group = solvers[at * each : (at + 1) * each]
        axes = figure.add_subplot(count, 1, at + 1)
        axes.legend(
            [Line2D([], [], **palette.line(solver)) for solver in group],
            [palette.label(solver) for solver in group],
            loc="center left",
            bbox_to_anchor=(1.01, 0.5),
        )
        yield figure, axes, group


def one_row_each(labels: list[str]) -> tuple[Figure, Axes]:
    lines = max(label.count("\n") + 1 for label in labels)
    figure = Figure((WIDTH, 0.9 + (0.14 + 0.14 * lines) * len(labels)))
    axes = figure.add_subplot()
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    return figure, axes
