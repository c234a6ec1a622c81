"""The restricted isometry property of the Bernoulli design (4.9)."""

from cablp.theory.bounds import Formula
from cablp.theory.bounds.phase1_parameters import concentration_rate, log_covering_number

rip_probability = Formula(
    "1 - 2 * exp(-m_Phi * q(delta) + log_covering_number)",
    "delta rank d n_centres n_directions",
    "{}",
    "(4.9)",
    "text",
    uses=[concentration_rate, log_covering_number],
)
"""A lower bound on the chance that Φ is a δ-isometry at rank k. It is vacuous at 0 or less."""

deviation_probability = Formula(
    "2 * exp(-m_Phi * q(6 * t))",
    "deviation n_directions",
    "{}",
    "(4.9), proof",
    uses=[concentration_rate],
)
"""A bound on the chance that |Φ(W)|² is more than t from 1, for one unit W and 0 < t < 1.

q(6t) = t²/4 − t³/6 is Chernoff's rate for a mean of squared Rademacher sums. So q(δ) is the
rate at a deviation of δ/6, and testing it at δ itself would leave a factor of 36 to spare.
"""
