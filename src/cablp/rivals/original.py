"""CAB-LP as published, with the calibrated schedule."""

import numpy as np

from cablp.algorithms.original import original
from cablp.environment import Environment
from cablp.numerics.arrays import Floats
from cablp.problem import Problem
from cablp.simulation import simulate


def run(problem: Problem, environment: Environment, rng: np.random.Generator) -> Floats:
    return simulate(original(problem, rng), environment).x
