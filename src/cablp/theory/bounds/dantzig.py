"""Lemma 2: the error of the matrix Dantzig selector, which estimates the gradients X."""

from cablp.theory.bounds import Formula
from cablp.theory.bounds.phase1_parameters import longer_side, recovery_constant
from cablp.theory.bounds.rip import rip_probability

recovery_bound = Formula(
    "sqrt(C0 * k) * lambda",
    "k lam delta",
    "‖X̂_k − X‖_F ≤ {}",
    "Lemma 2",
    "restated",
    uses=[recovery_constant],
)
"""A bound on the selector's error at rank k, for δ_4k < δ and any λ ≥ ‖Φ*(w + H)‖.

That any such λ will do is Candès and Plan's own lemma.
"""

covering_exponent = Formula(
    "gamma^2 / 2 - 2 * log(12)", "gamma", "c = {}", "Lemma 2", "restated", symbol="c"
)
"""The rate c at which the chance that λ is too small falls with m (Lemma 2)."""

uncovered_noise_probability = Formula(
    "4 * exp(-c * m)", "gamma d n_centres", "{}", "Lemma 2", "restated", uses=[longer_side]
)
"""A bound on the chance that Lemma 2's λ is too small, that is, below ‖Φ*(w + H)‖."""

recovery_probability = Formula(
    "rip_probability(delta, 4 * k, d, m_X, m_Phi) - uncovered_noise_probability",
    "delta gamma k d n_centres n_directions",
    "{}",
    "Lemma 2",
    "restated",
    uses=[rip_probability],
)
"""A lower bound on the chance that Lemma 2's bound on the selector's error holds."""

inexact_bound = Formula(
    "recovery_bound + (delta * sqrt(C0) / 4 + sqrt(2)) * Delta_X / sqrt(k)",
    "k lam delta excess",
    "‖X̂_k − X‖_F ≤ {}",
    "footnote 5",
    uses=[recovery_constant],
)
"""The error of an inexact solve: a feasible point whose nuclear norm is at most ‖X‖_* + Δ_X."""
