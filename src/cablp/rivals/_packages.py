"""Other people's optimisers, made to draw from our generator alone."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from cablp.environment import Environment
from cablp.numerics.arrays import Floats
from cablp.problem import Problem


def cma_strategy(start: Floats, deviation: float, rng: np.random.Generator, **options: Any) -> Any:
    """The `cma` package's optimiser with these options, silent and drawing from `rng`."""
    # Imported late, since the package brings Matplotlib with it.
    import cma

    # With a sampler of its own and no seed, the package leaves NumPy's global state alone.
    options |= {"randn": lambda *shape: rng.standard_normal(shape), "seed": math.nan}
    options |= {"verbose": -9, "signals_filename": ""}
    return cma.CMAEvolutionStrategy(start, deviation, options)


@contextmanager
def global_state_from(rng: np.random.Generator) -> Iterator[None]:
    """For a package that draws from NumPy's global state: seed that, and put it back afterwards."""
    saved = np.random.get_state()  # noqa: NPY002
    np.random.seed(rng.integers(2**32))  # noqa: NPY002
    try:
        yield
    finally:
        np.random.set_state(saved)  # noqa: NPY002


def nevergrad_search(
    name: str, problem: Problem, environment: Environment, rng: np.random.Generator
) -> Floats:
    """The answer of nevergrad's `name`, which searches the cube, or the one around the ball."""
    import nevergrad  # Late, since it takes seconds.

    half_side = problem.half_side
    with global_state_from(rng):
        space = nevergrad.p.Array(init=np.zeros(problem.d)).set_mutation(sigma=half_side / 3)
        # Also around a ball: under noise, an unbounded search can wander off to infinity.
        space.set_bounds(-problem.inner_radius, problem.inner_radius)
        optimizer = nevergrad.optimizers.registry[name](space, budget=problem.budget)
        for _ in range(problem.budget):
            candidate = optimizer.ask()
            optimizer.tell(candidate, -environment.play(problem.nearest_arms(candidate.value)))
        return problem.nearest_arms(optimizer.recommend().value)
