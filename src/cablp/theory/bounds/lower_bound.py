"""The remark after Theorem 1: the regret that no algorithm can avoid."""

from cablp.theory.bounds import Formula

least_rate = Formula("(k + 1) / (k + 2)", "k", "E[R] = Ω(n^({}))", "after Theorem 1", "text")
"""The rate that no algorithm can beat on all Lipschitz rewards, which the paper cites."""

needle_regret = Formula(
    "n * h * (1 - 1 / K_h - h * sqrt(n / K_h) / (2 * sigma))",
    "budget height places sigma",
    "E[R] ≥ {}",
)
"""The least expected regret if one narrow peak, of height h, is at one of K_h random places.

The places don't overlap, and the peak's is drawn uniformly. Without a peak, a place gets n / K_h
plays on average. By Pinsker's inequality, the peak there raises its share of the plays by at
most h √(n / K_h) / (2σ). Every other play loses h.
"""
