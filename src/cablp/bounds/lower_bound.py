"""What no algorithm can avoid on a needle among K places."""

from math import sqrt

from cablp.bounds import formula


@formula("lower_bound", "after Theorem 1", "text", "E[R] = Ω(n^({}))")
def least_rate(k: int) -> float:
    """The exponent of the lower bound that the paper cites, for Lipschitz rewards."""
    return (k + 1) / (k + 2)


@formula("lower_bound", "not in the paper", "ours", "E[R] ≥ {}")
def needle_regret(budget: float, height: float, arms: float, sigma: float) -> float:
    """For a needle of height h at one of K places that don't overlap, drawn uniformly.

    Without a needle, a place gets n / K plays on average. By Pinsker's inequality, the needle there
    raises its share of the plays by at most h √(n / K) / (2σ). Every other play loses h.
    """
    return budget * height * (1 - 1 / arms - height * sqrt(budget / arms) / (2 * sigma))
