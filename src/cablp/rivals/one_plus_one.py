"""OnePlusOne from the `nevergrad` package, with its defaults: it keeps a random step that gains."""

import numpy as np

from cablp.environment import Environment
from cablp.numerics.arrays import Floats
from cablp.problem import Problem
from cablp.rivals._packages import nevergrad_search


def run(problem: Problem, environment: Environment, rng: np.random.Generator) -> Floats:
    """Spend the budget by OnePlusOne, and return the arm that it recommends."""
    return nevergrad_search("OnePlusOne", problem, environment, rng)
