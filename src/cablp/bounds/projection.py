"""Lemma 1: the cost of playing in the wrong subspace."""

from math import sqrt

from cablp.bounds import formula


@formula("projection", "Lemma 1", "restated", "R₃ / n₂ ≤ {}")
def projection_bound(c2: float, k: int, radius: float, error: float) -> float:
    """The loss per round at subspace error E."""
    return c2 * sqrt(k) * radius * error / sqrt(2)
