"""The size σ_y of noise + H in the measurements (4.6) [ours].

The Taylor term H is even in φ, so it is uncorrelated with Φ and acts as more noise.
Range: steps over which the Hessian changes little. Third derivatives add a bias, which is left out.
"""

import math
from typing import NamedTuple

import numpy as np

from cablp.numerics.arrays import Floats


class Curvature(NamedTuple):
    """The mean and the variance of Σ_j z_jᵀ ∇²r(x_j) z_j, over vectors z_j of random signs."""

    mean: float
    variance: float

    @classmethod
    def of(cls, hessians: Floats, matrix: Floats) -> "Curvature":
        """That of r(x) = g(Ax), from A and the k×k Hessians of g at the centres."""
        diagonals = np.einsum("al,jab,bl->jl", matrix, hessians, matrix, optimize=True)
        products = hessians @ (matrix @ matrix.T)
        off_diagonal = np.sum(products * products.mT) - np.sum(diagonals**2)
        return cls(float(diagonals.sum()), 2 * max(float(off_diagonal), 0))

    @property
    def size(self) -> float:
        """c_r, the root mean square of that sum."""
        return math.sqrt(self.mean**2 + self.variance)


def noise_level(
    curvature: Curvature,
    n_centres: int,
    n_directions: int,
    repeats: float,
    step: float,
    sigma: float,
    at_centres: float | None = None,
) -> float:
    """σ_y, the root mean square of noise + H over the measurements.

    The centres' own noise shifts all measurements alike, so it never averages out. `at_centres` is
    its sum in one run, in standard deviations. Without it, σ_y² is the mean over runs.
    """
    deviation = sigma * math.sqrt(n_centres / repeats) / step
    taylor = step / (2 * n_directions)
    if at_centres is None:
        return math.hypot(math.sqrt(2) * deviation, taylor * curvature.size)
    shift = taylor * curvature.mean - deviation * at_centres
    return math.hypot(deviation, taylor * math.sqrt(curvature.variance), shift)


def best_step(
    curvature: Curvature, n_centres: int, n_directions: int, repeats: float, sigma: float
) -> float:
    """The ε at which σ_y² is least on average: ε⁴ = 8 σ² m_X m_Φ² / (N c_r²).

    It may be longer than the ball allows, and is infinite if the reward is linear.
    """
    if not curvature.size:
        return math.inf
    return math.sqrt(sigma * n_directions * math.sqrt(8 * n_centres / repeats) / curvature.size)
