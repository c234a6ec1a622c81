"""Mean R₂ against Lemma 4's explicit bound, and its fitted exponent against Lemma 4's rate."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from cablp.audit.axes import sizes
from cablp.audit.evidence import Evidence
from cablp.audit.findings import BOUND, RATE, Check, Finding
from cablp.audit.frames import per_row
from cablp.audit.rules import Rules, weakest
from cablp.experiments._harness.rates.checks import (
    as_control_of,
    exponent_within_rate,
    index_ratio,
    mean_r2_within_bound,
    worst_findings,
    worst_rows,
)
from cablp.theory.bounds.grid_bandit import grid_bound, grid_rate, lattice_gap, poor_arm_pulls
from cablp.theory.bounds.run_parameters import lattice_resolution
from cablp.theory.notation import show

_FAULTS = {"greedy": "a greedy player", "frozen_grid": "a lattice that never grows"}


def judge(evidence: Evidence) -> Iterator[Finding]:
    """The explicit bound, the two steps of its proof, the rate, and the controls."""
    rules, runs = evidence.rules, with_bound(evidence, "horizons")
    plateaus, indices = with_bound(evidence, "worst"), with_bound(evidence, "indices")
    yield _bound_on_the_worst_plateau(rules, worst_rows(plateaus, "r2"))
    yield from _bound_on_fixed_rewards(rules, runs, indices[indices["index"] == "ucb1"])
    yield _best_arm_is_near_the_peak(rules, runs)
    yield from _pulls_are_as_predicted(evidence)
    yield from worst_findings(rules, plateaus, "r2", grid_rate, scope="unknown")
    yield from _rate_on_fixed_rewards(rules, runs)
    yield from _faults_break_the_rate_and_the_bound(evidence, runs)
    yield index_ratio(rules, indices)


def with_bound(evidence: Evidence, study: str) -> pd.DataFrame:
    """A study's rows, with M as `resolution` and the explicit bound on E[R₂] as `bound`.

    The proof uses C₂ only on g and its gradient, so the bound takes their smaller constant `c1`.
    """
    rows = evidence.trials(study)
    index = rows.get("index", "ucb1")
    rows["resolution"] = per_row(lattice_resolution, rows, rounds=rows.n, index=index)
    return rows.assign(bound=per_row(grid_bound, rows, rounds=rows.n, c2=rows.c1))


def _bound_on_the_worst_plateau(rules: Rules, worst: pd.DataFrame) -> Check:
    return Check(
        "bound_worst",
        "Mean R₂ is within the explicit bound, on the worst plateau",
        mean_r2_within_bound(rules, worst),
        scope="inside",
        part=BOUND,
        sizes=sizes(worst, "k", "n"),
        headline=True,
    )


def _bound_on_fixed_rewards(
    rules: Rules, runs: pd.DataFrame, ucb1: pd.DataFrame
) -> Iterator[Check]:
    about = "Mean R₂ is within the explicit bound on fixed rewards, at every horizon"
    yield Check("bound", about, mean_r2_within_bound(rules, runs), scope="inside", part=BOUND)
    about = "Mean R₂ is within the explicit bound for UCB-1, played round by round"
    yield Check("bound_ucb1", about, mean_r2_within_bound(rules, ucb1), scope="inside", part=BOUND)


def _best_arm_is_near_the_peak(rules: Rules, runs: pd.DataFrame) -> Check:
    rows = runs[np.isfinite(runs.gap)]
    ruling = rules.always_below(
        rows.gap, per_row(lattice_gap, rows, c2=rows.c1), trivial=2 * rows.c1
    )
    about = f"The best arm loses at most {show(lattice_gap)}"
    return Check("gap", about, ruling, scope="inside", role="step")


def _pulls_are_as_predicted(evidence: Evidence) -> Iterator[Check]:
    """An upper bound can't notice a regret that is too small. These checks can."""
    rules, runs = evidence.rules, evidence.trials("pulls")
    predicted = per_row(poor_arm_pulls, runs, rounds=runs.n, gap=runs.poor_gap)
    runs["pulls_ratio"] = runs.poor_pulls / predicted
    tolerance = evidence.threshold("first_order_tolerance")
    for name, claim in (
        ("pulls", f"An arm with a large gap Δ has {show(poor_arm_pulls)} pulls"),
        ("noise", "An arm's mean has noise σ / √N"),
        ("arms", "The lattice has as many arms as its ball has cells of side 1/M"),
    ):
        ruling = weakest(
            rules.compare(rules.mean(ratios), "equal to", 1, len(ratios), tolerance)
            for _, ratios in runs.groupby("index")[f"{name}_ratio"]
        )
        about = f"{claim}: measured over predicted"
        yield Check(name, about, ruling, scope="unknown", role="step")
    about = "R₂ and the rounds agree with a log of the plays"
    ruling = rules.identity(runs.ledger_error, tolerance=1e-3)
    yield Check("ledger", about, ruling, scope="inside", role="step")


def _rate_on_fixed_rewards(rules: Rules, runs: pd.DataFrame) -> Iterator[Check]:
    for reward, rows in runs.groupby("reward", sort=False):
        about = f"{reward}: the exponent of R₂ in n is at most Lemma 4's, at every k"
        ruling = exponent_within_rate(rules, rows, "r2", grid_rate)
        yield Check(f"rate_{reward}", about, ruling, scope="unknown", part=RATE)


def _faults_break_the_rate_and_the_bound(evidence: Evidence, runs: pd.DataFrame) -> Iterator[Check]:
    """The controls. They run on a cone, since a plateau is too low for a fault to cost enough."""
    rules = evidence.rules
    for fault, rows in with_bound(evidence, "planted").groupby("fault", sort=False):
        about = f"The exponent of R₂ is at most Lemma 4's, with {_FAULTS[str(fault)]}"
        ruling = as_control_of(runs, rows, exponent_within_rate(rules, rows, "r2", grid_rate))
        yield Check(f"{fault}_rate", about, ruling, scope="unknown", control=True)
        # The bound is too loose to catch either fault at a short horizon.
        if len(long := rows[rows.n >= evidence.threshold("long_horizon")]):
            about = f"Mean R₂ is within the explicit bound, with {_FAULTS[str(fault)]}"
            ruling = as_control_of(runs, long, mean_r2_within_bound(rules, long))
            yield Check(f"{fault}_bound", about, ruling, scope="inside", control=True)
