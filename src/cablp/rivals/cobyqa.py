"""COBYQA from SciPy: a trust region on quadratic models, for functions without noise."""

import numpy as np
from scipy.optimize import minimize

from cablp.environment import Environment
from cablp.numerics.arrays import Floats
from cablp.problem import Problem
from cablp.rivals._solvers import Loss, solve_on_cube


def run(
    problem: Problem,
    environment: Environment,
    rng: np.random.Generator,
    *,
    first_radius: float = 0.5,
    restarts: bool = False,
) -> Floats:
    """Search with SciPy's defaults, except for the first radius and a far finer last one."""
    options = {"initial_tr_radius": first_radius, "final_tr_radius": 1e-9, "maxfev": 10**9}

    def solver(loss: Loss, start: Floats) -> None:
        minimize(loss, start, method="COBYQA", bounds=[(-1, 1)] * problem.d, options=options)

    return solve_on_cube(solver, problem, environment, rng, restarts=restarts)
