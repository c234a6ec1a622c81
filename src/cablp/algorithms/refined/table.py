"""The survey's plays, kept so that least squares can find the directions in them."""

import numpy as np

from cablp.algorithms.refined.spread import Frame
from cablp.numerics.arrays import Floats
from cablp.numerics.ridge_fit import RidgeFit, best_from, unknown_count, wider_bases
from cablp.problem import Problem

# A fit costs (k d)² operations a row, so it serves only up to this k d.
_MOST_ENTRIES = 128
MOST_NUMBERS = 2**18
_DEGREE = 4


class Table:
    """Arms and their rewards. A fit uses every value for every unknown, so it needs few plays.

    The table is dropped for good once it is too large. The survey's sums then go on alone.
    """

    def __init__(self, d: int) -> None:
        self._parts: list[tuple[Floats, Floats]] = []
        self._room = MOST_NUMBERS if d <= _MOST_ENTRIES / 2 else 0

    def add(self, arms: Floats, rewards: Floats) -> None:
        """Keep these plays, if there is room."""
        self._room -= arms.size
        self._parts = [*self._parts, (arms, rewards)] if self._room > 0 else []

    def directions(self, guesses: list[Floats], *, is_new: bool) -> Floats | None:
        """The directions of the best fit from these bases, strongest first. None if there's none.

        If the last direction `is_new`, the fit also starts from the curvature that the others miss.
        """
        k, d = guesses[0].shape
        if k == d or (plays := self._plays(guesses[0])) is None:
            return None
        x, y = plays[0], plays[1] - plays[1].mean()
        x -= x.mean(axis=0)  # In place, since the table is most of a run's memory.
        x /= x.std()
        y /= np.abs(y).max()
        if is_new:
            narrower = RidgeFit(x, y, guesses[-1][:-1], _DEGREE)
            guesses = [*guesses, *wider_bases(x, narrower.residual, narrower.basis)[-3:-1]]
        return best_from(x, y, guesses, _DEGREE, steps=(1, 4)).strongest(k)

    def top(self, problem: Problem, axes: Floats, start: Floats, sigma: float) -> Floats | None:
        """The top of a fit along `axes`, uphill from `start`, if it gains much beside `sigma`."""
        from scipy.optimize import minimize

        if (plays := self._plays(axes)) is None:
            return None
        (arms, rewards), width = plays, plays[0].std()
        unit = rewards.std()
        arms /= width
        fit = RidgeFit(arms, (rewards - rewards.mean()) / unit, axes, _DEGREE).improved()
        frame = Frame(problem, fit.basis)

        def loss(place: Floats) -> float:
            return -float(fit.predict(frame.arms(place, start)[None] / width)[0] * unit / sigma)

        best = minimize(loss, here := frame.place(start), method="BFGS")
        return frame.arms(best.x, start) if loss(here) - best.fun > 1 / 20 else None

    def _plays(self, axes: Floats) -> tuple[Floats, Floats] | None:
        """A copy of the arms and their rewards, if they can bear a fit along so many axes."""
        k, d = axes.shape
        rows = sum(len(rewards) for _, rewards in self._parts)
        if not 0 < k * d <= _MOST_ENTRIES or rows < 2 * unknown_count(d, k, _DEGREE):
            return None
        arms, rewards = (np.concatenate(column) for column in zip(*self._parts, strict=True))
        return (arms, rewards) if np.ptp(rewards) and np.ptp(arms, axis=0).any() else None
