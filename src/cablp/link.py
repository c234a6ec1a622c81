"""The k-dimensional function g of a reward g(Ax)."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import ball_points, into_ball, sphere_points

_DIFFERENCE_STEP = 1e-4
_SCAN_POINTS = 2048
_POLISHED_STARTS = 4


class DerivativeBounds(NamedTuple):
    """Bounds on |g|, |∇g| and ‖∇²g‖ over a ball. They bound every partial derivative too."""

    value: float
    gradient: float
    hessian: float


class Link(ABC):
    """A function g of k variables, evaluated along the last axis of an array.

    A subclass needs only `value`. The other methods are numerical until it overrides them.
    """

    def __init__(self, k: int) -> None:
        self.k = k

    @abstractmethod
    def value(self, y: Floats) -> Floats:
        """g, from shape (..., k) to (...)."""

    def gradient(self, y: Floats) -> Floats:
        """∇g, of shape (..., k)."""
        return self._central_differences(self.value, y)

    def hessian(self, y: Floats) -> Floats:
        """∇²g, of shape (..., k, k)."""
        return self._central_differences(self.gradient, y)

    def derivative_bounds(self, radius: float) -> DerivativeBounds:
        """The largest sizes seen on a scan of the ball: an estimate from below."""
        points = self._scan(radius)
        return DerivativeBounds(
            float(np.abs(self.value(points)).max()),
            float(np.linalg.norm(self.gradient(points), axis=-1).max()),
            float(np.abs(np.linalg.eigvalsh(self.hessian(points))).max()),
        )

    def landmarks(self) -> Floats:
        """Rows near which g peaks, so that a search for its maximum can't overlook them."""
        return np.empty((0, self.k))

    def maximiser(self, matrix: Floats, radius: float) -> Floats:
        """The z with |z| ≤ radius that maximises g(matrix @ z), by local searches."""
        scan = self._scan(radius, matrix.shape[1])
        best_scanned = scan[np.argsort(self.value(scan @ matrix.T))[-_POLISHED_STARTS:]]
        near_peaks = [nearest_in_ball(matrix, peak, radius) for peak in self.landmarks()]
        starts = [*best_scanned, *near_peaks]
        ends = np.array([*starts, *(self._climb(matrix, start, radius) for start in starts)])
        return np.asarray(ends[np.argmax(self.value(ends @ matrix.T))])

    def _climb(self, matrix: Floats, start: Floats, radius: float) -> Floats:
        from scipy.optimize import minimize

        end = minimize(
            lambda z: -self.value(matrix @ z),
            start,
            jac=lambda z: -self.gradient(matrix @ z) @ matrix,
            method="SLSQP",
            constraints={"type": "ineq", "fun": lambda z: radius**2 - z @ z, "jac": _minus_twice},
            options={"ftol": 1e-15, "maxiter": 100},
        )
        return into_ball(end.x, radius) if np.isfinite(end.x).all() else start

    def _scan(self, radius: float, dimension: int | None = None) -> Floats:
        # A fixed point set: the maximum is a property of g, and must not move with any seed.
        rng, k = np.random.default_rng(0), dimension or self.k
        inside = ball_points(_SCAN_POINTS, k, radius, rng)
        return np.vstack(
            [inside, radius * sphere_points(_SCAN_POINTS // 4 if k > 1 else 8, k, rng)]
        )

    def _central_differences(self, function: Callable[[Floats], Floats], y: Floats) -> Floats:
        steps = _DIFFERENCE_STEP * np.eye(self.k)
        differences = [function(y + step) - function(y - step) for step in steps]
        return np.stack(differences, axis=-1) / (2 * _DIFFERENCE_STEP)


def _minus_twice(z: Floats) -> Floats:
    return -2 * z


def nearest_in_ball(matrix: Floats, target: Floats, radius: float) -> Floats:
    """The z with |z| ≤ radius that minimises |matrix @ z − target|, exact to round-off.

    The solution is a ridge regression. Newton's method on 1/|z| finds its penalty from below.
    """
    left, singular, right = np.linalg.svd(matrix, full_matrices=False)
    kept = singular > 1e-14 * singular[0]
    pull, curvature = (singular * (target @ left))[kept], singular[kept] ** 2
    penalty = 0.0
    for _ in range(100):
        z = pull / (curvature + penalty)
        length = np.linalg.norm(z)
        if length <= radius * (1 + 1e-15):
            break
        penalty += (length / radius - 1) * length**2 / np.sum(z**2 / (curvature + penalty))
    return into_ball(z @ right[kept], radius)
