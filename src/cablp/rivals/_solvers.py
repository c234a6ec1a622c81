"""Runs a solver that calls its function itself, within a budget, and with restarts."""

import math
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from cablp.environment import Environment
from cablp.numerics.arrays import Floats
from cablp.problem import Problem
from cablp.requests import PlayEach
from cablp.rivals._plays import serve

Loss = Callable[[Floats], float]


class _SpentError(Exception):
    """The solver asked for one evaluation too many."""


def solve_on_cube(
    solver: Callable[[Loss, Floats], object],
    problem: Problem,
    environment: Environment,
    rng: np.random.Generator,
    *,
    restarts: bool,
) -> Floats:
    """Run `solver(loss, start)` on [−1, 1]^d from the middle, and return the best arm seen.

    That cube stands for the problem's own, or for the one around its ball. Once the solver stops,
    it `restarts` from a uniform point, or else its best arm takes the rounds that remain.
    """
    best: tuple[float, Floats] = math.inf, np.zeros(problem.d)

    def loss(point: Floats) -> float:
        nonlocal best
        if environment.rounds == problem.budget:
            raise _SpentError
        arm = problem.nearest_arms(problem.inner_radius * np.asarray(point))
        value = -environment.play(arm)
        best = min(best, (value, arm), key=lambda seen: seen[0])
        return value

    with suppress(_SpentError):
        solver(loss, np.zeros(problem.d))
        while restarts:
            solver(loss, rng.uniform(-1, 1, problem.d) * problem.half_side / problem.inner_radius)
    if left := problem.budget - environment.rounds:
        serve(PlayEach(best[1][None], left), environment)
    return best[1]
