"""One run of CAB-LP and its forecast, on one random reward."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from cablp.algorithms.schedules.plan import design_points
from cablp.audit.seeds import Seeds
from cablp.audit.spec import Row
from cablp.environment.ridge import Ridge
from cablp.forecasting import forecast, hidden, measure
from cablp.numerics.arrays import Floats
from cablp.problem import LARGEST_BUDGET, Problem
from cablp.requests import Plays
from cablp.result import OK
from cablp.stages import Search


def side_by_side(run: Row, law: Row, *columns: str) -> Row:
    """These columns of a run and of its forecast, and whether the run's estimate `failed`."""
    forecasts = {f"law_{name}": law[name] for name in columns}
    return {name: run[name] for name in columns} | forecasts | {"failed": run["status"] != OK}


def _no_phase2(search: Search, rng: np.random.Generator) -> Plays[Floats]:
    yield from ()
    return np.zeros(search.basis.shape[1])


@dataclass(frozen=True)
class Phase1:
    """An instance of Phase 1. Its runs and forecasts take the same draws at every N, ε and λ."""

    seeds: Seeds
    ridge: Ridge
    sigma: float
    n_centres: int
    n_directions: int
    design: str
    estimator: str
    noise: str

    @classmethod
    def draw(
        cls,
        seeds: Seeds,
        *,
        reward: str,
        d: int,
        k: int,
        centres_per_rank: int,
        directions_per_entry: float,
        design: str,
        sigma: float = 0,
        estimator: str = "dantzig",
        noise: str = "gaussian",
    ) -> "Phase1":
        """The instance of a cell."""
        sizes = centres_per_rank * k, math.ceil(directions_per_entry * d * centres_per_rank * k)
        ridge = hidden(reward, d, k, seed=seeds.rng("reward"))
        return cls(seeds, ridge, sigma, *sizes, design, estimator, noise)

    def measure(self, repeats: int, **sizes: Any) -> Row:
        """The row of `cablp.measure`, with no bandit."""
        stages: Any = {"design": self.design, "estimator": self.estimator, "bandit": _no_phase2}
        return self._row(
            measure, LARGEST_BUDGET, repeats=repeats, noise=self.noise, **sizes, **stages
        )

    def forecast(self, repeats: int, **sizes: Any) -> Row:
        """The row of `cablp.forecast`, with one round for Phase 2."""
        budget = repeats * design_points(self.n_centres, self.n_directions) + 1
        return self._row(forecast, budget, repeats=repeats, **sizes)

    def constants(self) -> Row:
        """What the published bounds need to know of the instance."""
        return {
            "centres": self.n_centres,
            "directions": self.n_directions,
            "alpha": max(self.ridge.alpha(self.seeds.rng("alpha"), samples=10_000), 1e-12),
            "c2": self.ridge.c2,
            "radius": self.ridge.radius,
        }

    def _row(self, way: Any, budget: int, **options: Any) -> Row:
        problem = Problem(self.ridge.d, self.ridge.k, budget, self.sigma)
        options |= {"n_centres": self.n_centres, "n_directions": self.n_directions}
        seed = self.seeds.rng("run")
        return dict(
            way(self.ridge, problem, index="fixed-horizon", trials=1, seed=seed, **options)[0]
        )
