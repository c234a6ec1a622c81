"""The certified algorithm's Phase 1 beside CAB-LP's, and the single steps of Theorem 3's proof.

The steps are tried on *waves*, g(y) = sin(ωy) / ω, where each has a closed form.
"""

import math
from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from cablp import plugins
from cablp.algorithms import original
from cablp.algorithms.certified import epoch_groups
from cablp.algorithms.probes import probe
from cablp.algorithms.schedules.plan import Plan
from cablp.audit.instances import instance
from cablp.audit.seeds import Seeds
from cablp.audit.spec import Row
from cablp.environment import Environment
from cablp.environment.rewards._hiding import Wave
from cablp.experiments._harness.certified.trials import (
    every_epoch,
    hiding,
    phase1_alone,
    reward_constants,
    wave_named,
)
from cablp.numerics.geometry import largest_sine, lengths, sphere_points, subspace_error
from cablp.problem import LARGEST_BUDGET, Problem
from cablp.result import OK
from cablp.simulation import simulate
from cablp.stages import Estimate
from cablp.theory.bounds.certified_parameters import net_length

_MOST_SHRINKS = 1000
# The errors of CAB-LP's Phase 1 are tiny, and the solver's default gap would add one as large.
_GAP = 1e-5


def _on_wave(seeds: Seeds, shape: str, problem: Problem, fault: str = "none") -> Row:
    return phase1_alone(seeds, hiding(seeds, wave_named(shape, problem), problem), problem, fault)


def gentle(seeds: Seeds, *, shape: str, d: int, n: int, sigma: float) -> Row:
    """Phase 1 on a reward with k = 1 whose α, B, L and L₂ are known exactly."""
    return {"k": 1} | _on_wave(seeds, shape, Problem(d, 1, n, sigma))


def horizons(seeds: Seeds, *, d: int, k: int, n: int, sigma: float, fault: str) -> Row:
    """Phase 1 on a quadratic whose best arm is on the boundary, where a tilt costs most."""
    problem = Problem(d, k, n, sigma)
    return phase1_alone(seeds, instance(seeds, "quadratic_boundary", problem), problem, fault)


def unseen(seeds: Seeds, *, d: int, n: int, sigma: float, fault: str) -> Row:
    """Phase 1 on the wave that the adaptive probes can't see."""
    return _on_wave(seeds, "wave", Problem(d, 1, n, sigma), fault)


def centres(seeds: Seeds, *, frequency: float, d: int, scale: int) -> Row:
    """The gradients at one scale's centres. Nothing is played.

    Returns:
        true_strength, smoothed_strength: σ_k² / m_j, before and after averaging over a probe's
            ball.
        shift: The most that this averaging moves one of the gradients.
    """
    problem, wave = Problem(d, 1, 10**6, 0.0), Wave(frequency)
    ridge = hiding(seeds, wave, problem).reward
    enough_pairs = d * 2**scale * (scale + 2) ** 2
    group = epoch_groups(problem, ridge.basis, enough_pairs, seeds.rng("method"))[1 + scale]
    slopes, damping = lengths(ridge.gradient(group.centres)), wave.damping(d, group.length)
    return {
        "k": 1,
        "true_strength": float(np.mean(slopes**2)),
        "smoothed_strength": float(np.mean((damping * slopes) ** 2)),
        "shift": float(abs(1 - damping) * slopes.max()),
    } | reward_constants(seeds, ridge)


def columns(seeds: Seeds, *, shape: str, d: int, scale: int, pairs: int, sigma: float) -> Row:
    """One column's probes, at a random point of the unit sphere.

    Returns:
        deviation: How far Σ y_t φ_t is from its mean, 2 ε T / d times the smoothed gradient.
        differences: The length of y.
    """
    problem = Problem(d, 1, 2 * pairs, sigma)
    wave, rng = wave_named(shape, problem), seeds.rng("method")
    environment = hiding(seeds, wave, problem)
    centre, length = sphere_points(1, d, rng)[0], net_length(scale, 1, d, problem.margin)
    directions = sphere_points(pairs, d, rng)
    rewards, *_ = simulate(probe(centre, length, directions), environment)
    differences = rewards[:, 0] - rewards[:, 1]
    smoothed = wave.damping(d, length) * environment.reward.gradient(centre)
    mean = 2 * length * pairs / d * smoothed
    return {
        "k": 1,
        "n": problem.budget,
        "deviation": float(np.linalg.norm(differences @ directions - mean)),
        "differences": float(np.linalg.norm(differences)),
    } | reward_constants(seeds, environment.reward)


