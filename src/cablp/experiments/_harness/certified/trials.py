"""Runs of the certified algorithm's Phase 1, and what trials record of them and of the reward."""

from collections.abc import Callable

import numpy as np

from cablp.algorithms import certified
from cablp.algorithms.certified import Epoch
from cablp.audit.seeds import Seeds
from cablp.audit.spec import Row
from cablp.environment import Environment
from cablp.environment.rewards._hiding import Wave
from cablp.environment.ridge import Ridge
from cablp.link import Link
from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import completed_basis, random_basis
from cablp.problem import Problem
from cablp.requests import Plays
from cablp.simulation import simulate

# The theorems need α from below, so they get this share of a Monte Carlo estimate.
_ALPHA_SHARE = 0.9
_FREQUENCIES = {"linear": 0.0, "sine": 1.0}


def wave_named(shape: str, problem: Problem) -> Wave:
    """The g that is "linear" (y), "sine" (sin y), or the "wave" that adaptive probes can't see."""
    if shape == "wave":
        return Wave.unseen(problem.d, problem.radius / 2)
    return Wave(_FREQUENCIES[shape])


def hiding(seeds: Seeds, link: Link, problem: Problem) -> Environment:
    """This g in a random subspace."""
    ridge = Ridge(link, random_basis(link.k, problem.d, seeds.rng("subspace")), problem.radius)
    return Environment(ridge, problem.known_sigma, seeds.rng("noise"), budget=problem.budget)


def reward_constants(seeds: Seeds, ridge: Ridge) -> Row:
    """α, the radius 1+ν, and the bounds B (`largest`), L (`lipschitz`) and L₂ (`curvature`)."""
    largest, lipschitz, curvature = ridge.derivative_bounds
    if isinstance(ridge.link, Wave):
        alpha, lipschitz = ridge.link.alpha(ridge.d), ridge.link.derivative_bounds(1).gradient
    else:
        alpha = max(_ALPHA_SHARE * ridge.alpha(seeds.rng("alpha"), samples=20_000), 0)
    return {
        "alpha": alpha,
        "largest": largest,
        "lipschitz": lipschitz,
        "curvature": curvature,
        "radius": ridge.radius,
    }


def every_epoch(
    problem: Problem, rng: np.random.Generator, stop: Callable[[Epoch], bool]
) -> Plays[list[Epoch]]:
    """Run Phase 1 until `stop`, or until half of the budget, and return all of its epochs."""
    epochs: list[Epoch] = []

    def note(epoch: Epoch) -> bool:
        epochs.append(epoch)
        return stop(epoch)

    last = yield from certified.phase1(problem, rng, note)
    # If the budget ended Phase 1, `note` wasn't asked about the last epoch.
    return epochs if epochs and epochs[-1] is last else [*epochs, last]


def phase1_alone(
    seeds: Seeds, environment: Environment, problem: Problem, fault: str = "none"
) -> Row:
    """One Phase 1, which settles R₁ and R₃.

    A `fault` is "stops_at_once", after one epoch; "no_cap", so that only the rule or half of the
    budget stops it; or "no_net".

    Returns:
        phase1_rounds, r1, r3: n₁, R₁, and the R₃ of the n − n₁ rounds that would follow.
        r3_orthogonal: R₃ if the subspace had been at right angles to the estimate, for controls.
        certificate: The bound s on sin θ_max.
    """
    ridge, n = environment.reward, problem.budget
    stops: dict[str, Callable[[Epoch], bool]] = {
        "stops_at_once": lambda epoch: True,
        "no_cap": lambda epoch: certified.is_good_enough(epoch.result.certificate, n, epoch.rounds),
    }
    plays = certified.phase1(problem, seeds.rng("method"), stops.get(fault), net=fault != "no_net")
    last = simulate(plays, environment)
    return {
        "phase1_rounds": last.rounds,
        "r1": environment.regret.r1,
        "r3": (n - last.rounds) * ridge.mismatch(last.result.subspace),
        "r3_orthogonal": (n - last.rounds) * orthogonal_loss(seeds, ridge, last.result.subspace),
        "certificate": last.result.certificate,
    } | reward_constants(seeds, ridge)


def orthogonal_loss(seeds: Seeds, ridge: Ridge, subspace: Floats) -> float:
    """What a round would lose in a subspace at right angles to this one."""
    return ridge.mismatch(completed_basis(subspace, len(subspace) + 1, seeds.rng("fault"))[-1:])
