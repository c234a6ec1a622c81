"""Newton's method on noisy values, with a stencil that shrinks as the noise is averaged away."""

import math

import numpy as np

from cablp.algorithms.refined.ledger import Ledger
from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import random_basis
from cablp.requests import Plays

DROP = 4.0
"""The stencil is sized so that its rim lies this many standard errors below its centre."""

_COPIES = 3
_FIRST_WIDTH, _WIDEST = 0.15, 0.45
_LONGEST_MOVE = 1.5
_RESIZE = (0.5, 1.4)
_SETBACK = 3.0


def step_rounds(dimension: int) -> int:
    """What one step costs for each repeat."""
    return dimension * (dimension + 1) + _COPIES


def fold(u: Floats) -> Floats:
    """u ↦ sin|u| · u/|u|, onto the unit ball. A maximum on the sphere becomes a smooth peak."""
    return np.asarray(u * np.sinc(np.linalg.norm(u, axis=-1, keepdims=True) / np.pi))


class Climber:
    """Climbs from `start`, in the coordinates of the orthonormal rows `basis`.

    Attributes:
        value: The mean reward where the last step began, with standard error `error`.
        repeats: How often the last step played each point.
        calm: Whether the last step stayed within a stencil of about the right size.
    """

    def __init__(self, basis: Floats, start: Floats) -> None:
        self.basis = basis
        self._u = start / np.sinc(math.asin(min(float(np.linalg.norm(start)), 1)) / math.pi)
        self._before = self._u
        self._shape = _FIRST_WIDTH * np.eye(len(basis))
        self.value, self.error = -math.inf, 0.0
        self.calm = False
        self.repeats = 1

    @property
    def arm(self) -> Floats:
        return fold(self._u) @ self.basis

    def covers(self, other: "Climber") -> bool:
        """Whether the other stands within this one's stencil, and so on the same peak."""
        gap = np.linalg.norm(self.arm - other.arm)
        return bool(gap < np.linalg.svd(self._shape, compute_uv=False)[-1])

    def check(self, ledger: Ledger, repeats: int) -> Plays[bool]:
        """Play the current arm, and take the last move back if it clearly lost."""
        value = yield from ledger.replicate(self.arm, _COPIES, repeats)
        error = ledger.sigma / math.sqrt(_COPIES * repeats)
        lost = value < self.value - _SETBACK * math.hypot(error, self.error)
        if lost and self._u is not self._before:
            self._u, self._shape, self.calm = self._before, self._shape / 2, False
            return False
        self.value, self.error = value, error
        return True

    def step(self, ledger: Ledger, repeats: int) -> Plays[None]:
        """Fit a quadratic on the stencil, move toward its top, and resize the stencil."""
        self.repeats = repeats
        if not (yield from self.check(ledger, repeats)):
            return
        shape = random_basis(len(self.basis), len(self.basis), ledger.rng) @ self._shape
        slope, curvature = yield from self._fit(ledger, shape, repeats)
        bends, turn = np.linalg.eigh(curvature)
        slope = slope @ turn
        wanted = 2 * DROP * ledger.sigma / math.sqrt(repeats)
        move = slope / np.maximum(np.maximum(bends, wanted / 2), np.abs(slope) / _LONGEST_MOVE)
        resize = np.clip(np.sqrt(wanted / np.maximum(np.abs(bends), wanted / 4)), *_RESIZE)
        travelling = np.abs(move) > 1
        resize[travelling] = _RESIZE[1]
        self.calm = not travelling.any() and resize.min() > _RESIZE[0]
        self._before, self._u = self._u, self._u + (turn @ move) @ shape
        left, widths, right = np.linalg.svd((turn * resize) @ turn.T @ shape)
        self._shape = (left * np.minimum(widths, _WIDEST)) @ right

    def _fit(self, ledger: Ledger, shape: Floats, repeats: int) -> Plays[tuple[Floats, Floats]]:
        """The gradient and minus the Hessian, from ±eᵢ and ±(eᵢ + eⱼ)/√2 in stencil units."""
        size = len(shape)
        unit, (i, j) = np.eye(size), np.triu_indices(size, 1)
        spokes = np.vstack([unit, (unit[i] + unit[j]) / math.sqrt(2)])
        points = self._u + np.vstack([spokes, -spokes]) @ shape
        values = yield from ledger.play(fold(points) @ self.basis, repeats)
        ahead, behind = values.reshape(2, -1)
        bends = 2 * self.value - ahead - behind
        curvature = np.diag(bends[:size])
        curvature[i, j] = curvature[j, i] = bends[size:] - (bends[i] + bends[j]) / 2
        return np.linalg.lstsq(spokes, (ahead - behind) / 2)[0], curvature
