"""MOSS's mean R₂ against its explicit bound, and the power of log n that is left in worst R₂."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from cablp.audit.axes import sizes
from cablp.audit.evidence import Evidence
from cablp.audit.findings import BOUND, RATE, Check, Finding, Number, Ruling
from cablp.audit.frames import per_row
from cablp.audit.rules import Rules, Side, weakest
from cablp.experiments._harness.rates.checks import (
    Rate,
    as_control_of,
    at_largest_n,
    each_k,
    mean_r2_within_bound,
    worst_rows,
)
from cablp.theory.bounds.conjecture import conjectured_rate, moss_bound
from cablp.theory.bounds.grid_bandit import grid_rate
from cablp.theory.bounds.run_parameters import moss_resolution


def judge(evidence: Evidence) -> Iterator[Finding]:
    """The conjecture's checks, controls and numbers. A config may leave out either index."""
    worst = worst_by_index(evidence)
    moss, ucb = worst.get("moss"), worst.get("fixed-horizon")
    if moss is not None:
        yield _moss_has_no_logarithm(evidence, moss)
        yield _bound_on_the_worst_plateau(evidence.rules, _with_bound(moss))
    yield from _bound_on_a_cone(evidence)
    if ucb is not None:
        yield _ucb_in_the_place_of_moss(evidence, ucb)
        yield _ucb_has_its_logarithm(evidence, ucb)
    if moss is not None and ucb is not None:
        yield _gain(evidence.rules, ucb, moss)


def worst_by_index(evidence: Evidence) -> dict[str, pd.DataFrame]:
    """Each index's rows on its worst plateau, with `scaled`: R₂ over the conjectured power of n."""
    frame = evidence.trials("worst")
    n, power = frame.n.astype(float), frame.k.map(lambda k: conjectured_rate(k)[0])
    frame = frame.assign(scaled=frame.r2 / n**power, log_n=np.log(n))
    return {str(index): worst_rows(rows, "r2") for index, rows in frame.groupby("index")}


def _with_bound(rows: pd.DataFrame) -> pd.DataFrame:
    """The proof uses C₂ only on g and its gradient, so the bound takes their constant `c1`."""
    resolution = per_row(moss_resolution, rows, rounds=rows.n)
    return rows.assign(
        bound=per_row(moss_bound, rows, rounds=rows.n, c2=rows.c1, resolution=resolution)
    )


def _power_of_log_n(evidence: Evidence, frame: pd.DataFrame, side: Side, rate: Rate) -> Ruling:
    """The fitted exponent of `scaled` in log n against the rate's, at every k."""
    rules, tolerance = evidence.rules, evidence.threshold("log_tolerance")
    rulings = []
    for k, rows in each_k(frame):
        fitted, (_, stated) = rules.exponent(rows.log_n, rows.scaled), rate(k)
        rulings.append(rules.compare(fitted, side, stated, rows.trial.nunique(), tolerance))
    return weakest(rulings)


def _moss_has_no_logarithm(evidence: Evidence, moss: pd.DataFrame) -> Check:
    """The deciding check: a rate can at best be consistent, so it is the weaker of two parts."""
    return Check(
        "moss_log",
        "With MOSS, the worst R₂ has no logarithmic factor: its exponent of log n is at most 0",
        _power_of_log_n(evidence, moss, "at most", conjectured_rate),
        scope="unknown",
        part=RATE,
        sizes=sizes(moss, "k", "n"),
    )


def _ucb_in_the_place_of_moss(evidence: Evidence, ucb: pd.DataFrame) -> Check:
    """The deciding check's control, on the same instances."""
    about = "The worst R₂ has no logarithmic factor, with UCB in the place of MOSS"
    ruling = _power_of_log_n(evidence, ucb, "at most", conjectured_rate)
    return Check("ucb_for_moss", about, ruling, scope="unknown", control=True)


def _bound_on_the_worst_plateau(rules: Rules, moss: pd.DataFrame) -> Check:
    return Check(
        "bound",
        "MOSS's mean R₂ is within the explicit bound, on the worst plateau",
        mean_r2_within_bound(rules, moss),
        scope="inside",
        part=BOUND,
        sizes=sizes(moss, "k", "n"),
        headline=True,
    )


def _ucb_has_its_logarithm(evidence: Evidence, ucb: pd.DataFrame) -> Check:
    return Check(
        "ucb_log",
        "With UCB, the worst R₂ has Lemma 4's exponent of log n",
        _power_of_log_n(evidence, ucb, "equal to", grid_rate),
        scope="unknown",
        role="sharper",
        sizes=sizes(ucb, "k", "n"),
    )


def _gain(rules: Rules, ucb: pd.DataFrame, moss: pd.DataFrame) -> Number:
    last = at_largest_n(ucb.merge(moss, on=["k", "n", "sigma", "trial"], suffixes=("", "_moss")))
    ratio = rules.ratio(last.r2, last.r2_moss, paired=True)
    return Number("gain", "UCB's worst R₂ over MOSS's, at the largest n", ratio)


def _bound_on_a_cone(evidence: Evidence) -> Iterator[Check]:
    """The bound's control needs a cone, since on the plateau even a greedy player keeps it."""
    rules = evidence.rules
    runs, planted = _with_bound(evidence.trials("cone")), _with_bound(evidence.trials("planted"))
    about = "MOSS's mean R₂ is within the explicit bound, on a cone"
    ruling = mean_r2_within_bound(rules, runs)
    yield Check("bound_cone", about, ruling, scope="inside", part=BOUND)
    ruling = as_control_of(runs, planted, mean_r2_within_bound(rules, planted))
    yield Check("greedy", "The same with a greedy player", ruling, scope="inside", control=True)
