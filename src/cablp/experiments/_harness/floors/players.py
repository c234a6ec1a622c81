"""The players that the lower bounds are tried on. Each spends a whole budget in an environment."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from cablp.algorithms.certified import certified, moss_on_coarse_grid
from cablp.algorithms.original import original
from cablp.algorithms.schedules.retuned import smooth_plan
from cablp.audit.seeds import Seeds
from cablp.environment import Environment
from cablp.environment.ridge import Ridge
from cablp.link import Link
from cablp.numerics.geometry import random_basis
from cablp.problem import Problem
from cablp.rivals import oracle, random_points, refined, spsa
from cablp.simulation import simulate
from cablp.stages import BanditStage, Search, search_points
from cablp.stages.bandits import coarse, lattice, zoom
from cablp.theory.bounds.zoom_parameters import zoom_curvature

Player = Callable[[Problem, Environment, np.random.Generator], object]


def _told_the_subspace(
    bandit: BanditStage,
    index: str,
    problem: Problem,
    environment: Environment,
    rng: np.random.Generator,
) -> None:
    basis = environment.reward.basis
    search = Search(basis, problem.radius, problem.budget, environment.sigma, index)
    simulate(bandit(search, rng), environment)


def _zoom_told_the_curvature(
    problem: Problem, environment: Environment, rng: np.random.Generator
) -> None:
    _, lipschitz, curvature = environment.reward.derivative_bounds
    bandit = partial(zoom.play, curvature=zoom_curvature(curvature, lipschitz, problem.radius))
    _told_the_subspace(bandit, "moss", problem, environment, rng)


def _whole_run(
    algorithm: Callable[..., Any],
    problem: Problem,
    environment: Environment,
    rng: np.random.Generator,
    **stages: Any,
) -> None:
    simulate(algorithm(problem, rng, **stages), environment)


def _told_the_place(problem: Problem, environment: Environment, rng: np.random.Generator) -> None:
    ridge = environment.reward
    search = Search(ridge.basis, problem.radius, problem.budget, environment.sigma, "fixed-horizon")
    simulate(search_points(search, (ridge.basis @ ridge.best_arm)[None]), environment)


_PLAYERS: dict[str, Player] = {
    "known_ucb": partial(_told_the_subspace, lattice.play, "fixed-horizon"),
    "known_moss": partial(_told_the_subspace, lattice.play, "moss"),
    "known_coarse": partial(_told_the_subspace, moss_on_coarse_grid, "moss"),
    "known_zoom": _zoom_told_the_curvature,
    "original": partial(_whole_run, original, index="fixed-horizon"),
    "coarse": partial(
        _whole_run, original, index="fixed-horizon", schedule=smooth_plan, bandit=coarse.play
    ),
    "oracle": oracle.run,
    "refined": refined.run,
    "spsa": spsa.run,
    "random_points": random_points.run,
    "certified": partial(_whole_run, certified),
    "certified_zoom": partial(_whole_run, certified, bandit=zoom.play),
    "told_the_place": _told_the_place,
}


def regret_of(player: str, seeds: Seeds, link: Link, problem: Problem) -> float:
    """The player's regret on this g, in a random subspace.

    The oracle, and players whose names begin with "known", are told the subspace.
    """
    ridge = Ridge(link, random_basis(problem.k, problem.d, seeds.rng("subspace")), problem.radius)
    environment = Environment(ridge, problem.known_sigma, seeds.rng("noise"), budget=problem.budget)
    _PLAYERS[player](problem, environment, seeds.rng("method"))
    return environment.regret.total
