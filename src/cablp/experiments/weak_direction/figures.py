"""The loss in a round against the budget."""

from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from cablp.audit import style
from cablp.audit.evidence import Evidence
from cablp.experiments._harness.rates import figures as plots


def loss(evidence: Evidence) -> Figure:
    """R₁ + R₃ per round, with the cap and without."""
    figure, (axes,) = style.panels(1, height=2.5)
    runs = evidence.trials("uncapped")
    runs = runs.assign(loss=(runs.r1 + runs.r3) / runs.n)
    for number, (slope, both) in enumerate(runs.groupby("slope")):
        for fault, rows in both.groupby("fault"):
            name = f"slope {slope:g}" + ("" if fault == "none" else ", no cap")
            look = style.series(number) | {"linestyle": "-" if fault == "none" else ":"}
            plots.mean_curve(axes, evidence.rules, rows, "n", "loss", name, **look)
    plots.finish(axes, "", "budget n", "$(R_1 + R_3) / n$")
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter("")
    axes.legend(loc="lower left")
    return figure
