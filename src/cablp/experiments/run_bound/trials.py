"""Whole runs of the certified algorithm, and its grid alone."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.spatial import KDTree

from cablp.algorithms.certified import certified, resolution
from cablp.audit.instances import drawn_problem, instance
from cablp.audit.seeds import Seeds
from cablp.audit.spec import Row
from cablp.environment import Environment
from cablp.environment.rewards._hard import HIGHEST_ON_RING, Ring, ring
from cablp.experiments._harness.certified.trials import (
    hiding,
    orthogonal_loss,
    reward_constants,
    wave_named,
)
from cablp.numerics.geometry import ball_points, largest_sine, random_basis, sphere_points
from cablp.numerics.lattice import lattice
from cablp.problem import Problem
from cablp.requests import Commit, Plays, Request, RunUcb
from cablp.simulation import simulate
from cablp.simulation.driving import intercept
from cablp.stages.bandits.coarse import coarse_points

_NEVER_SETTLES = 1e6
_PLACES_TRIED = 2000


def whole_run(seeds: Seeds, environment: Environment, problem: Problem, fault: str = "none") -> Row:
    """One whole run. A `fault` changes Phase 2's request on its way to the environment.

    It is "random_subspace", "greedy" (no bonus for exploring) or "even_play" (nothing but the
    bonus).

    Returns:
        r1, r2, r3, phase1_rounds: The parts of the regret, and n₁.
        r3_orthogonal: R₃ if the subspace had been at right angles to the estimate, for controls.
        ledger_error: By how many rounds the two phases miss the budget.
        certificate, sine: The bound s on sin θ_max, and its true value.
        resolution, arms: The grid's M and K.
        gap: What the grid's best arm loses in a round, against the subspace's best arm.
        estimate: Only if the problem has no σ: the one that the algorithm estimated.
    """
    ridge, grids = environment.reward, list[RunUcb]()
    random_subspace = random_basis(problem.k, problem.d, seeds.rng("fault"))

    def watch(request: Request) -> Plays[Any]:
        if isinstance(request, Commit | RunUcb) and fault == "random_subspace":
            request = replace(request, basis=random_subspace)
        if isinstance(request, RunUcb) and fault == "greedy":
            request = replace(request, width=0.0)
        if isinstance(request, RunUcb) and fault == "even_play":
            request = replace(request, width=_NEVER_SETTLES * request.width)
        if isinstance(request, RunUcb):
            grids.append(request)
        return (yield request)

    plays = intercept(certified(problem, seeds.rng("method")), watch)
    result, (grid,) = simulate(plays, environment), grids
    best_arm = float(np.max(ridge.value_within(grid.basis, grid.points)))
    return {
        **environment.regret._asdict(),
        "r3_orthogonal": grid.rounds * orthogonal_loss(seeds, ridge, result.subspace),
        "phase1_rounds": environment.phase1_rounds,
        "ledger_error": abs(environment.phase1_rounds + grid.rounds - problem.budget),
        "certificate": result.certificate,
        "sine": largest_sine(result.subspace, ridge.basis),
        "resolution": resolution(grid.rounds, problem.k, problem.radius),
        "arms": len(grid.points),
        "gap": ridge.maximum - ridge.mismatch(grid.basis) - best_arm,
        **({"estimate": result.sigma or 0.0} if problem.sigma is None else {}),
    } | reward_constants(seeds, ridge)


def gentle(seeds: Seeds, *, shape: str, d: int, n: int, sigma: float) -> Row:
    """The certified algorithm on a reward with k = 1 whose α, B, L and L₂ are known exactly."""
    problem = drawn_problem(seeds, d, 1, n, sigma)
    return {"k": 1} | whole_run(seeds, hiding(seeds, wave_named(shape, problem), problem), problem)


def runs(seeds: Seeds, *, reward: str, d: int, k: int, n: int, sigma: float) -> Row:
    """The certified algorithm on a random member of a family of rewards."""
    problem = drawn_problem(seeds.shared(), d, k, n, sigma)
    return whole_run(seeds.shared(), instance(seeds.shared(), reward, problem), problem)


def on_ring(
    seeds: Seeds,
    *,
    d: int,
    k: int,
    n: int,
    height_factor: float,
    sigma: float,
    most_arms: int = 0,
    fault: str = "none",
) -> Row:
    """A `whole_run` on a ring whose bump is `height_factor` times n^(−2/(k+4)) high.

    The power of n only centres the sweep: what is reported is the largest regret over it.
    `most_arms` only selects the cells.
    """
    problem = drawn_problem(seeds, d, k, n, sigma)
    height = min(height_factor * n ** (-2 / (k + 4)), HIGHEST_ON_RING)
    environment = hiding(seeds, ring(height, k, problem.radius, seeds.rng("reward")), problem)
    return {"height": height} | whole_run(seeds, environment, problem, fault)


def planted(seeds: Seeds, *, d: int, k: int, n: int, sigma: float, fault: str) -> Row:
    """The certified algorithm, sound or with a fault, on a quadratic that peaks on the boundary."""
    problem = drawn_problem(seeds, d, k, n, sigma)
    return whole_run(seeds, instance(seeds, "quadratic_boundary", problem), problem, fault)


def untold(seeds: Seeds, *, d: int, k: int, n: int, sigma: float) -> Row:
    """The same without a fault, if the algorithm has to estimate σ.

    `ledger_error` is then the number of rounds that the estimate took.
    """
    problem = drawn_problem(seeds, d, k, n, sigma)
    environment = instance(seeds, "quadratic_boundary", problem)
    return whole_run(seeds, environment, replace(problem, sigma=None))


def holes(seeds: Seeds, *, shape: str, k: int, n: int, fault: str = "none") -> Row:
    """What the grid's best arm loses in a round, if the maximum lies in the largest hole found.

    A "bump" is sharply curved and hardly sloped. A "slope" is linear, so it peaks on the sphere.
    With the fault "no_sphere", the grid is the lattice alone, without its arms on the sphere.
    """
    radius, rng = drawn_problem(seeds, k, k, n, 0.0).radius, seeds.rng("reward")
    spacing = resolution(n, k, radius)
    points = (lattice if fault == "no_sphere" else coarse_points)(k, spacing, radius)
    if shape == "slope":
        places = radius * sphere_points(_PLACES_TRIED, k, rng)
    else:
        places = ball_points(_PLACES_TRIED, k, radius, rng)
        places = places[np.linalg.norm(places, axis=1) > 3 / 4]
    place = places[np.argmax(KDTree(points).query(places)[0])]
    if shape == "slope":
        gap = radius - max(points @ place) / radius
        largest, lipschitz, curvature = radius, 1.0, 0.0
    else:
        bump = Ring(place, HIGHEST_ON_RING)
        gap = bump.height - bump.value(points).max()
        largest, lipschitz, curvature = bump.derivative_bounds(radius)
    constants = {"largest": largest, "lipschitz": lipschitz, "curvature": curvature}
    return {"gap": float(gap), "resolution": spacing, "radius": radius, **constants}
