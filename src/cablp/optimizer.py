"""CAB-LP on your own function: all at once, or a round at a time."""

import math
import warnings
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from cablp import plugins
from cablp.algorithms.original import original
from cablp.algorithms.refined.algorithm import refined
from cablp.algorithms.schedules.calibrated import calibrated_plan
from cablp.algorithms.schedules.theorem import theorem_schedule
from cablp.executors.stepwise import Stepper
from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import into_ball
from cablp.numerics.ucb.index import INDICES
from cablp.problem import Problem
from cablp.requests import Plays
from cablp.result import Result
from cablp.validation import choice, generator, real_number, suggestion

# Arms on the boundary are pulled in by this much, so that |x| ≤ radius however it is rounded.
_INWARD = 1 - 1e-12
_SCHEDULES = {"calibrated": calibrated_plan, "theorem": theorem_schedule()}
_STAGES = ("design", "estimator", "bandit", "schedule", "index")


class Optimizer:
    """Maximise a noisy function of x in the ball |x| ≤ radius that depends on k directions only.

    Call `x = ask()` and `tell(value)` in turn, `budget` times, then `result()`.

    Args:
        d: The length of x.
        k: How many directions the function depends on.
        budget: How many evaluations to spend.
        sigma: The noise's standard deviation. It is estimated if None.
        radius: The radius of the ball.
        method: "refined", or "original" for the algorithm as published.
        seed: An integer or a NumPy generator. It fixes the plays, given the values.
        **stages: For method="original" only: `design`, `estimator`, `bandit` and `schedule`,
            each a name or a function, and `index`, "ucb1", "fixed-horizon" or "moss".
    """

    def __init__(
        self,
        d: int,
        k: int,
        budget: int,
        *,
        sigma: float | None = None,
        radius: float = 1.0,
        method: str = "refined",
        seed: int | np.random.Generator = 0,
        **stages: Any,
    ) -> None:
        self._problem = Problem(d, k, budget, sigma)
        self._radius = real_number("radius", radius, positive=True)
        self._scale = _INWARD * self._radius / self._problem.radius
        self._stepper = Stepper(_algorithm(method, self._problem, generator(seed), stages))
        self._asked = False
        self._spent = 0

    @property
    def remaining(self) -> int:
        """How many evaluations are left."""
        return self._problem.budget - self._spent

    def ask(self) -> Floats:
        """The arm to evaluate. It stays the same until `tell` has taken a value."""
        if self.remaining == 0:
            raise RuntimeError("the budget is spent; call result()")
        if self._stepper.arm is None:
            raise RuntimeError(f"the algorithm stopped with {self.remaining:,} rounds unspent")
        self._asked = True
        return self._in_users_units(self._stepper.arm)

    def tell(self, value: float) -> None:
        """Record the reward of the arm last asked for. A refused value changes nothing."""
        if not self._asked:
            raise RuntimeError("call ask() before each tell()")
        reward = real_number("value", value)
        self._asked = False
        self._spent += 1
        self._stepper.advance(reward)

    def result(self) -> Result:
        """The final answer, or the best so far, with status "unfinished", if rounds remain."""
        stepper, d, k = self._stepper, self._problem.d, self._problem.k
        if self.remaining == 0 and stepper.arm is None:
            result = stepper.value
        else:
            result = stepper.report or Result(x=np.zeros(d), subspace=np.eye(k, d))
            leader = stepper.leading_arm
            result = replace(result, x=result.x if leader is None else leader, status="unfinished")
        for doubt in result.warnings:
            warnings.warn(doubt, RuntimeWarning, stacklevel=2)
        x, spectrum = self._in_users_units(result.x), result.spectrum / self._scale
        return replace(result, x=x, subspace=result.subspace.copy(), spectrum=spectrum)

    def _in_users_units(self, arm: Floats) -> Floats:
        length, limit = math.sqrt(arm @ arm), self._problem.radius
        if length <= limit:
            return arm * self._scale
        if not math.isclose(length, limit):
            raise ValueError(f"a stage asked for an arm {length / limit:.6g} radii from the origin")
        return into_ball(arm, limit) * self._scale

    def __getstate__(self) -> None:
        raise TypeError(
            "an Optimizer can't be pickled; to resume, make one with the same arguments and "
            "ask and tell the recorded values again"
        )


def maximize(
    reward: Callable[[Floats], float],
    d: int,
    k: int,
    budget: int,
    *,
    sigma: float | None = None,
    radius: float = 1.0,
    method: str = "refined",
    seed: int | np.random.Generator = 0,
    progress: bool = False,
    **stages: Any,
) -> Result:
    """Call `reward(x)` exactly `budget` times, always with |x| ≤ radius, and return the result.

    `progress` shows a bar. The other arguments are those of `Optimizer`. If the run is broken
    off, the exception carries that optimiser as `.optimizer`, so no evaluation is lost.
    """
    from tqdm import trange

    if not callable(reward):
        raise TypeError(f"reward must be a function of x, not {reward!r}")
    optimizer = Optimizer(
        d, k, budget, sigma=sigma, radius=radius, method=method, seed=seed, **stages
    )
    try:
        for _ in trange(optimizer.remaining, disable=not progress, unit="play"):
            optimizer.tell(real_number("reward(x)", reward(optimizer.ask())))
    except BaseException as error:
        error.__dict__["optimizer"] = optimizer
        error.add_note(
            "To carry on, use ask(), tell() and result() of this exception's .optimizer."
        )
        raise
    return optimizer.result()


def _algorithm(
    method: str, problem: Problem, rng: np.random.Generator, stages: Mapping[str, Any]
) -> Plays[Result]:
    for name in stages:
        if name not in _STAGES:
            raise TypeError(f"there is no argument {name!r}. {suggestion(name, _STAGES)}")
    if choice("method", method, ("refined", "original")) == "original":
        if stages.get("schedule") == "theorem" and problem.sigma is None:
            raise ValueError("sigma must be given for the theorem's schedule")
        return original(problem, rng, **{name: _stage(name, s) for name, s in stages.items()})
    if stages:
        raise ValueError(f"{' and '.join(stages)} can be chosen only with method='original'")
    return refined(problem, rng)


def _stage(name: str, value: Any) -> Any:
    if name == "index":
        return choice(name, value, INDICES)
    if name == "schedule":
        return value if callable(value) else _SCHEDULES[choice(name, value, _SCHEDULES)]
    return plugins.load(name, value)
