"""Runs an algorithm in an environment by the fastest executor that is exact there."""

from cablp.environment import Environment
from cablp.executors.shortcuts import run_with_shortcuts
from cablp.executors.stepwise import run_stepwise
from cablp.requests import Plays, T


def simulate(algorithm: Plays[T], environment: Environment) -> T:
    executor = run_with_shortcuts if environment.observe is None else run_stepwise
    return executor(algorithm, environment)
