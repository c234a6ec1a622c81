"""L-BFGS-B from SciPy, on finite differences in every input. Noise ruins it."""

import numpy as np
from scipy.optimize import minimize

from cablp.environment import Environment
from cablp.numerics.arrays import Floats
from cablp.problem import Problem
from cablp.rivals._solvers import Loss, solve_on_cube


def run(
    problem: Problem, environment: Environment, rng: np.random.Generator, *, restarts: bool = False
) -> Floats:
    """Search with SciPy's defaults, except for tolerances that let it reach any accuracy."""
    options = {"ftol": 1e-15, "gtol": 1e-12, "maxfun": 10**9}

    def solver(loss: Loss, start: Floats) -> None:
        minimize(loss, start, method="L-BFGS-B", bounds=[(-1, 1)] * problem.d, options=options)

    return solve_on_cube(solver, problem, environment, rng, restarts=restarts)
