"""Proposition 1: Phase 1's regret."""

from cablp.bounds import formula


@formula("averaging", "Proposition 1", "restated", "R₁ ≤ {}")
def phase1_bound(c2: float, phase1_rounds: float) -> float:
    """No round loses more than the range of g."""
    return 2 * c2 * phase1_rounds
