"""The grid bandit in the true subspace. It alone is told A, so it is a yardstick and no rival."""

import numpy as np

from cablp.environment import Environment
from cablp.numerics.arrays import Floats
from cablp.problem import Problem
from cablp.rivals._grid import grid_bandit
from cablp.simulation import simulate


def run(
    problem: Problem,
    environment: Environment,
    rng: np.random.Generator,
    *,
    width: float = 0.7,
    resolution: float = 0.75,
    rim: float = 0.8,
) -> Floats:
    basis = environment.reward.basis
    return simulate(grid_bandit(problem, basis, width, resolution, rim), environment)
