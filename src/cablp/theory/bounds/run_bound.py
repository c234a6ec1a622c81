"""Theorem 4: the certified algorithm's regret, in expectation and for the run at hand [ours].

B (`largest`), L (`lipschitz`) and L₂ (`curvature`) bound |g|, |∇g| and ‖∇²g‖.
"""

from cablp.theory.bounds import Formula, Rate
from cablp.theory.bounds.averaging import phase1_bound
from cablp.theory.bounds.conjecture import moss_regret
from cablp.theory.bounds.grid_bandit import grid_rate
from cablp.theory.bounds.projection import angle_bound

curved_gap = Formula(
    "(L2 + L / (1 + nu)) * (sqrt(k) + 1)^2 / (2 * M^2)",
    "k curvature lipschitz radius resolution",
    "{}",
)
"""The most that the grid's best arm loses in a round, if |∇g| ≤ L and ‖∇²g‖ ≤ L₂."""

run_bound = Formula(
    "phase1_bound(B, n1) + n2 * angle_bound + n2 * curved_gap + moss_regret(n2, B, sigma, K)",
    "phase1_rounds rounds sine k largest lipschitz curvature radius sigma resolution arms",
    "E[R] ≤ {}",
    uses=[phase1_bound, angle_bound, moss_regret],
)
"""A bound on a run's expected regret, given a Phase 1 whose certificate s is right.

Its terms are for Phase 1, the wrong subspace, the grid's spacing, and MOSS on the grid.
"""

expected_bound = Formula(
    "P + n * curved_gap + moss_regret(n, B, sigma, K)",
    "price budget k largest lipschitz curvature radius sigma resolution arms",
    "E[R] ≤ {}",
    uses=[moss_regret],
)
"""A bound on the expected regret: Theorem 3's price P, the grid's spacing, and MOSS on it."""

ESTIMATE_RANGE = (0.94, 1.6)
"""The ratios of an estimate of σ to the truth at which MOSS keeps the constant of `moss_regret`."""

stray_estimate = Formula("3 * exp(-sqrt(n) / 350)", "budget", "{}")
"""A bound on the chance that the estimate of σ is below 0.94 σ or above 1.6 σ."""

estimate_cost = Formula("8 * B * sqrt(n) + 2 * B * n * stray_estimate", "largest budget", "{}")
"""What both bounds gain if σ is estimated: for the estimate's plays, and for one that strays."""

certified_rate: Formula[Rate] = Formula("(k + 2) / (k + 4), 0", "k", "E[R] = O(n^({}))")
"""The certified algorithm's rate of regret for every k, in expectation."""

every_k_rate: Formula[Rate] = Formula(
    "grid_rate", "k", "R₁ + R₂ + R₃ = O(n^({}) (log n)^({}))", uses=[grid_rate]
)
"""A corollary: the certified algorithm keeps Theorem 1's rate, which is Lemma 4's, for every k."""
