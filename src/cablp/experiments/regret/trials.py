"""Whole runs of CAB-LP, and the budget that the theorem's own schedule would need."""

import math
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import numpy as np

from cablp import plugins
from cablp.algorithms.original import original
from cablp.algorithms.schedules.calibrated import Constants, calibrated_plan, plan_for_rounds
from cablp.algorithms.schedules.plan import Plan
from cablp.algorithms.schedules.theorem import (
    log_accuracy,
    log_least_budget,
    log_phase1_rounds,
    stated_plan,
)
from cablp.audit.instances import drawn_problem, instance
from cablp.audit.seeds import Seeds
from cablp.audit.spec import Row
from cablp.environment import Environment
from cablp.environment.ridge import Ridge, random_ridge
from cablp.experiments._harness.rates.logs import Log
from cablp.experiments._harness.rates.trials import (
    plateau_at,
)
from cablp.forecasting import forecast, measure
from cablp.link import DerivativeBounds, Link
from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import random_basis
from cablp.numerics.lattice import lattice_size
from cablp.problem import DEFAULT_MARGIN, Problem
from cablp.result import OK
from cablp.simulation import simulate
from cablp.simulation.blocks import run_in_blocks
from cablp.stages import Estimate, Samples
from cablp.stages.estimators import dantzig
from cablp.theory.bounds.phase1_parameters import (
    ProofConstants,
    stated_centres,
    stated_directions,
    stated_lambda,
)
from cablp.theory.bounds.run_parameters import lattice_resolution, theorem_accuracy
from cablp.theory.bounds.stand_ins import in_run, only_ours

# The largest design that the study's memory allows.
_MOST_ENTRIES = 3e7
_MEASURED = ("r1", "r2", "r3", "ledger_error", "phase1_rounds", "arms")
# The reward on which a wrong subspace matters. Were the maximum inside the ball, a tilted subspace
# would still reach it.
_PEAK_ON_BOUNDARY = "quadratic_boundary"
# Only centres on the rim have a slope. Phase 1 needs k of them, so it gets more to draw from.
_MANY_CENTRES = Constants(centres_per_rank=6.0, directions_per_unknown=4.0)


class _Sine(Link):
    """g = sin. It has C₂ = 1 with a large α, which keeps the stated design small."""

    def value(self, y: Floats) -> Floats:
        return np.asarray(np.sin(y[..., 0]))

    def gradient(self, y: Floats) -> Floats:
        return np.cos(y)

    def derivative_bounds(self, radius: float) -> DerivativeBounds:
        return DerivativeBounds(1.0, 1.0, 1.0)


def _logged_run(seeds: Seeds, problem: Problem, environment: Environment, **options: Any) -> Row:
    """A run's regret, and as `ledger_error` how far the log's regret and rounds are from it."""
    log, ridge = Log(), environment.reward
    plays = original(problem, seeds.rng("method"), index="fixed-horizon", **options)
    result = run_in_blocks(log.watch(plays), environment)
    errors = np.subtract(log.regret(ridge), environment.regret) / environment.regret.total
    return {
        **environment.regret._asdict(),
        "ledger_error": np.abs(errors).max() + abs(log.rounds - problem.budget),
        "phase1_rounds": environment.phase1_rounds,
        "arms": len(log.arms[-1]),
        "radius": problem.radius,
        "c2": ridge.c2,
        "failed": result.status != OK,
    }


def own_schedule(seeds: Seeds, *, n: int, delta: float, rho: float, fault: str) -> Row:
    """A run whose sizes, step and λ are all the theorem's, at d = 2, k = 1 and σ = 0.

    Without noise N = 1 is enough, so Phase 1 fits. `promised` is the chance that the bound holds.
    Sizes from entered formulas may not fit the budget or the memory. Then nothing is `played`.
    """
    problem = drawn_problem(seeds, d=2, k=1, n=n, sigma=0.0)
    ridge = Ridge(_Sine(1), random_basis(1, 2, seeds.rng("reward")), problem.radius)
    alpha = ridge.alpha(seeds.rng("alpha"))
    stated = ProofConstants(d=2, k=1, alpha=alpha, c2=ridge.c2, sigma=0.0, delta=delta, rho=rho)
    with in_run({**vars(stated), "margin": problem.margin}):
        accuracy = theorem_accuracy(math.log(n) / n, k=1)
        plan = stated_plan(stated, accuracy, problem.margin)
        lam = stated_lambda(stated, plan.n_centres, plan.n_directions, plan.step, plan.repeats)

    def estimator(samples: Samples, k: int, rng: np.random.Generator) -> Estimate:
        if fault == "random_subspace":
            return Estimate.from_gradients(rng.standard_normal((2, 1)), k, rng)
        return dantzig.estimate(samples, k, rng, lam=lam, tol=1e-6)

    setting: Row = {
        name: getattr(stated, name) for name in ("d", "k", "sigma", "alpha", "gamma", "failure")
    }
    setting |= {
        # Without noise, only the isometry and the floor under σ_k(X) can fail.
        "promised": 1 - 2 * stated.failure,
        "accuracy": accuracy,
        "centres": plan.n_centres,
        "directions": plan.n_directions,
        "repeats": float(plan.repeats),
        "step": plan.step,
        "level": lam,
    }
    entries = 2 * plan.n_centres * plan.n_directions
    if not (0 < accuracy < 1 and plan.step > 0 and plan.rounds < n and entries <= _MOST_ENTRIES):
        known = {"radius": problem.radius, "c2": ridge.c2, "failed": False, "played": False}
        return setting | dict.fromkeys(_MEASURED, math.nan) | known
    environment = Environment(ridge, 0.0, seeds.rng("noise"), budget=n)
    with in_run(setting):
        row = _logged_run(seeds, problem, environment, schedule=lambda _: plan, estimator=estimator)
    return setting | row | {"played": True}


