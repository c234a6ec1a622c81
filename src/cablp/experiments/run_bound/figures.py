"""The certified algorithm's regret beside its own bound, and on the worst ring."""

from matplotlib.figure import Figure

from cablp.audit import style
from cablp.audit.evidence import Evidence
from cablp.experiments._harness.rates import figures as plots
from cablp.experiments._harness.rates.checks import each_k, worst_rows
from cablp.experiments.run_bound.checks import with_bound
from cablp.theory.bounds.run_bound import certified_rate


def bound(evidence: Evidence) -> Figure:
    """(a) Regret per round under its bound. (b) Regret on the worst ring against n."""
    figure, (left, right) = style.panels(2, height=2.6)
    rules, runs = evidence.rules, with_bound(evidence, "runs")
    runs = runs.assign(loss=runs.total / runs.n, bound=runs.bound / runs.n)
    # Every other reward, so that the curves can be told apart.
    for number, reward in enumerate(runs.reward.unique()[1::2]):
        rows, look = runs[runs.reward == reward], style.series(2 * number + 1)
        plots.mean_curve(left, rules, rows, "n", "loss", style.plain(reward), **look)
        means = rows.groupby("n").bound.mean()
        style.bound(left, means.index, means, None, color=look["color"])
    style.label(left, "(a) Each run's own bound", "budget n", "regret per round")
    left.legend(handles=left.get_legend_handles_labels()[0], loc="lower left")
    for k, rows in each_k(worst_rows(with_bound(evidence, "worst"), "total")):
        fitted = rules.exponent(rows.n, rows.total).value
        name = f"k = {k}: {fitted:.2f} ({certified_rate(k)[0]:.2f})"
        plots.mean_curve(right, rules, rows, "n", "total", name, **style.series(k - 1))
    plots.finish(right, "(b) The worst ring", "budget n", "mean regret", "exponent (stated)", 0.1)
    return figure
