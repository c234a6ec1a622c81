"""Two phases as published, but with centres drawn in the current estimate, in stages [ours]."""

from dataclasses import dataclass

import numpy as np

from cablp.designs import bernoulli
from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import sphere_points
from cablp.problem import Problem
from cablp.requests import Commit, PlayEach, Plays
from cablp.result import Result
from cablp.stages import BanditStage, Design, Estimate, EstimatorStage, Samples, Search

# Enough for the selector, so that either estimator can be used.
_DIRECTIONS_PER_UNKNOWN = 4


@dataclass(frozen=True)
class Stages:
    """`reach` is a centre's length over the radius, and `stride` the step over the longest one."""

    count: int = 3
    reach: float = 0.5
    stride: float = 1.0


def staged(
    problem: Problem,
    rng: np.random.Generator,
    *,
    rounds: int,
    stages: Stages,
    estimator: EstimatorStage,
    bandit: BanditStage,
    index: str,
) -> Plays[Result]:
    """Phase 1 takes about `rounds` rounds, in equal stages of at least one pass each.

    The first stage's centres lie in random directions, and each later stage's in the span of the
    gradients found so far.
    """
    d, k, sigma = problem.d, problem.k, problem.known_sigma
    n_centres = 2 * k
    n_directions = _DIRECTIONS_PER_UNKNOWN * k * (d + n_centres + 1)
    one_pass = stages.count * 2 * n_centres * n_directions
    repeats = max(1, round(rounds / one_pass))
    basis, gradients = np.eye(d), np.empty((d, 0))
    converged = True
    for _ in range(stages.count):
        centres = stages.reach * problem.radius * sphere_points(n_centres, len(basis), rng) @ basis
        design = Design(centres, bernoulli.draw(d, n_centres, n_directions, rng).phi)
        step = stages.stride * longest_central_step(design, problem.radius)
        latest = estimator((yield from central_differences(design, step, repeats, sigma)), k, rng)
        converged &= latest.status != "not-converged"
        gradients = np.hstack([gradients, latest.gradients])
        found = Estimate.from_gradients(gradients, k, rng, converged=converged)
        basis = found.basis
    yield Commit(basis)
    left = problem.budget - repeats * one_pass
    arm = yield from bandit(Search(basis, problem.radius, left, sigma, index), rng)
    return Result(x=arm, subspace=basis, status=found.status)


def longest_central_step(design: Design, radius: float) -> float:
    """The largest ε at which every x_j ± ε φ_ij lies in the ball."""
    along = np.abs(np.einsum("ilj,jl->ij", design.phi, design.centres))
    squares = np.einsum("ilj,ilj->ij", design.phi, design.phi)
    room = radius**2 - np.square(design.centres).sum(axis=1)
    return float(((np.sqrt(along**2 + squares * room) - along) / squares).min())


def central_differences(design: Design, step: float, repeats: int, sigma: float) -> Plays[Samples]:
    """Half of r(x + εφ) − r(x − εφ), presented as a one-sided difference from a reward of 0."""
    halves: list[Floats] = []
    for j, centre in enumerate(design.centres):
        ahead = yield PlayEach(centre + step * design.phi[:, :, j], repeats)
        behind = yield PlayEach(centre - step * design.phi[:, :, j], repeats)
        halves.append((ahead - behind) / 2)
    at_centres = np.zeros(len(design.centres))
    return Samples(design, step, 2 * repeats, sigma, at_centres, np.column_stack(halves))
