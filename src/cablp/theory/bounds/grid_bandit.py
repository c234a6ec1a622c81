"""Lemma 4: Phase 2's regret inside the subspace."""

from cablp.theory.bounds import Formula, Rate

grid_rate: Formula[Rate] = Formula(
    "(k + 1) / (k + 2), 1 / (k + 2)", "k", "E[R₂] = O(n₂^({}) (log n₂)^({}))", "(4.13)", "restated"
)
"""The rate of Phase 2's regret against the best arm in the estimated subspace."""

grid_bound = Formula(
    "n2 * lattice_gap + ucb_bound", "rounds k c2 sigma resolution arms", "E[R₂] ≤ {}", "Lemma 4"
)
"""Lemma 4 with constants: what the lattice's best arm loses, plus UCB's regret against it.

Of C₂ it uses only the bounds on g and its first derivatives.
"""

lattice_gap = Formula("k * C2 / M", "k c2 resolution", "{}", "Lemma 4, proof")
"""The most that the lattice's best arm loses in a round, against the subspace's best arm."""

ucb_bound = Formula(
    "sigma * sqrt(32 * K * n2 * log(n2)) + 2 * C2 * K * (1 + pi^2 / 3)", "rounds c2 sigma arms"
)
"""A bound on UCB's expected regret against the best of its K arms, whatever their gaps."""

poor_arm_pulls = Formula("8 * sigma^2 * log(n2) / Delta^2", "sigma rounds gap", "N ≈ {}")
"""About how often UCB pulls an arm whose mean is below the best by a large gap Δ.

After that many pulls, its index has fallen to the best mean.
"""
