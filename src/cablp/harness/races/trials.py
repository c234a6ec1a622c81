"""One run of one method on one instance, scored by its regret. Rivals and tuning share it."""

from collections.abc import Callable

import numpy as np

from cablp import plugins
from cablp.audit.instances import instance
from cablp.audit.seeds import Seeds
from cablp.audit.spec import Row
from cablp.environment import Environment
from cablp.numerics.arrays import Floats
from cablp.problem import Problem


def race(seeds: Seeds, method: str, reward: str, problem: Problem, **settings: float) -> Row:
    """`race_in` on a random member of the family `reward`, under Gaussian noise."""
    return race_in(instance(seeds, reward, problem), seeds, method, problem, **settings)


def race_in(
    environment: Environment,
    seeds: Seeds,
    method: str | Callable[..., Floats],
    problem: Problem,
    **settings: float,
) -> Row:
    """Run a method, and return its cumulative `regret` and the recommended arm's, `final_regret`.

    `settings` are the method's hyperparameters. One that doesn't spend exactly its budget, or
    returns no arm, is a ValueError.
    """
    returned = plugins.load("method", method)(problem, environment, seeds.rng("play"), **settings)
    name = getattr(method, "__name__", method)
    if environment.rounds != problem.budget:
        raise ValueError(
            f"the method {name} must play all {problem.budget:,} rounds of its budget, "
            f"not {environment.rounds:,}"
        )
    if np.shape(returned) != (problem.d,):
        raise ValueError(f"the method {name} must return an arm of {problem.d} numbers")
    mean = environment.means_of(np.asarray(returned, dtype=float)[None])[0]
    return {
        "regret": environment.regret.total,
        "final_regret": max(0.0, environment.reward.maximum - float(mean)),
    }
