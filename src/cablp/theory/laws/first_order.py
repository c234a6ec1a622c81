"""E and N in closed form [ours]. Range: E below about 0.3, so that first order is enough.

`inflation` is μ, the variance of the estimate's entries over σ_y². It is m_Φ / (m_Φ − d m_X − 1)
for least squares, which is the selector at λ = 0 with m_Φ > d m_X + 1, and tends to 1 as m_Φ grows.
"""

import math

import numpy as np

from cablp.numerics.arrays import Floats
from cablp.theory.laws.noise import Curvature, best_step, noise_level


def error_at_noise(gradients: Floats, k: int, noise: float, inflation: float = 1) -> float:
    """The root mean square of E, from E² ≈ 2 μ (d − k) σ_y² tr((XXᵀ)⁺). X is d×m_X, of rank k."""
    weakness = np.sum(np.linalg.svd(gradients, compute_uv=False)[:k] ** -2.0)
    return noise * math.sqrt(2 * inflation * (len(gradients) - k) * weakness)


def repeats_needed(
    error: float,
    gradients: Floats,
    k: int,
    curvature: Curvature,
    n_directions: int,
    sigma: float,
    inflation: float = 1,
) -> float:
    """The N at which E falls to `error`, with ε at its `best_step`, where E⁴ falls as 1/N.

    Range: σ > 0 and a curved reward, with that step short enough to stay in the ball.
    """
    sizes = gradients.shape[1], n_directions
    played_once = noise_level(curvature, *sizes, 1, best_step(curvature, *sizes, 1, sigma), sigma)
    return (error_at_noise(gradients, k, played_once, inflation) / error) ** 4