def epochs(seeds: Seeds, *, shape: str, d: int, n: int, sigma: float) -> Iterator[Row]:
    """A row for each scale of each epoch, up to n / 2 plays.

    Returns:
        adaptive_pairs, pairs: The epoch's U, and the scale's T.
        played_length, off_sphere: Its probes' length, and how far a centre is from the unit sphere.
        strength: σ_k of the scale's own columns of Z.
        certificate, size: The epoch's s and m_Z.
    """
    problem = Problem(d, 1, n, sigma)
    environment = hiding(seeds, wave_named(shape, problem), problem)
    constants = reward_constants(seeds, environment.reward)
    plays = every_epoch(problem, seeds.rng("method"), stop=lambda _: False)
    for epoch in simulate(plays, environment):
        adaptive, *net = epoch.groups
        ends = np.cumsum([len(group.centres) for group in epoch.groups])
        blocks = np.split(epoch.columns, ends)[1:-1]
        for scale, (group, block) in enumerate(zip(net, blocks, strict=True)):
            yield {
                "rounds": epoch.rounds,
                "scale": scale,
                "k": 1,
                "adaptive_pairs": len(adaptive.centres) * adaptive.pairs,
                "pairs": group.pairs,
                "played_length": group.length,
                "off_sphere": float(np.round(np.abs(lengths(group.centres) - 1).max(), 9)),
                "strength": float(np.linalg.norm(block, 2)),
                "certificate": epoch.result.certificate,
                "size": epoch.span.columns,
            } | constants


def errors(seeds: Seeds, *, reward: str, d: int, k: int, n: int, sigma: float) -> list[Row]:
    """A row for each epoch up to n / 2 plays: the true sin θ_max, and its certificate."""
    problem = Problem(d, k, n, sigma)
    environment = instance(seeds, reward, problem)
    plays = every_epoch(problem, seeds.rng("method"), stop=lambda _: False)
    return [
        {
            "rounds": epoch.rounds,
            "sine": largest_sine(epoch.result.subspace, environment.reward.basis),
            "certificate": epoch.result.certificate,
        }
        for epoch in simulate(plays, environment)
    ]


def best_steps(
    seeds: Seeds,
    *,
    reward: str,
    design: str,
    estimator: str,
    d: int,
    k: int,
    sigma: float,
    n_centres: int,
    oversampling: float,
    least_repeats: int,
    most_repeats: int,
    levels: int,
    step_ratio: float,
) -> Iterator[Row]:
    """CAB-LP's Phase 1 with the library's λ on one design, at the best ε for each of `levels` N.

    ε shrinks by `step_ratio` from the last N's best until the true error stops falling. The run
    that is reported draws fresh noise at the step found, so that the choice can't pick its noise.
    """
    problem = Problem(d, k, LARGEST_BUDGET, sigma)
    ridge = instance(seeds, reward, problem).reward
    alpha = ridge.alpha(seeds.rng("alpha"), samples=10_000)
    sizes = n_centres, math.ceil(oversampling * d * n_centres)
    drawn = plugins.load("design", design)(d, *sizes, seeds.rng("design"))
    solve = plugins.load("estimator", estimator)
    solve = partial(solve, tol=_GAP) if estimator == "dantzig" else solve

    def plan(repeats: int, shrinks: int) -> Plan:
        return Plan(*sizes, repeats, drawn.longest_step(problem.margin) / step_ratio**shrinks)

    def estimate(plan: Plan, purpose: str) -> Estimate:
        plays = original.phase1(problem, plan, seeds.rng("estimate"), lambda *_: drawn, solve)
        return simulate(plays, Environment(ridge, sigma, seeds.rng("noise", purpose, plan.repeats)))

    @cache
    def search_error(repeats: int, shrinks: int) -> float:
        return subspace_error(estimate(plan(repeats, shrinks), "search").basis, ridge.basis)

    shrinks = 0
    counts = np.geomspace(float(least_repeats), float(most_repeats), levels)
    # Six digits, so that no N depends on how a machine rounds a power.
    for repeats in sorted({round(float(f"{count:.6g}")) for count in counts}):
        while shrinks < _MOST_SHRINKS and (
            search_error(repeats, shrinks + 1) < search_error(repeats, shrinks)
        ):
            shrinks += 1
        best = plan(repeats, shrinks)
        found = estimate(best, "report")
        error = subspace_error(found.basis, ridge.basis)
        yield {
            "repeats": float(repeats),
            "rounds": float(best.rounds),
            "step": best.step,
            "error": error,
            "sine": largest_sine(found.basis, ridge.basis),
            "failed": found.status != OK,
            "alpha": alpha,
            "c2": ridge.c2,
        }
        # An estimate that is mostly noise can gain by chance from ever shorter steps.
        shrinks = shrinks if error < 1 else 0
