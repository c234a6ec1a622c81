"""The sizes, the step and the level λ that the theory prescribes for Phase 1."""

from dataclasses import dataclass
from math import ceil, log, sqrt

from cablp.bounds import formula, in_logarithms, written


@dataclass(frozen=True, kw_only=True)
class ProofConstants:
    """The problem's constants, and the proof's free ones: δ, ρ, γ and the failure chance p."""

    d: int
    k: int
    alpha: float
    c2: float
    sigma: float
    delta: float = 0.2
    rho: float = 0.5
    gamma: float = 3.2
    failure: float = 0.05


@formula("rip", "(4.9)", "restated", "q(δ) = {}")
@written("q({})")
def concentration_rate(delta: float) -> float:
    """What each measurement takes off the logarithm of the failure probability."""
    return (delta**2 - delta**3 / 9) / 144


@formula("rip", "(4.9)", "restated", "u(δ) = {}")
@written("u({})")
def covering_rate(delta: float) -> float:
    """What each degree of freedom adds to it."""
    return log(36 * sqrt(2) / delta)


def log_covering_number(delta: float, rank: int, d: int, n_centres: int) -> float:
    return rank * (d + n_centres + 1) * covering_rate(delta)


def promised_directions(delta: float, rank: int, d: int, n_centres: int, failure: float) -> int:
    """The least m_Φ at which (4.9) gives δ_rank ≤ δ with probability 1 − `failure`."""
    needed = log_covering_number(delta, rank, d, n_centres) + log(2 / failure)
    return ceil(needed / concentration_rate(delta))


@formula("dantzig", "Lemma 2", "restated", "δ_4k < δ < {}")
def largest_delta() -> float:
    """The isometry that the lemma asks for."""
    return sqrt(2) - 1


@formula("dantzig", "Lemma 2", "restated", "γ > {}")
def least_gamma() -> float:
    """From here on, λ fails to cover the noise with a chance that falls with m."""
    return 2 * sqrt(log(12))


@formula("dantzig", "Lemma 2", "ours", "C₀ = {}")
@written("C₀")
def recovery_constant(delta: float) -> float:
    """The constant that the paper leaves open, by the argument of Candès and Plan."""
    if not 0 <= delta < largest_delta():
        raise ValueError(f"delta must be at least 0 and below {largest_delta():.4f}, not {delta}")
    return 256 / (1 - (1 + sqrt(2)) * delta) ** 2


@formula("dantzig", "Lemma 2", "restated", "m = {}")
@written("m")
def longer_side(d: int, n_centres: int) -> int:
    """The longer side of X."""
    return max(d, n_centres)


@formula("dantzig", "Lemmas 2 and 3", "restated", "a₁ = {}")
@written("a₁")
def curvature_constant(s: ProofConstants) -> float:
    """The Taylor term's coefficient."""
    return s.c2 * s.d * s.k**2


@formula("dantzig", "Lemma 2", "restated", "{}")
def noise_constant(s: ProofConstants) -> float:
    """The noise term's coefficient in λ. Lemma 3's D and Proposition 1's N follow from it."""
    return 8 * s.gamma * s.sigma


@formula("dantzig", "Lemma 2", "restated", "λ = {}")
def stated_lambda(
    s: ProofConstants, n_centres: int, n_directions: int, step: float, repeats: float
) -> float:
    """The selector's level. The lemma itself has N = 1."""
    taylor = curvature_constant(s) * step * n_centres / sqrt(n_directions)
    size = sqrt(n_centres * n_directions * longer_side(s.d, n_centres))
    return sqrt(1 + s.delta) * (taylor + noise_constant(s) * size / (step * sqrt(repeats)))


@formula("subspace", "Lemma 3", "restated", "b₁ = {}")
@written("b₁")
def signal_constant(s: ProofConstants) -> float:
    """The coefficient of the accuracy f."""
    recovery = sqrt(recovery_constant(s.delta) * (1 + s.delta))
    return sqrt((1 - s.rho) * s.alpha) / (recovery * (sqrt(s.k) + sqrt(2)))


def _noise_term(s: ProofConstants, n_centres: int) -> float:
    """The 4ac of the quadratic in ε that holds λ down to what Lemma 3 needs."""
    size = sqrt(n_centres * longer_side(s.d, n_centres))
    return 4 * noise_constant(s) * curvature_constant(s) * size


@formula("subspace", "Lemma 3", "restated", "D = {}")
@written("D")
def discriminant(s: ProofConstants, accuracy: float, n_centres: int, repeats: float) -> float:
    """The prose asks that it be positive. The lemma itself has N = 1."""
    return (accuracy * signal_constant(s)) ** 2 - _noise_term(s, n_centres) / sqrt(repeats)


@formula("subspace", "(4.11)", "restated", "{} ≤ ε ≤ {}")
def step_window(
    s: ProofConstants, accuracy: float, n_centres: int, n_directions: float, repeats: float
) -> tuple[float, float] | None:
    """The least and the largest ε allowed. There are none unless D > 0."""
    spread = discriminant(s, accuracy, n_centres, repeats)
    if spread <= 0:
        return None
    middle = accuracy * signal_constant(s)
    scale = 2 * curvature_constant(s) * sqrt(n_centres / n_directions)
    return (middle - sqrt(spread)) / scale, (middle + sqrt(spread)) / scale


@formula("averaging", "Proposition 1", "restated", "N > {}")
def least_repeats(s: ProofConstants, accuracy: float, n_centres: int) -> float:
    """The N at which D = 0."""
    return _noise_term(s, n_centres) ** 2 / (accuracy * signal_constant(s)) ** 4


def log_least_repeats(s: ProofConstants, log_accuracy: float, n_centres: int) -> float:
    return in_logarithms(lambda accuracy: least_repeats(s, accuracy, n_centres), log_accuracy)


@formula("averaging", "Proposition 1", "restated", "m_X = {}")
def stated_centres(s: ProofConstants) -> int:
    """Enough centres for Lemma 3's floor under σ_k(X) to fail with probability at most p."""
    return ceil(2 * s.k * s.c2**2 * log(s.k / s.failure) / (s.alpha * s.rho**2))


@formula("averaging", "Proposition 1", "restated", "m_Φ = {}")
def stated_directions(s: ProofConstants, n_centres: int) -> int:
    """Enough directions for δ_4k ≤ δ to fail with probability at most p."""
    return promised_directions(s.delta, 4 * s.k, s.d, n_centres, s.failure)
