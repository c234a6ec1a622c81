"""Theorem 5: what the certified algorithm pays if a direction is weak, or k is too large [ours].

Λ (`relative`) takes the place of L / √α and L₂ / √α: along every direction, it bounds the first and
second derivatives by the root mean square of the slope on the unit sphere. The other symbols are
those of `cablp.theory.bounds.price`, with p_j and α_j computed for α = 1 and L = L₂ = Λ.
"""

from cablp.theory.bounds import Formula
from cablp.theory.bounds.price import inflation, unlucky_regret

missed_loss = Formula(
    "Lambda * (1 + nu) * kappa * (3 * Xi * tau / (2 * omega_j) + xi * sqrt(m_j))"
    " * sqrt(26 / (psi_j * n_cap))",
    "relative radius hardness budget edge weight centres factor share cap",
    "Δ_cap = {}",
    uses=[inflation],
)
"""What the subspace loses in a round if the cap has stopped Phase 1. It needs no gap."""

capped_price = Formula(
    "2 * B * n_cap + max(beta * L * (1 + nu) * Xi^2 * n_cap, n * Delta_cap) + unlucky_regret",
    "largest lipschitz radius balance budget cap missed risk",
    "E[R₁ + R₃] ≤ {}",
    uses=[inflation, unlucky_regret],
)
"""The expected price, where Δ_cap is the loss a round after a stop by the cap.

Its terms are for Phase 1's plays, the subspace at a stop by the rule or by the cap, and bad
luck.
"""

capped_exponent = Formula("2 / 3", "", "E[R₁ + R₃] = Õ(n^({}))")
"""The rate at which the price grows, however weak a direction is, up to logarithms."""
