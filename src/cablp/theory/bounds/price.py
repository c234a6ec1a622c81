"""Theorem 3: the price R₁ + R₃ that the certified algorithm pays for not knowing A [ours].

B (`largest`), L (`lipschitz`) and L₂ (`curvature`) bound |g|, |∇g| and ‖∇²g‖. The proof follows one
scale j of the safety net, which has m_j centres (`centres`), probes of length ε_j (`length`), the
share ψ_j of the net's plays, and the weight ω_j. U is an epoch's pairs at its adaptive centres, and
T its pairs at one centre of the scale.
`cablp.experiments._harness.certified.bounds` puts the steps together.
"""

from cablp.theory.bounds import Formula

_ratio = Formula("alpha / L^2", "alpha lipschitz")

unlucky_centres = Formula(
    "k * (2^(_ratio / 2) * ((1 - _ratio) / (1 - _ratio / 2))^(1 - _ratio / 2))^m_j",
    "alpha lipschitz k centres",
    "p_j = {}",
)
"""A bound p_j on the chance that the gradients at the scale's centres have σ_k² ≤ m_j α / 2."""

smoothing_shift = Formula("L2 * epsilon_j * sqrt(k / (d + 2))", "curvature length k d", "{}")
"""The most that a gradient moves if the reward is averaged over a ball of a probe's length."""

smoothed_conditioning = Formula(
    "max(sqrt(alpha / 2) - smoothing_shift, 0)^2", "alpha curvature length k d", "α_j = {}"
)
"""What is left of α at scale j: but for chance p_j, smoothed gradients have σ_k² ≥ m_j α_j."""

probe_spread = Formula("epsilon_j * L + sigma / sqrt(2)", "sigma lipschitz length", "v = {}")
"""The scale v of the difference within a pair of probes, from the slope and from the noise."""

deviation_factor = Formula("1 + sqrt(2 * log(3 * m_j * sqrt(n)))", "centres budget", "ξ = {}")
"""The factor ξ by which no column of the scale strays, but for a chance of 1 / √n."""

column_deviation = Formula(
    "2 * v * xi * sqrt(T)", "spread factor pairs", "|Σ y_t φ_t − E[Σ y_t φ_t]| ≤ {}"
)
"""How far a column can be from its mean, before it is divided by the length of y."""

longest_differences = Formula("3 * v * sqrt(T)", "spread pairs", "|y| ≤ {}")
"""A bound on the length of a column's T differences y, if T ≥ 4 ξ²."""

difficulty = Formula(
    "v * d / (epsilon_j * sqrt(alpha_j))", "spread length d smoothed_alpha", "κ = {}"
)
"""How hard the weakest direction is to see: after κ² pairs of probes it equals the noise."""

enough_pairs = Formula("16 * kappa^2 * xi^2", "hardness factor", "T ≥ {}")
"""The pairs at each centre from which a column strays by at most a quarter of its signal."""

least_strength = Formula(
    "omega_j * sqrt(m_j * T) / (2 * kappa)", "weight centres pairs hardness", "σ_k(Z) ≥ {}"
)
"""What the scale alone makes of Z's k-th singular value, once it has enough pairs."""

certificate_scale = Formula(
    "9 * kappa^2 * tau^2 / (psi_j * omega_j^2)", "hardness edge share weight", "Q = {}"
)
"""The Q for which an epoch's certificate has s² ≤ Q / U, once U is past the burn-in."""

burn_in_pairs = Formula(
    "2 * m_j * (d + enough_pairs + 1) / psi_j + Q",
    "hardness factor centres share d decay",
    "U₀ = {}",
)
"""The U from which the scale has enough pairs, and the certificate is below 1."""

longest_phase1 = Formula(
    "12 * (U0 + sqrt(n * Q / (2 * beta)))", "burn_in decay budget balance", "n₁ ≤ {}"
)
"""A bound on Phase 1's rounds: those up to the first epoch whose Q / U stops it."""

inflation = Formula("sqrt(max(1, log(n) / log(400)))", "budget", "Ξ = {}", symbol="Xi")
"""The factor Ξ by which no certificate of a run is wrong, but for a chance of 1 / √n."""

price_bound = Formula(
    "2 * B * n_max + L * (1 + nu) * Xi^2 * max(beta * n_max, 12 * n * U0 / n_cap) + unlucky_regret",
    "largest lipschitz radius balance budget longest burn_in cap risk",
    "E[R₁ + R₃] ≤ {}",
)
"""The expected price, for a bound n_max on Phase 1's rounds and the chance p_j of unlucky centres.

Its terms are for Phase 1's plays, the subspace at a stop by the rule or by the cap, and bad
luck.
"""

unlucky_regret = Formula("2 * B * (n * p_j + 2 * sqrt(n))", "largest budget risk")
"""What the runs lose in which the centres, a column or a certificate are unlucky."""

price_exponent = Formula("1 / 2", "", "E[R₁ + R₃] = Õ(n^({}))")
"""The rate at which the price R₁ + R₃ grows, for every k, up to logarithms."""

price_order = Formula("(d + 1 / alpha) * sqrt(n / alpha)", "d alpha budget", "{}")
"""The order of the price's leading term in n, d and α, up to logarithms."""
