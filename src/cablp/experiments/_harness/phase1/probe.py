"""Runs the library's Phase 1 on one reward and one design, at any ε, N and λ."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from cablp import plugins
from cablp.algorithms import original
from cablp.algorithms.schedules.plan import Plan
from cablp.audit.seeds import Seeds
from cablp.audit.spec import Row
from cablp.environment import Environment
from cablp.environment.ridge import Ridge, random_ridge
from cablp.numerics.arrays import Floats
from cablp.numerics.selector import Selector
from cablp.numerics.sensing import adjoint, forward
from cablp.problem import DEFAULT_MARGIN, LARGEST_BUDGET, Problem
from cablp.simulation import simulate
from cablp.stages import Design, Estimate, Samples
from cablp.stages.estimators import dantzig

# The errors here are tiny, and the solver's default gap would add one of the same size.
_GAP_AT_GIVEN_LAMBDA = 1e-6
_GAP_AT_PRACTICAL_LAMBDA = 1e-5


class Run(NamedTuple):
    """One Phase 1: what it observed, what it estimated, and the environment that kept its score."""

    samples: Samples
    estimate: Estimate
    environment: Environment


@dataclass(frozen=True)
class Phase1Probe:
    """One reward and one design, on which Phase 1 can be run and compared with the truth.

    The probe knows the true gradients X, as a referee does. The estimator sees only the samples.
    """

    ridge: Ridge
    design: Design
    sigma: float
    margin: float = DEFAULT_MARGIN
    estimator: str = "dantzig"
    noise: str = "gaussian"

    @cached_property
    def gradients(self) -> Floats:
        """The d×m_X matrix X of the true gradients at the centres."""
        return self.ridge.gradient(self.design.centres).T

    @cached_property
    def kth_singular_value(self) -> float:
        """σ_k(X)."""
        return float(np.linalg.svd(self.gradients, compute_uv=False)[self.ridge.k - 1])

    @cached_property
    def longest_step(self) -> float:
        """The largest ε at which every play stays in the ball."""
        return self.design.longest_step(self.margin)

    @cached_property
    def selector(self) -> Selector:
        """The solver of (4.10) for this Φ, factorised once for all runs."""
        return Selector(self.design.phi)

    @property
    def n_centres(self) -> int:
        """m_X."""
        return len(self.design.centres)

    @property
    def n_directions(self) -> int:
        """m_Φ."""
        return len(self.design.phi)

    @property
    def _problem(self) -> Problem:
        return Problem(self.ridge.d, self.ridge.k, LARGEST_BUDGET, self.sigma, self.margin)

    @cached_property
    def _design_to_replay(self) -> Design:
        # Phase 1 reads Φ a centre at a time, which is faster in this memory order.
        return Design(self.design.centres, np.asfortranarray(self.design.phi))

    def measure(self, step: float, repeats: int, noise: np.random.Generator) -> Samples:
        """The mean rewards that Phase 1 observes with step ε, playing each arm N times."""
        plays = original.measure(self._problem, self.design, step, repeats)
        return simulate(plays, Environment(self.ridge, self.sigma, noise, noise=self.noise))

    def estimate(
        self, samples: Samples, rng: np.random.Generator, lam: float | None = None, **stopping: Any
    ) -> Estimate:
        """The subspace that the probe's estimator finds from these samples.

        The selector runs at `lam`, or else at the practical λ. Other estimators have no λ.
        """
        estimate, k = plugins.load("estimator", self.estimator), self.ridge.k
        if self.estimator != "dantzig":
            found: Estimate = estimate(samples, k, rng)
            return found
        gap = _GAP_AT_PRACTICAL_LAMBDA if lam is None else _GAP_AT_GIVEN_LAMBDA
        options = {"tol": gap, **stopping}
        return dantzig.estimate(samples, k, rng, lam=lam, selector=self.selector, **options)

    def run(
        self,
        step: float,
        repeats: int,
        noise: np.random.Generator,
        rng: np.random.Generator,
        lam: float | None = None,
        executor: Callable[..., Estimate] = simulate,
    ) -> Run:
        """The whole of Phase 1, measuring and estimating, by the library's `original.phase1`."""
        seen = []

        def estimator(samples: Samples, k: int, rng: np.random.Generator) -> Estimate:
            seen.append(samples)
            return self.estimate(samples, rng, lam)

        plan = Plan(self.n_centres, self.n_directions, repeats, step)
        design = self._design_to_replay
        plays = original.phase1(self._problem, plan, rng, lambda *_: design, estimator)
        environment = Environment(self.ridge, self.sigma, noise, noise=self.noise)
        found = executor(plays, environment)
        return Run(seen[0], found, environment)

    def least_feasible_lambda(self, samples: Samples) -> float:
        """The least valid λ, ‖Φ*(noise + H)‖: from there on, X meets (4.10)'s constraint."""
        residual = samples.summed_differences - forward(self.design.phi, self.gradients)
        return float(np.linalg.norm(adjoint(self.design.phi, residual), 2))

    def selector_columns(self, samples: Samples, estimate: Estimate, lam: float) -> Row:
        """Whether the estimate X̂ solves (4.10), by plain sums that share no code with the solver.

        `constraint_share` is ‖Φ*(y − Φ(X̂))‖ / λ, and `nuclear_share` is ‖X̂‖_* / ‖X‖_*.
        """
        if estimate.gradients.shape != self.gradients.shape:
            return {"constraint_share": math.nan, "nuclear_share": math.nan}
        phi, found = self.design.phi, estimate.gradients
        y = (samples.at_steps - samples.at_centres).sum(axis=1) / samples.step
        residual = np.einsum("i,ilj->lj", y - np.einsum("ilj,lj->i", phi, found), phi)
        return {
            "constraint_share": float(np.linalg.norm(residual, 2)) / lam,
            "nuclear_share": float(
                np.linalg.norm(found, "nuc") / np.linalg.norm(self.gradients, "nuc")
            ),
        }

    def noise_deviation(self, samples: Samples) -> float:
        """The root mean square of observed less true mean reward, over the first centre's steps."""
        arms = self.design.centres[0] + samples.step * self.design.phi[:, :, 0]
        return float(np.sqrt(np.mean(np.square(samples.at_steps[:, 0] - self.ridge.value(arms)))))

    def matrix_error(self, estimate: Estimate) -> float:
        """‖X̂_k − X‖_F, or NaN for an estimator that doesn't estimate X."""
        if estimate.gradients.shape != self.gradients.shape:
            return math.nan
        rank_k = estimate.basis.T @ (estimate.basis @ estimate.gradients)
        return float(np.linalg.norm(rank_k - self.gradients))


def draw_probe(
    seeds: Seeds,
    *,
    reward: str,
    design: str,
    d: int,
    k: int,
    n_centres: int,
    n_directions: int,
    sigma: float = 0.0,
    margin: float = DEFAULT_MARGIN,
    estimator: str = "dantzig",
    noise: str = "gaussian",
) -> Phase1Probe:
    """A probe with a random reward of the named family, and a random design of the named kind."""
    ridge = random_ridge(reward, d, k, 1 + margin, seeds.rng("reward"))
    drawn = plugins.load("design", design)(d, n_centres, n_directions, seeds.rng("design"))
    return Phase1Probe(ridge, drawn, sigma, margin, estimator, noise)
