"""The user's ball or box. A "point" is in the user's units, and an "arm" in the algorithm's."""

import math
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any

import numpy as np

from cablp.numerics.arrays import Floats
from cablp.numerics.bases import orthonormal
from cablp.numerics.boxes import box_bounds, magnified_errors
from cablp.numerics.geometry import into_ball, largest_sine
from cablp.problem import Problem
from cablp.result import Result

# Arms on the boundary are pulled in by this much, so that |x| ≤ radius however it is rounded.
_INWARD = 1 - 1e-12
# An input's weight is within error up to so many times the typical one.
_DEVIATIONS = 4


class _Domain(ABC):
    """Converts between points and arms. A point that the user gave comes back to the last bit."""

    def __init__(self) -> None:
        self._given: dict[bytes, Floats] = {}

    def point(self, arm: Floats) -> Floats:
        """The user's point for the algorithm's `arm`. It never leaves the domain."""
        given = self._given.get(arm.tobytes()) if self._given else None
        return self._converted(arm) if given is None else given.copy()

    @abstractmethod
    def _converted(self, arm: Floats) -> Floats: ...


class Ball(_Domain):
    """The user's ball: the algorithm's, scaled to the radius `reach`."""

    def __init__(self, radius: float, problem: Problem) -> None:
        super().__init__()
        self.reach, self._limit = radius, problem.radius
        self._scale = _INWARD * radius / problem.radius

    def check_start(self, x0: Floats) -> None:
        """Raise a ValueError unless `x0` lies in the ball."""
        if not self.holds(x0):
            length = np.linalg.norm(x0 / self.reach)
            raise ValueError(f"x0 must lie in the ball, but is {length:.6g} radii from the origin")

    def holds(self, points: Floats) -> Any:
        """Whether each row lies in the ball."""
        return np.linalg.norm(points / self.reach, axis=-1) * _INWARD <= 1

    def unclipped_arms(self, points: Floats) -> Floats:
        """The user's points in the algorithm's units, even if they lie outside the ball."""
        return points / self._scale

    def arm(self, x: Floats) -> Floats:
        """The algorithm's arm for the user's point `x`."""
        arm = into_ball(self.unclipped_arms(x), self._limit)
        if np.linalg.norm(x / self.reach) <= _INWARD:
            self._given.setdefault(arm.tobytes(), x.copy())
        return arm

    def _converted(self, arm: Floats) -> Floats:
        length = math.sqrt(arm @ arm)
        if length <= self._limit:
            return arm * self._scale
        if not math.isclose(length, self._limit):
            radii = length / self._limit
            raise ValueError(f"a stage asked for an arm {radii:.6g} radii from the origin")
        return into_ball(arm, self._limit) * self._scale

    def result(self, found: Result) -> Result:
        """The algorithm's result in the user's units."""
        x, spectrum = self.point(found.x), found.spectrum / self._scale
        return self.completed(
            replace(found, x=x, subspace=found.subspace.copy(), spectrum=spectrum)
        )

    def completed(self, result: Result) -> Result:
        """A result in the user's units, with its `scaled_subspace`. A ball needs no scaling."""
        return replace(result, scaled_subspace=result.subspace.copy())


class Box(_Domain):
    """The user's box: the cube inside the algorithm's ball, stretched to the half-sides `reach`."""

    def __init__(self, bounds: Any, problem: Problem) -> None:
        super().__init__()
        self.bounds = box_bounds(bounds, problem.d)
        self._low, self._high = self.bounds.T
        self.reach, self._limit = self._high / 2 - self._low / 2, problem.inner_radius

    def check_start(self, x0: Floats) -> None:
        """Raise a ValueError unless `x0` lies in the box."""
        if (outside := np.flatnonzero((x0 < self._low) | (x0 > self._high))).size:
            raise ValueError(f"x0 must lie within the bounds, but x0[{outside[0]}] does not")

    def arm(self, x: Floats) -> Floats:
        """The algorithm's arm for the user's point `x`."""
        arm = self.unclipped_arms(x)
        self._given.setdefault(arm.tobytes(), x.clip(self._low, self._high))
        return arm

    def unclipped_arms(self, points: Floats) -> Floats:
        """The user's points in the algorithm's units, even if they lie outside the box."""
        return np.asarray(((points / 2 - self._low / 2) / self.reach * 2 - 1) * self._limit)

    def holds(self, points: Floats) -> Any:
        """Whether each row lies in the box."""
        return ((points >= self._low) & (points <= self._high)).all(axis=-1)

    def _converted(self, arm: Floats) -> Floats:
        if not math.isfinite(arm @ arm):
            raise ValueError("a stage asked for an arm that isn't finite")
        # In this form a face of the cube lands exactly on its bound.
        share = (1 + (arm / self._limit).clip(-1, 1)) / 2
        x: Floats = (1 - share) * self._low + share * self._high
        return x.clip(self._low, self._high)

    def result(self, found: Result) -> Result:
        """The algorithm's result in the user's units."""
        shortest, longest = float(self.reach.min()), float(self.reach.max())
        # Directions transform as gradients do. That stretches a sine by longest / shortest at most.
        stretch = shortest / self.reach
        subspace = whole = orthonormal(found.subspace * stretch)
        if (errors := magnified_errors(_sure_inputs(found), stretch, len(whole))).any():
            subspace = orthonormal(found.subspace * stretch * ~errors)
        dropped = largest_sine(subspace, whole) if errors.any() else 0
        return replace(
            found,
            x=self.point(found.x),
            subspace=subspace,
            scaled_subspace=found.subspace.copy(),
            spectrum=found.spectrum * self._limit / np.exp(np.log(self.reach).mean()),
            certificate=min(1.0, found.certificate * (longest / shortest) + dropped),
        )

    def completed(self, result: Result) -> Result:
        """A result in the user's units, with its `scaled_subspace`, which format 1 lacks."""
        if result.scaled_subspace.size:
            return result
        scaled = orthonormal(result.subspace * (self.reach / self.reach.max()))
        return replace(result, scaled_subspace=scaled)


def _sure_inputs(found: Result) -> Any:
    """Which inputs have a weight in the cube's subspace that is more than its error.

    The first singular value that was left out is that of the noise, which gives the error's size.
    """
    (k, d), spectrum = found.subspace.shape, found.spectrum
    if not (found.sigma and k) or len(spectrum) <= k or not spectrum[k - 1]:
        return np.ones(d, dtype=bool)
    error = min(found.certificate, _DEVIATIONS * spectrum[k] / spectrum[k - 1] * math.sqrt(k / d))
    return np.linalg.norm(found.subspace, axis=0) > error


def same_points(first: Floats, second: Floats, domain: Ball | Box) -> bool:
    """Whether two arrays of the user's points differ by rounding only."""
    if first.shape != second.shape:
        return False
    return bool((abs(first - second) <= 1e-9 * domain.reach + 1e-15 * abs(first)).all())
