"""What the theory prescribes for a whole run: the step's limit, the accuracy, and the lattice."""

from math import ceil, log, pow, sqrt

from cablp.bounds import formula, written


@formula("measurement", "Section 4", "restated", "ε ≤ {}")
def longest_step(margin: float, n_directions: float, d: int) -> float:
    """The largest ε that keeps the plays in the ball."""
    return margin * sqrt(n_directions / d)


@written("(n₂ / log n₂)")
def _over_its_log(rounds: float) -> float:
    return rounds / log(max(rounds, 2))


@formula("grid_bandit", "Lemma 4", "restated", "M = {}")
def grid_resolution(rounds: float, k: int) -> int:
    """Lattice points per unit length."""
    return ceil(pow(_over_its_log(rounds), 1 / (k + 2)))


@formula("conjecture", "after Theorem 1", "ours", "M = {}")
def moss_resolution(rounds: float, k: int) -> int:
    """The same for MOSS, whose regret has no logarithm to balance."""
    return ceil(pow(rounds, 1 / (k + 2)))


@formula("smooth_rate", "not in the paper", "ours", "M = {}")
def coarse_resolution(rounds: float, k: int) -> int:
    """Lattice points per unit length, which balance a loss of M⁻² a round against learning."""
    return ceil(pow(_over_its_log(rounds), 1 / (k + 4)))


@formula("regret", "Theorem 1", "restated", "f = {}")
def theorem_accuracy(log_n_over_n: float, k: int) -> float:
    """The accuracy that the theorem asks of Phase 1."""
    return pow(log_n_over_n, 1 / (k + 2)) / sqrt(k)


@formula("every_k", "not in the paper", "ours", "n₁ ∝ (n / log n)^({})")
def retuned_exponent(k: int) -> float:
    """The length of Phase 1 at which R₃ ∝ n f² has Lemma 4's rate."""
    return 2 / (k + 2)


@formula("every_k", "not in the paper", "ours", "f = {}")
def retuned_accuracy(log_n_over_n: float, k: int) -> float:
    """The accuracy that this length buys, as n₁ ∝ f⁻⁴."""
    return pow(log_n_over_n, retuned_exponent(k) / 4)


@formula("smooth_rate", "not in the paper", "ours", "n₁ ∝ (n / log n)^({})")
def smooth_exponent(k: int) -> float:
    """The same for the coarse grid's rate. At k = 1 that would cost more in R₁ than it saves."""
    return 4 / (max(k, 2) + 4)


@formula("smooth_rate", "not in the paper", "ours", "f = {}")
def smooth_accuracy(log_n_over_n: float, k: int) -> float:
    """The accuracy that this length buys."""
    return pow(log_n_over_n, smooth_exponent(k) / 4)


def lattice_resolution(rounds: float, k: int, index: str) -> int:
    return (moss_resolution if index == "moss" else grid_resolution)(rounds, k)
