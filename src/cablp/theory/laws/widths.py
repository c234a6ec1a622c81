"""How many directions Φ needs, from the singular values of a Gaussian matrix [ours]."""

import math

import numpy as np
from scipy.optimize import minimize_scalar

from cablp.numerics.arrays import Floats
from cablp.theory.laws._gaussian import triangular_factors

_DRAWS = 400


def gaussian_width(d: int, n_centres: int, rank: int, rng: np.random.Generator) -> float:
    """The mean of the largest ⟨G, W⟩ over unit d×m_X matrices W of this rank, for Gaussian G."""
    return float(np.linalg.norm(_singular_values(d, n_centres, rng)[:, :rank], axis=1).mean())


def isometry_constant(width: float, n_directions: float) -> float:
    """δ_k ≈ (1 + E‖G_k‖_F / √m_Φ)² − 1, where E‖G_k‖_F is the `gaussian_width` at rank k.

    Range: d from about 30. This is Gordon's bound for a Gaussian Φ, so the truth is a little lower.
    """
    return (1 + width / math.sqrt(n_directions)) ** 2 - 1


def directions_for_recovery(d: int, n_centres: int, k: int, rng: np.random.Generator) -> float:
    """The m_Φ at which the selector recovers half of all X of rank k exactly, without noise.

    It is the statistical dimension of the cone in which the nuclear norm falls from X.
    Range: k < min(d, m_X), and d m_X from about 100. At k = min(d, m_X) it gives d m_X, which is
    enough but more than is needed.
    """
    if k >= min(d, n_centres):
        return d * n_centres
    outside = _singular_values(d - k, n_centres - k, rng)

    def squared_distance(scale: float) -> float:
        beyond = np.square(np.maximum(outside - scale, 0)).sum(axis=1).mean()
        return float(k * (d + n_centres - k + scale**2) + beyond)

    return float(minimize_scalar(squared_distance, bounds=(0, outside.max())).fun)


def _singular_values(rows: int, columns: int, rng: np.random.Generator) -> Floats:
    factors = triangular_factors(_DRAWS, max(rows, columns), min(rows, columns), rng)
    return np.asarray(np.linalg.svd(factors, compute_uv=False))
