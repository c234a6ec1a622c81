"""The two indices, mean + width · √(log t / pulls), and the limits within which they are run.

In "ucb1", t is the number of the round being played, counted from 1. In "fixed-horizon", t is the
horizon. Both first pull each arm once, in order, and give ties to the lowest arm number.
"""

import math

INDICES = ("ucb1", "fixed-horizon")

# Beyond this, one more pull no longer changes √(log t / pulls) in float64.
MAX_HORIZON = 10**15

# Rewards, deviations and widths up to this size can be summed over any horizon without overflow.
MAX_MAGNITUDE = 1e290


def default_width(sigma: float) -> float:
    """σ√8: the width of UCB-1 for Gaussian noise of standard deviation σ [ours]."""
    return sigma * math.sqrt(8)


def check_magnitude(name: str, size: float) -> float:
    """Return `size` if sums of numbers that large stay finite."""
    if abs(size) > MAX_MAGNITUDE:
        raise ValueError(f"{name} must be within ±{MAX_MAGNITUDE:g}, not {size:g}: rescale it")
    return size
