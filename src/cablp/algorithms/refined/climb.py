"""The climb: gradient ascent by pairs of random probes x ± εφ, whose length ε sets itself.

It steps along a column Σ y φ / |y|, where y holds the differences within the pairs. A column's
noise has length 1 in any units, so the climb needs no σ, scale or offset.
"""

import math
from copy import copy

import numpy as np

from cablp.algorithms.probes import batches, probe
from cablp.algorithms.refined.constants import FRESH, ROUND_OFF, Constants
from cablp.algorithms.refined.ledger import Ledger
from cablp.algorithms.refined.shape import Shape
from cablp.algorithms.refined.taming import CLIPPED_AT, Tamed
from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import sphere_points
from cablp.requests import Plays

MOST_PAIRS = 24
"""A larger batch repeats about this many pairs."""
# x may pass the boundary by this many deviations of a probe's coordinate.
_OVERHANG = 2
# A noiseless climb with probes shorter than this many radii has little left to gain.
_ARRIVED = 0.01
_FEWEST_PAIRS = 3
# From this share of a batch's variance on, noise counts as all of it. Small batches understate it.
_ALL_NOISE = 0.6


class Climb:
    """One ascent from `start`.

    Attributes:
        answer: The arm that it recommends: its point x, smoothed under noise.
        length, shape: The probes' length ε, and how they are stretched inside the subspace.
        level: Its estimate of the mean reward at x.
        batches: How many it has played.
    """

    def __init__(self, ledger: Ledger, start: Floats, length: float) -> None:
        self._ledger, problem = ledger, ledger.problem
        self._x = self.answer = start
        self.length = min(length, self._longest)
        self.level = math.nan
        self._pairs = max(_FEWEST_PAIRS, math.sqrt(problem.d) / 2)
        self._path, self.shape = np.zeros(problem.d), Shape(problem.d)
        self._noise_share = 0.0 if problem.sigma == 0 else _ALL_NOISE / 2
        self.batches, self._has_failed = 0, False

    @property
    def _longest(self) -> float:
        return Constants.reach * self._ledger.problem.radius

    @property
    def has_arrived(self) -> bool:
        """Whether it has neared a peak without noise, so that exploring is free of cost."""
        ledger = self._ledger
        return not ledger.noise.sigma and self.length < _ARRIVED * ledger.problem.radius

    @property
    def is_in_noise(self) -> bool:
        """Whether noise makes up much of its batches' spread, so that it gains only slowly."""
        return self._noise_share > _ALL_NOISE / 2

    def step(self) -> Plays[None]:
        """Play one batch of probes, move x along their column, and adapt the probes."""
        ledger, d = self._ledger, self._ledger.problem.d
        most = max(MOST_PAIRS, math.sqrt(d))
        pairs, repeats = ledger.tamer.split(self._pairs, most)
        column, drop, parts = np.zeros(d), 0.0, batches(pairs, d)
        for count in parts:
            part, fall = yield from self._measure(count, repeats)
            column, drop = column + part / len(parts) ** 0.5, drop + fall / len(parts) ** 0.5
        # From 0 for exact rewards to 1 for mostly noise. It mixes the two sets of constants.
        noisy = min(1.0, self._noise_share / _ALL_NOISE)
        flat = not (drop or column.any())
        growth = Constants.growth * (1 if flat or self.has_arrived else noisy)
        self._pairs *= 1 + growth
        move = self._move_along(column, noisy)
        factor = self._length_factor(move, drop, noisy)
        self.length = min(
            max((2 if flat else factor) * self.length, 1000 * ROUND_OFF), self._longest
        )

    def moved_to(self, arm: Floats) -> "Climb":
        """A second climb from `arm`, with the same probes."""
        other = copy(self)
        other._x, other.answer, other.shape = arm, arm, copy(self.shape)
        return other

    def _move_along(self, column: Floats, noisy: float) -> Floats:
        """Move x and the answer. Returns the part of `column` that the boundary let through."""
        problem = self._ledger.problem
        stride = self.length * (noisy * Constants.stride + (1 - noisy) * Constants.bold_stride)
        # Beyond the boundary all probes are clipped alike, so its slope can't drown the others.
        beyond = _OVERHANG * self.length / (problem.inner_radius * math.sqrt(problem.d))
        aim = self._x + stride * self.shape.stretched(column)
        x = problem.nearest_arms(aim, 1 + beyond)
        move, arm = column + self.shape.stretched(x - aim, -1) / stride, problem.nearest_arms(x)
        self.shape.follow(move, self._path, x - arm, self._longest / self.length)
        self._x = x
        if not self._has_failed:
            self.answer = arm + (1 - FRESH) * noisy * (self.answer - arm)
        return move

    def _length_factor(self, move: Floats, drop: float, noisy: float) -> float:
        """Probes lengthen if `move` continues the path so far, and shorten if they `drop` below x.

        On noise alone, both statistics are about standard normal.
        """
        straight = min(max(float(move @ self._path) * math.sqrt(len(move)), -3), 3)
        self._path = (1 - FRESH) * self._path + math.sqrt(FRESH * (2 - FRESH)) * move
        # It slows to half with time, since probes that get too short by chance hardly recover.
        slow = Constants.slow * (1 + 1 / (1 + Constants.growth * self.batches)) / 2
        rate = noisy * slow + (1 - noisy) * Constants.fast
        # Without noise, better probes are no reason for longer ones.
        return math.exp(rate * (Constants.momentum * straight - max(drop, noisy * drop)))

    @property
    def centre(self) -> Floats:
        """What the probes are compared with: x, but drawn in nearly as far as they are.

        Probes from the ball's rim lose by being moved back to it. There long probes pay in many
        dimensions, so only a share of that loss is to shorten them.
        """
        problem = self._ledger.problem
        ignored = 0 if problem.in_cube else max(0, 1 - Constants.rim / problem.d)
        reach = math.sqrt(self._x @ self._x + ignored * self.length**2)
        return self._x * (problem.radius / max(reach, problem.radius))

    def _measure(self, pairs: int, repeats: int) -> Plays[tuple[Floats, float]]:
        """Play the centre and `pairs` pairs of probes.

        Returns their column, and by how many standard errors they fall below the centre.
        """
        ledger, problem = self._ledger, self._ledger.problem
        copies = 1 if problem.sigma == 0 else max(2, round(Constants.copies * pairs))
        # Without noise the best arm itself isn't played again, since that play might fail.
        centre = ledger.nudged(self.centre, 0 if ledger.noise.is_present else 1 + self.batches)
        directions = sphere_points(pairs, problem.d, ledger.rng)
        rewards, at_centre, arms = yield from probe(
            self._x,
            self.length,
            self.shape.stretched(directions),
            before=centre[None].repeat(copies, axis=0),
            repeats=repeats,
            move=problem.nearest_arms,
        )
        rare = ledger.tamer.rare_means(arms, repeats)
        tamed = yield from ledger.tame(arms, np.append(at_centre, rewards), repeats, rare)
        values, count = tamed.values, len(tamed.values)
        here, noise = _mean_and_variance(values[:copies])
        mean, variance = _mean_and_variance(values)
        is_rounding = tamed.unit * math.sqrt(noise) < ROUND_OFF * (abs(tamed.middle) + tamed.unit)
        failures = np.count_nonzero(np.isnan(at_centre))
        if is_rounding or (failures and not ledger.noise.sigma):  # A failure is no sign of noise.
            noise = 0.0
        self._has_failed = failures == copies
        self._update_sigma_and_level(tamed, here, noise, repeats)
        if not tamed.unit:
            return np.zeros(problem.d), 0.0

        self._noise_share += FRESH * (noise / variance - self._noise_share)
        probes = values[copies:]
        if problem.start and (factor := self._too_long_by(probes, values[:copies])) > 1:
            self.length /= max(factor, 2)
            return np.zeros(problem.d), 1.0
        differences = probes[::2] - probes[1::2]
        column = differences @ directions / (math.sqrt(differences @ differences) or 1)
        self.shape.learn(directions, probes[::2] + probes[1::2], self._longest / self.length)
        return column, (here - mean) * math.sqrt(copies * count / (2 * pairs * variance))

    def _too_long_by(self, probes: Floats, at_centre: Floats) -> float:
        """A factor above 1 if a step would lose a start that was given.

        It may be on a peak too narrow for the probes to see, or in a box far too wide.
        """
        factor = 2 if at_centre.min() - probes.max() > np.ptp(probes) else 1
        unclear = max(probes.max() - at_centre.min(), np.ptp(at_centre))
        if self._path.any() or not unclear:
            return factor
        return max(factor, (max(at_centre.min() - probes.min(), 0) / (100 * unclear)) ** (1 / 4))

    def _update_sigma_and_level(
        self, tamed: Tamed, here: float, noise: float, repeats: int
    ) -> None:
        """Take in the mean `here` and the variance `noise` of a batch's values at the centre."""
        self.batches += 1
        self._ledger.noise.add(tamed.unit * (noise * repeats) ** 0.5)
        level = tamed.middle + tamed.unit * here
        # A level that noise can't have changed so much is that of a place which it has left.
        if self.batches > 1 and abs(self.level - level) < CLIPPED_AT * self._ledger.noise.sigma:
            level += (1 - max(2 / (self.batches + 1), FRESH)) * (self.level - level)
        self.level = level


def _mean_and_variance(values: Floats) -> tuple[float, float]:
    """NumPy's own `mean` and `var` take several times as long on so few values."""
    mean = float(np.add.reduce(values)) / len(values)
    return mean, float(np.add.reduce(np.square(values - mean))) / max(len(values) - 1, 1)
