"""Theorem 4 [ours]: on the paper's own class, regret of order n^((k+2)/(k+4)) is attained.

The certified algorithm (`algorithms/certified.py`) probes until its *certificate* s, a bound on the
sine of its subspace's error, is small enough, and then runs MOSS on a coarse grid. The claim is
that its expected regret is within Theorem 3's price plus two terms (`bounds/run_bound.py`), for the
grid's spacing and for MOSS. A second form bounds the run at hand, from its own n₁ and s.

Whole runs are played on gentle rewards, where the first form says something, and on six families of
smooth rewards. A rate is a worst case, so it is measured on the *rings* of Theorem 6: level ground
with one low bump, around a dip. The *worst ring* at each n has the bump's height that gave the
largest mean regret. config.yaml describes the studies.
"""

from dataclasses import replace

from cablp.audit.spec import Cell, Experiment, Opening, Runs, Statement, Study
from cablp.experiments._harness.certified import REWARD_CONSTANTS, check_probes
from cablp.numerics.lattice import lattice_size
from cablp.problem import DEFAULT_MARGIN
from cablp.theory.bounds.certified_parameters import certified_resolution
from cablp.theory.bounds.run_bound import (
    certified_rate,
    estimate_cost,
    every_k_rate,
    expected_bound,
    run_bound,
)
from cablp.theory.notation import show


def _few_arms(cell: Cell) -> bool:
    resolution = certified_resolution(cell["n"], cell["k"])
    return bool(lattice_size(cell["k"], resolution, 1 + DEFAULT_MARGIN) <= cell["most_arms"])


_WHOLE_RUNS = Study(check=check_probes, unverified=(*REWARD_CONSTANTS, "ledger_error"))
_ON_RINGS = replace(
    _WHOLE_RUNS,
    function="trials.on_ring",
    paired=("n", "height_factor", "most_arms"),
    keep=_few_arms,
)

EXPERIMENT = Experiment(
    title="The rate of the paper's own problem, from above",
    about=(
        "Whole runs of the certified algorithm, exactly as it is proved: on fixed rewards, and "
        "on the worst ring for each n."
    ),
    statement=Statement(
        place="Theorem 4",
        tag="ours",
        text=(
            f"{show(certified_rate)} for every k. With constants, {show(expected_bound)}, where P "
            f"is Theorem 3's bound and {show(certified_resolution)}. Given a Phase 1 that took n₁ "
            f"rounds and whose certificate s is right, {show(run_bound)}. As a corollary, "
            f"Theorem 1's rate can be had for every k: {show(every_k_rate)}."
        ),
        hypotheses=(
            "The paper's: |g| ≤ B, |∇g| ≤ L, ‖∇²g‖ ≤ L₂ and α > 0. The algorithm is told none.",
            "k < d, n ≥ 24 k d, and the noise is Gaussian with a known deviation σ.",
            f"If σ is estimated instead, the bounds grow by {show(estimate_cost)}.",
        ),
        rests_on=("price", "conjecture"),
    ),
    opening=Opening(
        claim=(
            "On every reward of the paper's class, our certified algorithm has expected regret of "
            "the order below, which is better than CAB-LP's for every k. In the explicit bound, P "
            "is what learning the subspace costs (Theorem 3). The other terms are for a grid of K "
            "arms that lie 1/M apart. B, L and L₂ bound g, its slope and its curvature."
        ),
        formulas=(expected_bound, certified_rate),
        runs=(
            Runs(
                "worst", "worst_k* every_k", "Whole runs are played on the worst ring for each n."
            ),
            Runs("gentle", "expected", "Whole runs are played on g(y) = y and on g(y) = sin y."),
            Runs("runs", "*", "Whole runs are played on random members of each family."),
        ),
        figure="In panel (b), no fitted exponent should be well above the stated one in brackets.",
    ),
    studies={
        "gentle": replace(_WHOLE_RUNS, paired=("n",)),
        "runs": replace(_WHOLE_RUNS, paired=("n",)),
        "worst": _ON_RINGS,
        "even_play": _ON_RINGS,
        "planted": _WHOLE_RUNS,
        "untold": _WHOLE_RUNS,
        "holes": Study(paired=("n",)),
    },
    figures={
        "bound": (
            "Mean regret of the certified algorithm, with bootstrap confidence bands. (a) Regret "
            "per round, under the mean of each run's own bound (dashed). (b) The largest regret "
            "over the heights of the ring's bump that were tried. The legend gives the fitted "
            "exponent, and the stated one in brackets."
        ),
    },
)
