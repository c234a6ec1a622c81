"""A Phase 2 that zooms [ours: Theorem 8]: it drops cells that are worse, and splits the rest.

The ball is covered by cubes, each with one arm. All arms are played equally often, in stages that
double. A cube is dropped once even its best point must be worse than another cube's arm. When the
noise is down to what the reward can vary within a cube, each that is left is split into 2^k.
"""

import itertools
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import lengths
from cablp.requests import PlayEach, Plays
from cablp.stages import Search
from cablp.theory.bounds.zoom_parameters import cube_allowance, zoom_width

# A cube across the sphere has its arm on the sphere, up to twice as far from its points.
RIM_FACTOR = 4
_MOST_COORDINATES = 2 * 10**7
_MOST_DIRECTIONS = 16
_LEAST_SIDE, _ROUND_OFF = 1e-9, 1e-12
# The curvature to guess, for each unit of range: a Gaussian peak's, a tenth of the radius wide.
_ASSUMED_SHARPNESS = 100


class Cubes(NamedTuple):
    """Cubes of one side that meet the ball of this radius, by their centres."""

    centres: Floats
    side: float
    radius: float

    @classmethod
    def covering(cls, k: int, radius: float) -> "Cubes":
        """The 2^k cubes that meet at the origin."""
        return cls(np.zeros((1, k)), 2 * radius, radius).split()

    @property
    def reach(self) -> float:
        """How far a cube's corners are from its centre."""
        return math.sqrt(self.centres.shape[1]) * self.side / 2

    @property
    def on_rim(self) -> Floats:
        """Whether each cube may meet the sphere, as a column."""
        return np.asarray(lengths(self.centres) + self.reach >= self.radius * (1 - _ROUND_OFF))

    @property
    def points(self) -> Floats:
        """Each cube's arm: its centre, or on the rim the nearest point of the sphere."""
        on_sphere = self.centres * self.radius / lengths(self.centres)
        return np.where(self.on_rim, on_sphere, self.centres)

    def split(self) -> "Cubes":
        """The halves of each cube along every axis, less those that are wholly outside the ball."""
        k, side = self.centres.shape[1], self.side / 2
        corners = np.array(list(itertools.product((-side / 2, side / 2), repeat=k)))
        centres = (self.centres[:, None] + corners).reshape(-1, k)
        nearest = np.maximum(np.abs(centres) - side / 2, 0)
        return Cubes(centres[lengths(nearest)[:, 0] <= self.radius], side, self.radius)


def play(
    search: Search,
    rng: np.random.Generator,
    curvature: float | None = None,
    before_split: Callable[[Cubes], object] = lambda cubes: None,
) -> Plays[Floats]:
    """Spend the search's rounds on zooming, and return the arm with the best mean.

    `curvature` is L₂ + L / (1+ν), for bounds L₂ and L on g's second and first derivatives. Without
    it the theorem says nothing, and a guess is made from the range of the rewards seen so far.
    `before_split` is shown the cubes that are left at the end of each level.
    """
    k, left = len(search.basis), search.rounds
    if k > _MOST_DIRECTIONS:
        raise ValueError(f"zooming splits a cube into 2^k, so k must be at most {_MOST_DIRECTIONS}")
    cubes, best, spread = Cubes.covering(k, search.radius), np.zeros(k), 0.0
    means, pulls = np.zeros(len(cubes.centres)), 0
    while len(means) * (more := max(pulls, 1)) <= left:
        points = cubes.points
        fresh = yield PlayEach(points @ search.basis, more)
        means = (pulls * means + more * fresh) / (pulls + more)
        pulls, left = pulls + more, left - more * len(means)
        best, spread = points[np.argmax(means)], max(spread, float(np.ptp(means)))
        bend = _ASSUMED_SHARPNESS * spread / search.radius**2 if curvature is None else curvature
        allowance = cube_allowance(bend, k, cubes.side)
        width = zoom_width(search.sigma, search.rounds, pulls)
        hopes = means + width + allowance * np.where(cubes.on_rim[:, 0], RIM_FACTOR, 1)
        kept = hopes >= means.max() - width
        cubes, means = cubes._replace(centres=cubes.centres[kept]), means[kept]
        room = len(means) * 2**k * search.basis.shape[1] <= _MOST_COORDINATES
        if width <= allowance and room and cubes.side > _LEAST_SIDE:
            before_split(cubes)
            cubes, pulls = cubes.split(), 0
            means = np.zeros(len(cubes.centres))
    if left:
        yield PlayEach((best @ search.basis)[None], left)
    return np.asarray(best @ search.basis)
