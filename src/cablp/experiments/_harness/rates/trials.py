"""CAB-LP's Phase 2 alone, in the true subspace, and the plateau at each height."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from cablp import plugins
from cablp.audit.instances import drawn_problem, instance
from cablp.audit.seeds import Seeds
from cablp.audit.spec import Row
from cablp.environment.rewards._hard import HIGHEST_BUMP, plateau
from cablp.numerics.arrays import Floats
from cablp.problem import DEFAULT_MARGIN
from cablp.requests import Plays, Request, RunUcb
from cablp.simulation import simulate
from cablp.simulation.driving import intercept
from cablp.stages import BanditStage, Search


def greedy(request: RunUcb) -> RunUcb:
    """A planted fault: the index has no bonus, so the player never explores."""
    return replace(request, width=0.0)


def phase2_alone(
    seeds: Seeds,
    *,
    reward: str,
    k: int,
    n: int,
    sigma: float,
    bandit: str | BanditStage,
    margin: float = DEFAULT_MARGIN,
    index: str = "fixed-horizon",
    most_arms: int = 0,
    noise: str = "gaussian",
    tamper: Callable[[RunUcb], RunUcb] = lambda request: request,
) -> Row:
    """R₂ over n rounds in the true subspace. `tamper` plants a fault in the bandit's request.

    The row also has `arms`, which is K, and `gap`, the best arm's loss in a round. Both are NaN for
    a bandit that doesn't run UCB just once. `c1` bounds g and its gradient, and `c2` its second
    derivatives too. `most_arms` only selects the cells.
    """
    problem = drawn_problem(seeds, k, k, n, sigma, margin)
    environment = instance(seeds, reward, problem, noise)
    ridge, grids = environment.reward, list[Floats]()

    def watch(request: Request) -> Plays[Any]:
        if isinstance(request, RunUcb):
            request = tamper(request)
            grids.append(request.points)
        return (yield request)

    search = Search(np.eye(k), problem.radius, n, sigma, index)
    plays = plugins.load("bandit", bandit)(search, seeds.rng("method"))
    simulate(intercept(plays, watch), environment)
    one_grid = len(grids) == 1
    return {
        "r2": environment.regret.total,
        "arms": len(grids[0]) if one_grid else np.nan,
        "gap": ridge.maximum - float(ridge.value(grids[0]).max()) if one_grid else np.nan,
        "c1": max(ridge.derivative_bounds[:2]),
        "c2": ridge.c2,
    }


def plateau_at(height_factor: float, k: int, n: int, bandit: str) -> tuple[float, Any]:
    """The bump's height for this factor, and the family of plateaus that have it.

    A bump that is too low costs little to miss, and one that is too high is soon found. So the
    studies sweep `height_factor`, the height over the smallest gap that the lattice tells apart in
    n rounds. That gap only centres the sweep: what is reported is the largest regret over it.
    """
    power = 2 / (k + 4) if bandit == "coarse" else 1 / (k + 2)
    height = min(height_factor * (math.log(n) / n) ** power, HIGHEST_BUMP)
    return height, partial(plateau, height)


def plateau_phase2(seeds: Seeds, *, height_factor: float, **cell: Any) -> Row:
    """R₂ on a plateau, in the true subspace."""
    height, reward = plateau_at(height_factor, cell["k"], cell["n"], cell["bandit"])
    return {"height": height} | phase2_alone(seeds, reward=reward, **cell)
