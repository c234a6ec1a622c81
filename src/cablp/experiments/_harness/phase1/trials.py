"""The trial `stated`: Phase 1 with the N, ε and λ that the theory prescribes."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.linalg import subspace_angles

from cablp.algorithms.schedules.plan import Plan
from cablp.algorithms.schedules.theorem import stated_plan
from cablp.audit.seeds import Seeds
from cablp.audit.spec import Row
from cablp.environment.ridge import random_ridge
from cablp.experiments._harness.phase1.probe import Phase1Probe, draw_probe
from cablp.numerics.geometry import subspace_error
from cablp.problem import DEFAULT_MARGIN
from cablp.result import OK
from cablp.theory.bounds.phase1_parameters import ProofConstants, stated_centres, stated_lambda
from cablp.theory.bounds.stand_ins import in_run

_ALPHA_FLOOR = 1e-12


def oversampled_probe(
    seeds: Seeds, *, d: int, n_centres: int, oversampling: float, **others: Any
) -> Phase1Probe:
    """A random probe with m_Φ = `oversampling` × d m_X, so compressive if `oversampling` < 1."""
    n_directions = math.ceil(oversampling * d * n_centres)
    return draw_probe(seeds, d=d, n_centres=n_centres, n_directions=n_directions, **others)


@dataclass(frozen=True)
class StatedPhase1:
    """A probe, with the constants from which Proposition 1 and Lemma 2 set its N, ε and λ."""

    probe: Phase1Probe
    constants: ProofConstants

    def plan(self, accuracy: float) -> Plan:
        """Proposition 1's least N for accuracy f, and ε midway in its window."""
        probe = self.probe
        sizes = probe.n_centres, probe.n_directions
        plan = stated_plan(self.constants, accuracy, probe.margin, *sizes)
        return Plan(*sizes, plan.repeats, min(plan.step, probe.longest_step))

    def columns(self) -> Row:
        """The instance's constants, from which a judge tells whether the hypotheses were met."""
        return {
            "alpha": self.constants.alpha,
            "c2": self.probe.ridge.c2,
            "centres": self.probe.n_centres,
            "directions": self.probe.n_directions,
            "certified_delta": self.probe.selector.certified_delta,
            "kth_singular_value": self.probe.kth_singular_value,
            "longest_step": self.probe.longest_step,
            "radius": self.probe.ridge.radius,
        }


def stated_phase1(
    seeds: Seeds,
    *,
    reward: str,
    design: str,
    estimator: str,
    d: int,
    k: int,
    sigma: float,
    most_centres: int,
    oversampling: float,
    alpha_share: float,
    noise: str = "gaussian",
    **free_constants: float,
) -> StatedPhase1:
    """A random instance with its constants. `free_constants` are the proof's δ, ρ, γ and p.

    m_X is Proposition 1's, up to `most_centres`. Its m_Φ is too large to run, so `oversampling`
    sets m_Φ, and δ is computed for the Φ that was drawn. The lemma needs α from below, so it is
    given `alpha_share` of a Monte Carlo estimate.
    """
    ridge = random_ridge(reward, d, k, 1 + DEFAULT_MARGIN, seeds.rng("reward"))
    alpha = max(alpha_share * ridge.alpha(seeds.rng("alpha")), _ALPHA_FLOOR)
    # A g that isn't C² is outside the lemma, but is still run, planned by its other bounds.
    c2 = max(bound for bound in ridge.derivative_bounds if math.isfinite(bound))
    constants = ProofConstants(d=d, k=k, alpha=alpha, c2=c2, sigma=sigma, **free_constants)
    with in_run({"margin": DEFAULT_MARGIN}):
        asked = stated_centres(constants)
    # X needs k columns, and the design more directions than d.
    fewest = max(k, math.floor(1 / oversampling) + 1)
    probe = oversampled_probe(
        seeds,
        reward=reward,
        design=design,
        estimator=estimator,
        d=d,
        k=k,
        sigma=sigma,
        noise=noise,
        n_centres=min(max(asked, fewest), most_centres),
        oversampling=oversampling,
    )
    return StatedPhase1(probe, constants)


def stated(
    seeds: Seeds,
    *,
    least_accuracy: float,
    most_accuracy: float,
    levels: int,
    fault: str = "none",
    **instance: Any,
) -> list[Row]:
    """Phase 1 with the stated N, ε and λ on one instance, once for each of `levels` accuracies f.

    `instance` goes to `stated_phase1`. The fault `no_averaging` plays every arm once, and changes
    nothing else.
    """
    phase1 = stated_phase1(seeds, **instance)
    probe, ridge = phase1.probe, phase1.probe.ridge
    rows: list[Row] = []
    for accuracy in np.unique(np.geomspace(least_accuracy, most_accuracy, levels)).tolist():
        plan = phase1.plan(accuracy)
        repeats = 1 if fault == "no_averaging" else plan.repeats
        with in_run({"margin": probe.margin}):
            lam = stated_lambda(
                phase1.constants, plan.n_centres, plan.n_directions, plan.step, plan.repeats
            )
        samples, found, environment = probe.run(
            plan.step, repeats, seeds.rng("noise", accuracy), seeds.rng("estimate"), lam
        )
        angles = subspace_angles(found.basis.T, ridge.basis.T)
        rows.append(
            {
                "accuracy": accuracy,
                "error": subspace_error(found.basis, ridge.basis),
                "failed": found.status != OK,
                "step": plan.step,
                "repeats": float(plan.repeats),
                "level": lam,
                "least_level": probe.least_feasible_lambda(samples),  # the least valid λ
                "matrix_error": probe.matrix_error(found),
                "rounds": float(environment.rounds),
                "r1": environment.regret.r1,
                "noise_deviation": probe.noise_deviation(samples),
                "angle_error": math.sqrt(2) * float(np.linalg.norm(np.sin(angles))),  # E, by SciPy
                **probe.selector_columns(samples, found, lam),
                **phase1.columns(),
                "loss": ridge.mismatch(found.basis),  # R₃ / n₂
                "trivial_loss": ridge.maximum - float(ridge.value(np.zeros(ridge.d))),
                "reach": float(np.linalg.norm(ridge.best_arm)) / ridge.radius,
            }
        )
    return rows
