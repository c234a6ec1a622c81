"""Theorem 8: the regret of the zooming Phase 2 [ours]. Its terms are in `stages.bandits.zoom`.

L′₂ (`bend`) is L₂ + L / (1+ν), and b is the allowance of a level's cubes.
"""

from cablp.theory.bounds import Formula, Rate
from cablp.theory.bounds.zoom_parameters import zoom_confidence

survivor_gap = Formula("12 * b", "allowance", "Δ ≤ {}")
"""The most that the arm of a cube loses in a round, if the cube is split."""

level_regret = Formula(
    "K * (2 * B + 48 * sigma^2 * ell / b)",
    "arms largest sigma rounds allowance",
    "{}",
    uses=[zoom_confidence],
)
"""A bound on the regret of one level, which begins with K cubes, and so K arms."""

zoom_bound = Formula(
    "2^k * K_c * (2 * B * (2 + log(1 + b_max * sqrt(n2) / sigma)) + 80 * sigma * sqrt(ell * n2))"
    " + 2 * B * sqrt(n2)",
    "cubes k largest sigma rounds first_allowance",
    "E[R₂] ≤ {}",
    uses=[zoom_confidence],
)
"""A bound on the expected regret, if no level splits more than K_c cubes.

Here b_max is the first level's allowance.
"""

zoom_rate: Formula[Rate] = Formula("1 / 2, 1 / 2", "k", "E[R₂] = O(n₂^({}) (log n₂)^({}))")
"""The rate where every maximum is a nonsingular peak, for every k."""

whole_zoom_rate = Formula("1 / 2", "", "E[R] = Õ(n^({}))")
"""The rate of the certified algorithm's whole regret if it zooms, and g's maxima are such peaks."""
