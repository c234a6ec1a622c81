"""Proposition 3: how the conditioning α, the k-th eigenvalue of E[∇r ∇rᵀ], falls with d."""

import numpy as np

from cablp.numerics.arrays import Floats
from cablp.theory.bounds import Formula

conditioning_exponent = Formula("-1.0", "", "α = Θ(d^({}))", "Proposition 3", "text")
"""The rate at which α falls with d, for a fixed k.
It needs ∇²g(0) of full rank [restated], and either k ≥ 2 or ∇g(0) = 0 [ours].
"""


def _quadratic_alpha(slope: Floats, hessian: Floats, d: int) -> float:
    return float(np.linalg.eigvalsh(np.outer(slope, slope) + hessian @ hessian / d)[0])


quadratic_alpha = Formula(
    _quadratic_alpha, "slope hessian d", "α_g = σ_k(∇g(0) ∇g(0)ᵀ + (∇²g(0))² / d)", "Proposition 3"
)
"""The exact α of a quadratic g, and so of any g's quadratic part at 0."""


quadratic_remainder = Formula(
    "L3 * sqrt(k * (k + 2) / (d * (d + 2))) / 2",
    "hessian_lipschitz k d",
    "|√α − √(α_g)| ≤ {}",
    "Proposition 3, proof",
)
"""How far √α can be from that of g's quadratic part, if ∇²g is L₃-Lipschitz at 0."""
