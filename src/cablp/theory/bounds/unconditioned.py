"""Theorem 7: the least regret on Lipschitz rewards, with no condition on α [ours]."""

from math import exp, lgamma, pi, pow

from cablp.theory.bounds import Formula
from cablp.theory.bounds.conjecture import moss_regret
from cablp.theory.bounds.unconditioned_parameters import hiding_dimension


def _ball_volume(dimension: float) -> float:
    return pow(pi, dimension / 2) / exp(lgamma(dimension / 2 + 1))


ball_volume = Formula(_ball_volume, "dimension", symbol="V(dimension)")
"""V(j), the volume of the unit ball in j dimensions."""

unconditioned_rate = Formula("(d + k) / (d + k + 2)", "d k", "E[R] = Θ(n^({}))")
"""The least possible rate, for d ≥ k + 2. It tends to 1 as d grows."""

cone_chance = Formula(
    "V(k - 1) * V(d - k) * 2^((d - k) / 2) * (h / (1 + nu))^J / (d * V(d) * (1 - h / (1 + nu))^k)",
    "height radius d k",
    "1 / K_h = {}",
    uses=[hiding_dimension],
)
"""The most chance that an arm meets a cone of height h on the boundary, if A is random."""

nearest_point_loss = Formula(
    "4 * L * (1 + nu) / ((d - k) * V(d - k) * V(k) / (d * V(d)) * K)^(1 / J)",
    "lipschitz radius arms d k",
    "{}",
    uses=[hiding_dimension],
)
"""A bound on what the best of K random points of the sphere loses in a round, on average."""

random_points_bound = Formula(
    "n2 * nearest_point_loss + moss_regret(n2, B, sigma, K)",
    "rounds largest lipschitz radius sigma arms d k",
    "E[R] ≤ {}",
    uses=[moss_regret],
)
"""A bound on the expected regret of MOSS on K random points of the sphere."""
