"""Theorem 1's rate for every k, from a shorter Phase 1."""

from cablp.bounds import formula
from cablp.bounds.grid_bandit import grid_rate


@formula("every_k", "not in the paper", "ours", "R₁ + R₂ + R₃ = O(n^({}) (log n)^({}))")
def every_k_rate(k: int) -> tuple[float, float]:
    """The exponents of n and of log n for every k, for R₃ as for the total. They are Lemma 4's."""
    return grid_rate(k)
