"""The set-up that most trials share."""

from cablp.audit.seeds import Seeds
from cablp.environment import Environment
from cablp.environment.ridge import random_ridge
from cablp.problem import DEFAULT_MARGIN, Problem

# Each instance draws its ν within this share of `margin`. With one ν for all, whether a lattice
# point lands near the boundary depends on M alone, and that luck would bend every slope.
MARGIN_SPREAD = 0.25


def drawn_problem(
    seeds: Seeds, d: int, k: int, n: int, sigma: float, margin: float = DEFAULT_MARGIN
) -> Problem:
    """A problem whose ν is drawn near `margin`, so that no lattice is always lucky at the edge."""
    stretch = 1 + MARGIN_SPREAD * seeds.rng("margin").uniform(-1, 1)
    return Problem(d, k, n, sigma, margin * stretch)


def instance(
    seeds: Seeds, reward: str, problem: Problem, noise: str = "gaussian", *, limited: bool = True
) -> Environment:
    """A random member of a reward family under this law of noise, at the problem's σ.

    With `limited` off, the environment allows any number of rounds, as a Phase 1 on its own needs.
    """
    ridge = random_ridge(reward, problem.d, problem.k, problem.radius, seeds.rng("reward"))
    budget = problem.budget if limited else None
    return Environment(ridge, problem.known_sigma, seeds.rng("noise"), budget=budget, noise=noise)
