"""The error against the plays, and what Phase 1 costs."""

import math

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from cablp.algorithms.schedules.theorem import log_phase1_rounds
from cablp.audit import style
from cablp.audit.evidence import Evidence, without_faults
from cablp.experiments._harness.certified.bounds import with_price_bound
from cablp.experiments._harness.rates import figures as plots
from cablp.experiments._harness.rates.checks import each_k
from cablp.experiments.price.checks import stopped_by_rule
from cablp.theory.bounds.phase1_parameters import ProofConstants
from cablp.theory.bounds.subspace import subspace_bound

_OURS, _PAPER = style.series(0), style.series(1)


def error(evidence: Evidence) -> Figure:
    """The error of both first phases against their plays, and Lemma 3's bound far to the right."""
    figure = Figure(figsize=(style.WIDTH_INCHES, 2.7), layout="constrained")
    near, far = np.asarray(figure.subplots(1, 2, sharey=True, width_ratios=(2.4, 1)))
    ours, paper, rules = evidence.trials("errors"), evidence.trials("best_steps"), evidence.rules
    style.band(near, ours, "rounds", "sine", rules, "our Phase 1", **_OURS)
    style.median_bound(near, ours, "rounds", "certificate", "its certificate", color=_OURS["color"])
    style.band(near, paper, "rounds", "sine", rules, "CAB-LP's Phase 1", **_PAPER)
    style.bound(far, *_lemma3_curve(paper), "Lemma 3's bound", color=_PAPER["color"])
    style.label(near, "", "plays $n_1$", r"$\sin\theta_{\max}$")
    style.label(far, "", "plays $n_1$", "")
    far.spines["left"].set_visible(False)
    far.tick_params(axis="y", which="both", left=False)
    style.shared_legend(figure)
    return figure


def _lemma3_curve(paper: pd.DataFrame) -> tuple[list[float], list[float]]:
    """Lemma 3's promise for the median instance: Proposition 1's n₁, and sin θ_max ≤ E / √2."""
    typical = paper[["d", "k", "alpha", "c2", "sigma"]].median().to_dict()
    setting = ProofConstants(**typical)  # type: ignore[arg-type]
    # Above f = 0.41, the bound on the sine is 1 or more.
    accuracies = np.geomspace(0.41, max(paper.sine.min(), 1e-6), 30)
    rounds = [math.exp(min(log_phase1_rounds(setting, math.log(f)), 600)) for f in accuracies]
    return rounds, [subspace_bound(f) / math.sqrt(2) for f in accuracies]


def price(evidence: Evidence) -> Figure:
    """Mean R₁ + R₃ against n, at each k."""
    figure, (axes,) = style.panels(1, height=2.4)
    rules, runs = evidence.rules, without_faults(with_price_bound(evidence.trials("horizons")))
    for k, rows in each_k(stopped_by_rule(runs)):
        name = f"k = {k}: {rules.exponent(rows.n, rows.price).value:.2f}"
        plots.mean_curve(axes, rules, rows, "n", "price", name, **style.series(k - 1))
    plots.finish(axes, "", "budget n", "$R_1 + R_3$", "exponent", 0.1)
    return figure
