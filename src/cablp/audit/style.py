"""One look for every figure: Okabe and Ito's colours, each with a marker of its own."""

from collections.abc import Sequence
from functools import partial
from string import ascii_lowercase
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from numpy.typing import ArrayLike

from cablp.audit.findings import Quantity
from cablp.audit.statistics import Average, Statistics

COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#888888")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*", "h")
BOUND_COLOUR = "#333333"
COLOUR_MAP = "cividis"
WIDTH_INCHES = 6.5
ERROR = "subspace error $E$"
ACCURACY = "accuracy $f$"

SETTINGS: dict[str, Any] = {
    "axes.grid": True,
    "axes.labelsize": 8,
    "axes.linewidth": 0.6,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 8,
    # With a fixed height, Matplotlib doesn't measure every tick to place each title.
    "axes.titley": 1.0,
    "font.family": "DejaVu Sans",
    "font.size": 8,
    "grid.color": "#e8e8e8",
    "grid.linewidth": 0.5,
    "image.cmap": COLOUR_MAP,
    "legend.fontsize": 6.5,
    "legend.frameon": False,
    "lines.linewidth": 1.2,
    "lines.markersize": 3,
    "pdf.fonttype": 42,
    "savefig.dpi": 150,
    "xtick.labelsize": 7,
    "ytick.labelsize": 7,
}


def panels(columns: int, rows: int = 1, height: float = 2.3) -> tuple[Figure, list[Axes]]:
    """A figure of the text's width, and its axes in reading order. `height` is for one row."""
    figure = Figure(figsize=(WIDTH_INCHES, rows * height), layout="constrained")
    return figure, list(figure.subplots(rows, columns, squeeze=False).flat)


def series(number: int) -> dict[str, Any]:
    """The colour and marker of the n-th series."""
    return {"color": COLOURS[number % len(COLOURS)], "marker": MARKERS[number % len(MARKERS)]}


def plain(text: object) -> str:
    """A name from a config as a label: never math, and never hidden by a leading underscore."""
    return str(text).replace("_", " ").replace("$", r"\$").strip()


def curve(
    axes: Axes, x: ArrayLike, estimates: list[Quantity], label: str | None, **look: Any
) -> None:
    """A line through estimates, with their intervals as a band."""
    (line,) = axes.plot(x, [e.value for e in estimates], label=label, **look)
    low = [e.value if e.low is None else e.low for e in estimates]
    high = [e.value if e.high is None else e.high for e in estimates]
    axes.fill_between(np.asarray(x), low, high, color=line.get_color(), alpha=0.2, linewidth=0)


def band(
    axes: Axes,
    frame: pd.DataFrame,
    x: str,
    y: str,
    statistics: Statistics,
    label: str | None = None,
    average: Average = "median",
    **look: Any,
) -> None:
    """The average of y at each x, with its confidence interval. A boolean y gives its share."""
    groups = frame.groupby(x)[y]
    estimate = statistics.median if average == "median" else statistics.mean
    summarise = statistics.proportion if frame[y].dtype == bool else estimate
    levels = [level for level, _ in groups]
    curve(axes, np.asarray(levels), [summarise(values) for _, values in groups], label, **look)


def trace(
    axes: Axes, frame: pd.DataFrame, statistics: Statistics, label: str | None = None, **look: Any
) -> None:
    """Mean regret against the round, from rows of `Environment.trace()`, with Phase 1's end dotted.

    The curve has a gap wherever a run skipped rounds.
    """
    # Student's interval could reach below 0, off a logarithmic axis.
    mean = partial(statistics.bootstrap, lambda sample: sample.mean(axis=-1))
    groups = frame.groupby("t").regret
    means = [mean(at) if at.notna().all() else Quantity(np.nan) for _, at in groups]
    every_fifth = list(range(len(means) - 1, -1, -5))
    curve(axes, np.unique(frame.t), means, label, **{"markevery": every_fifth, **look})
    if (end := frame.phase1_end.dropna()).any():
        axes.axvline(end.median(), color=axes.lines[-1].get_color(), linestyle=":", linewidth=1)


def bound(axes: Axes, x: ArrayLike, y: ArrayLike, label: str | None, **look: Any) -> None:
    """A curve that theory gives: always dashed, and without markers."""
    axes.plot(x, y, label=label, **{"color": BOUND_COLOUR, "linestyle": "--", "lw": 1, **look})


def label(axes: Axes, title: str, x: str, y: str, log: str = "xy") -> None:
    """Title and axis labels; `log` names the logarithmic axes."""
    axes.set(title=title, xlabel=x, ylabel=y)
    for name, axis in (("x", axes.xaxis), ("y", axes.yaxis)):
        if name in log and axis.get_data_interval()[1] > 0:
            axes.set(**{f"{name}scale": "log"})


def lettered(panel: int, title: str) -> str:
    """The title with its panel's letter in front: "(a) title" for panel 0."""
    return f"({ascii_lowercase[panel % 26]}) {title}"


def shared_legend(figure: Figure, columns: int = 4) -> None:
    """One legend under all panels, where it can't cover data."""
    entries = {
        text: handle
        for axes in figure.axes
        for handle, text in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    figure.legend(list(entries.values()), list(entries), loc="outside lower center", ncols=columns)


def dodged(places: int, number: int, count: int) -> ArrayLike:
    """Positions near 0, 1, … for series `number` of `count`, clear of the other series' marks."""
    return np.arange(places) + 0.7 * ((number + 0.5) / count - 0.5)


def named_rows(axes: Axes, names: Sequence[str]) -> None:
    """Name the places 0, 1, … of the vertical axis from the top, with a line between them."""
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.grid(False, axis="y")
    for between in np.arange(len(names) - 1) + 0.5:
        axes.axhline(between, color="#e8e8e8", linewidth=0.5)


def marks(
    axes: Axes,
    places: ArrayLike,
    estimates: Sequence[Quantity],
    label: str | None,
    *,
    sideways: bool = False,
    **look: Any,
) -> None:
    """Estimates as points with bars. `sideways` puts the places on the vertical axis."""
    values = [e.value for e in estimates]
    low = [e.value if e.low is None else e.low for e in estimates]
    high = [e.value if e.high is None else e.high for e in estimates]
    x, y = (values, places) if sideways else (places, values)
    axes.plot(x, y, linestyle="none", label=label, markersize=4, **look)
    (axes.hlines if sideways else axes.vlines)(places, low, high, color=look["color"], linewidth=1)


def median_bound(
    axes: Axes, frame: pd.DataFrame, x: str, y: str, label: str | None, **look: Any
) -> None:
    """A bound that depends on the instance, by its median at each x."""
    medians = frame.groupby(x)[y].median()
    bound(axes, medians.index, medians, label, **look)


def ticks_at(axes: Axes, values: "pd.Series[Any]") -> None:
    """Plain ticks at the values run, for a logarithmic x axis that spans about a decade."""
    levels = sorted(values.unique())
    axes.set_xticks(levels, [f"{level:.3g}" for level in levels])
    axes.set_xticks([], minor=True)