def calibrated_run(
    seeds: Seeds,
    schedule: Callable[[Problem], Plan] = calibrated_plan,
    *,
    reward: str,
    d: int,
    k: int,
    n: int,
    sigma: float,
    margin: float = DEFAULT_MARGIN,
    index: str = "fixed-horizon",
    most_arms: int = 0,
    noise: str = "gaussian",
    **stages: str,
) -> Row:
    """R₁, R₂ and R₃ of one whole run of CAB-LP, with the reward's C₂ and α.

    `stages` names the design, estimator or bandit. `most_arms` only selects the cells.
    """
    problem = drawn_problem(seeds, d, k, n, sigma, margin)
    environment = instance(seeds, reward, problem, noise)
    loaded = {kind: plugins.load(kind, name) for kind, name in stages.items()}
    plays = original(problem, seeds.rng("method"), schedule=schedule, index=index, **loaded)
    result = simulate(plays, environment)
    return {
        **environment.regret._asdict(),
        "phase1_rounds": environment.phase1_rounds,
        "failed": result.status != OK,
        "c2": environment.reward.c2,
        "alpha": environment.reward.alpha(seeds.rng("alpha"), samples=5000),
    }


def beside_law(
    seeds: Seeds,
    *,
    reward: str,
    d: int,
    k: int,
    n: int,
    sigma: float,
    index: str,
    share: float | None = None,
    most_arms: int = 0,
    **stages: Any,
) -> Row:
    """R₁, R₂ and R₃ of a run and of its forecast. Phase 1 gets this `share` of n, or its usual one.

    `most_arms` only selects the cells.
    """
    problem = drawn_problem(seeds, d, k, n, sigma)
    ridge = random_ridge(reward, d, k, problem.radius, seeds.rng("reward"))
    plan = calibrated_plan(problem) if share is None else plan_for_rounds(problem, share * n)
    sizes: dict[str, Any] = asdict(plan) | {"trials": 1}
    (run,) = measure(ridge, problem, index=index, seed=seeds.rng("run"), **sizes, **stages)
    # The law is that of the published stages, whichever the run has.
    (law,) = forecast(ridge, problem, seed=seeds.rng("run"), **sizes)
    resolution = lattice_resolution(n - plan.rounds, k, index)
    return {
        **{part: run[part] for part in ("R1", "R2", "R3")},
        **{f"law_{part}": law[part] for part in ("R1", "R2", "R3")},
        "failed": run["status"] != OK,
        "phase1_rounds": plan.rounds,
        "arms": lattice_size(k, resolution, problem.radius),
        "radius": problem.radius,
        "c2": ridge.c2,
    }


def worst(seeds: Seeds, *, height_factor: float, **cell: Any) -> Row:
    """R₁, R₂ and R₃ of a whole run on a plateau, under the calibrated schedule."""
    height, reward = plateau_at(height_factor, cell["k"], cell["n"], cell["bandit"])
    schedule = partial(calibrated_plan, constants=_MANY_CENTRES)
    return {"height": height} | calibrated_run(seeds, schedule, reward=reward, **cell)


@only_ours()
def first_term(seeds: Seeds, *, d: int, k: int, sigma: float, alpha: float, n: int) -> Row:
    """Proposition 1's n₁ at C₂ = 1, of which the theorem's first term gives the order."""
    setting = ProofConstants(d=d, k=k, alpha=alpha, c2=1.0, sigma=sigma)
    return {
        "rounds": math.exp(log_phase1_rounds(setting, log_accuracy(math.log(n), k))),
        "failure": setting.failure,
    }


def planted(seeds: Seeds, *, fault: str, horizon: int, **cell: Any) -> Row:
    """A whole run whose Phase 1 plays each arm once, however large the budget."""

    def faulty(problem: Problem) -> Plan:
        return replace(calibrated_plan(problem), repeats=1)

    setting: dict[str, Any] = {"reward": _PEAK_ON_BOUNDARY, "n": horizon}
    return setting | calibrated_run(seeds, faulty, **setting, **cell)


@only_ours()
def stated(seeds: Seeds, *, d: int, k: int, sigma: float, curvature: float) -> Row:
    """Proposition 1's m_X and m_Φ, and log₁₀ of the least budget above n₁. `curvature` is C₂."""
    setting = ProofConstants(d=d, k=k, alpha=1 / d, c2=curvature, sigma=sigma)
    n_centres = stated_centres(setting)
    return {
        "stated_centres": n_centres,
        "stated_directions": stated_directions(setting, n_centres),
        "budget_digits": log_least_budget(setting) / math.log(10),
    }
