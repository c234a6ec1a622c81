"""Proposition 2: Lemma 1 at Lemma 3's error."""

from cablp.bounds import formula
from cablp.bounds.projection import projection_bound
from cablp.bounds.subspace import subspace_bound


@formula("mismatch", "Proposition 2", "restated", "R₃ / n₂ ≤ {}")
def mismatch_bound(c2: float, k: int, radius: float, accuracy: float) -> float:
    """The loss per round after a Phase 1 run for accuracy f."""
    return projection_bound(c2, k, radius, subspace_bound(accuracy))
