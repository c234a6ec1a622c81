"""Regret on the coarse grid with arms on the boundary sphere."""

from math import sqrt

from cablp.bounds import formula
from cablp.bounds.grid_bandit import ucb_bound


@formula("smooth_rate", "not in the paper", "ours", "{}")
def coarse_gap(k: int, c2: float, resolution: float) -> float:
    """The most that the best arm loses each round, in a ball of radius at least 1."""
    return c2 * sqrt(k) * (sqrt(k) + 1) ** 3 / (2 * resolution**2)


@formula("smooth_rate", "not in the paper", "ours", "E[R₂] ≤ {}")
def coarse_bound(
    rounds: float, k: int, c2: float, sigma: float, resolution: float, arms: float
) -> float:
    """The best arm's loss, and UCB's regret against that arm."""
    return rounds * coarse_gap(k, c2, resolution) + ucb_bound(rounds, c2, sigma, arms)


@formula("smooth_rate", "not in the paper", "ours", "E[R₂] = O(n₂^({}) (log n₂)^({}))")
def coarse_rate(k: int) -> tuple[float, float]:
    """The exponents of n₂ and of log n₂."""
    return (k + 2) / (k + 4), 2 / (k + 4)


@formula("smooth_rate", "not in the paper", "ours", "R₁ + R₂ + R₃ = O(n^({}) (log n)^({}))")
def smooth_total_rate(k: int) -> tuple[float, float]:
    """The exponents of n and of log n. At k = 1 the paper's Phase 1 holds the total at k = 2's."""
    return coarse_rate(max(k, 2))
