"""Theorem 1: its two terms."""

from math import log, log2

from cablp.bounds import formula
from cablp.bounds.grid_bandit import grid_rate


@formula("regret", "(3.4), first term", "restated", "{}")
def phase1_factor(d: float, k: int, sigma: float, alpha: float, failure: float) -> float:
    """The part of the first term that doesn't depend on n."""
    return k**13 * d**2 * sigma**2 * log(k / failure) ** 4 * max(d, 1 / alpha) ** 2 / alpha**4


@formula("regret", "(3.4), first term", "restated", "(n / log n)^({})")
def phase1_growth(k: int) -> float:
    """The part that does."""
    return 4 / (k + 2)


def dimension_exponent(alpha_exponent: float) -> float:
    """The first term's exponent of d, when α grows as d to the given power."""
    low, high = (phase1_factor(d, 1, 1.0, d**alpha_exponent, 0.5) for d in (2.0, 4.0))
    return log2(high / low)


@formula("regret", "(3.4), second term", "text", "n^({}) (log n)^({})")
def phase2_rate(k: int) -> tuple[float, float]:
    """The exponents of n and of log n, which are Lemma 4's."""
    return grid_rate(k)
