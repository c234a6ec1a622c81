"""The formulas that the certified algorithm computes as it runs [ours]."""

from math import exp, lgamma, log2, sqrt

from cablp.theory.bounds import Formula

BALANCE = 32.0
"""β. Phase 1 stops once its certificate s is below 1 and has n s² ≤ β n₁.

Any β gives the same rate. A larger one lowers the regret and loosens the certificate; this one is
the least of a pilot's at which the regret was well below CAB-LP's.
"""
FAILURE = 0.05
"""The chance p that any certificate of a run is wrong."""
CENTRES_PER_AXIS = 3
"""An epoch has this many adaptive centres for each of the k directions."""


def epoch_failure(budget: float) -> float:
    """The chance that one epoch's certificate is wrong. At most log₂ n epochs share `FAILURE`."""
    return FAILURE / log2(max(budget, 2))


def _mean_length(dimension: float) -> float:
    return sqrt(2) * exp(lgamma((dimension + 1) / 2) - lgamma(dimension / 2))


mean_length = Formula(_mean_length, "dimension", symbol="chi(dimension)")
"""χ(j), the mean length of a standard Gaussian vector in j dimensions."""

noise_edge = Formula(
    "(sqrt(d - k) + sqrt(m_Z) + sqrt(2 * log(1 / p))) / chi(d - k)",
    "d k columns failure",
    "τ = {}",
    statement="certificate",
)
"""A bound τ, with probability 1 − p, on the norm of the probes' matrix Z outside A's rows.

m_Z is the sum of the squared weights of Z's columns; see `cablp.algorithms.probes`. χ(j) is the
mean length of a standard Gaussian vector in j dimensions.
"""

certified_sine = Formula(
    "tau / sigma_Z", "edge strength", "sin θ_max ≤ {}", statement="certificate"
)
"""The certificate: a bound on the largest angle between Z's top k directions and A's rows."""

net_centres = Formula("2^j * k", "scale k", "m_j = {}", statement="price", symbol="m_j")
"""The centres of the safety net's scale j."""

net_length = Formula("nu * sqrt(d / (d + m_j))", "scale k d margin", "ε_j = {}", statement="price")
"""The length of scale j's probes. They start on the unit sphere, and stay in the ball.

Only √(k/d) of a probe lies in the subspace, so they needn't shorten until m_j is about d.
"""

net_share = Formula(
    "1 / ((j + 1) * (j + 2))", "scale", "ψ_j = {}", statement="price", symbol="psi_j"
)
"""Scale j's share of the net's plays. The shares add up to 1."""

net_weight = Formula("sqrt(psi_j * d / (d + m_j))", "scale k d", "ω_j = {}", statement="price")
"""The weight of scale j's columns in Z. All scales together add under d to m_Z."""

phase1_cap = Formula(
    f"min(n / 4, ({CENTRES_PER_AXIS} * k * d * n)^(2 / 3))",
    "k d budget",
    "n_cap = {}",
    statement="weak_direction",
)
"""The most rounds that Phase 1 may take, whatever its certificate."""

certified_resolution: Formula[int] = Formula(
    "ceil((64 * n2)^(1 / (k + 4)))", "rounds k", "M = {}", statement="run_bound"
)
"""The points per unit length of the certified algorithm's grid. The 64 changes no rate."""
