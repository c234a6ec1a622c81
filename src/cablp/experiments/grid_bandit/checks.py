"""Lemma 4's explicit bound and its exponent."""

from collections.abc import Iterator

import pandas as pd

from cablp.audit.evidence import Evidence
from cablp.audit.findings import Check, Entry, Finding, Number, Quantity, Table
from cablp.bounds.grid_bandit import grid_bound, grid_rate
from cablp.bounds.run_parameters import grid_resolution
from cablp.experiments._common.rates.checks import (
    each_k,
    expectation_ruling,
    fitted,
    index_ratio,
    rate_ruling,
)

FAULTS = {"greedy": "a greedy player", "frozen_grid": "a lattice that never grows"}


def with_bound(evidence: Evidence, study: str) -> pd.DataFrame:
    """The proof uses C₂ only on g and its gradient, so the bound takes that smaller constant."""
    frame = evidence.trials(study)
    frame["resolution"] = list(map(grid_resolution, frame.n, frame.k))
    if "fineness" in frame:
        frame["resolution"] *= frame.fineness
    terms = frame.n.astype(float), frame.k, frame.c1, frame.sigma, frame.resolution, frame.arms
    return frame.assign(bound=list(map(grid_bound, *terms)))


def judge(evidence: Evidence) -> Iterator[Finding]:
    rules = evidence.rules
    runs, both, varied, planted = (
        with_bound(evidence, study) for study in ("horizons", "indices", "resolutions", "planted")
    )
    for name, about, rows in (
        ("bound", "Mean R₂ within the explicit bound at every horizon", runs),
        ("bound_ucb1", "The same for UCB-1, played round by round", both[both["index"] == "ucb1"]),
        ("bound_any_grid", "The same on coarser and finer lattices", varied),
    ):
        yield Check(name, about, expectation_ruling(rules, rows, "c1"), "inside")
    # No finite range of horizons can contradict an O(·), so an exponent's scope stays unknown.
    for reward in runs.reward.unique():
        ruling = rate_ruling(rules, runs[runs.reward == reward], "r2", grid_rate)
        yield Check(f"rate_{reward}", f"{reward}: exponent at the closest k", ruling, "unknown")
    for fault in planted.fault.unique():
        rows = planted[planted.fault == fault]
        ruling = rate_ruling(rules, rows, "r2", grid_rate)
        yield Check(
            f"{fault}_rate", f"Exponent of {FAULTS[fault]}", ruling, "unknown", control=True
        )
        # The bound is too loose to catch either fault at a short horizon.
        if len(long := rows[rows.n >= evidence.threshold("long_horizon")]):
            about, ruling = f"Bound on {FAULTS[fault]}", expectation_ruling(rules, long, "c1")
            yield Check(f"{fault}_bound", about, ruling, "inside", control=True)
    yield from _exponents(evidence, runs)
    for reward in varied.reward.unique():
        best = varied[varied.reward == reward].groupby("fineness").r2.mean().idxmin()
        about = f"{reward}: the best M that was run, over Lemma 4's"
        yield Number(f"best_fineness_{reward}", about, Quantity(float(best)))
    yield index_ratio(rules, both)


def _exponents(evidence: Evidence, runs: pd.DataFrame) -> Iterator[Finding]:
    lines: list[list[Entry]] = []
    for reward in runs.reward.unique():
        for k, rows in each_k(runs[runs.reward == reward]):
            exponent = fitted(evidence.rules, rows, "r2", grid_rate)
            slack = evidence.rules.slack(rows.r2, rows.bound)
            lines.append([reward.replace("_", " "), k, exponent, grid_rate(k)[0], slack])
            yield Number(f"exponent_{reward}_k{k}", f"{reward}, k = {k}: R₂'s exponent", exponent)
    yield Table(
        "exponents",
        "Exponents of mean R₂ in n₂, logarithmic factor removed, and the explicit bound's slack.",
        ("reward", "k", "fitted", "Lemma 4", "bound / measured"),
        lines,
    )
