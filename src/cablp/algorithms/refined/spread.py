"""Points that cover a subspace evenly, and which of them may lie on peaks of their own."""

import numpy as np

from cablp.numerics.arrays import Counts, Floats
from cablp.numerics.geometry import lengths
from cablp.problem import Problem

BATCH = 4
"""The fewest places that are played together, for each axis and for one more."""


class Frame:
    """Coordinates along orthonormal `axes`, in which the domain reaches about 1 each way.

    A point in these coordinates is a *place*.
    """

    def __init__(self, problem: Problem, axes: Floats) -> None:
        self._problem, self.axes = problem, axes
        norms = np.linalg.norm(axes, 1 if problem.in_cube else 2, axis=1)
        self._extents = problem.inner_radius * norms

    @property
    def reach(self) -> float:
        """The mean length of a unit."""
        return float(self._extents.mean())

    def place(self, arm: Floats) -> Floats:
        """Where `arm` lies along the axes."""
        return np.asarray(arm @ self.axes.T / self._extents)

    def arms(self, places: Floats, anchor: Floats) -> Floats:
        """The arms nearest to these places. Across the axes, they follow `anchor`."""
        moves = (places - self.place(anchor)) * self._extents
        return self._problem.nearest_arms(anchor + moves @ self.axes)

    def spread(self, done: int, count: int) -> Floats:
        """The next `count` places of a sequence that fills the unit ball without clumps or holes.

        It steps round a cube by the powers of a generalised golden ratio, and squeezes the cube.
        """
        k, ratio = len(self.axes), 2.0
        for _ in range(30):
            ratio = (1 + ratio) ** (1 / (k + 1))
        numbers = np.arange(done + 1, done + count + 1)[:, None]
        cube = 2 * ((0.5 + numbers / ratio ** np.arange(1, k + 1)) % 1) - 1
        return np.asarray(cube * np.abs(cube).max(axis=1, keepdims=True) / lengths(cube))


def lone_tops(places: Floats, values: Floats) -> Counts:
    """The better half of the rows, those first that are farthest from any better one."""
    order = np.argsort(-values, kind="stable")[: len(values) // 2 + 1]
    ranked = places[order]
    to_better = [np.inf] + [
        np.square(ranked[:row] - ranked[row]).sum(axis=1).min() for row in range(1, len(order))
    ]
    return np.asarray(order[np.argsort(-np.array(to_better), kind="stable")])
