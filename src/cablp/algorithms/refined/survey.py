"""The survey: it learns the subspace under noise, from probes around centres near the climb.

A step along v changes the gradient by ∇²r v, which lies in the row space. So measuring gradients
along the present axes is a power iteration. There are two sets of sums, and each is measured along
the other's directions, so the curvature's sign doesn't matter. Where k d is small, a least-squares
fit to the same plays gives the axes instead, with about half the error.
"""

import math
from typing import NamedTuple

import numpy as np

from cablp.algorithms.probes import subspace_result
from cablp.algorithms.refined.climb import Climb
from cablp.algorithms.refined.ledger import Ledger
from cablp.algorithms.refined.slopes import GradientSums, measure_slopes, parts_of
from cablp.algorithms.refined.table import Table
from cablp.numerics.arrays import Floats
from cablp.numerics.bases import orthonormal
from cablp.numerics.geometry import completed_basis
from cablp.requests import Plays
from cablp.result import Result

# Each step has so many times the pairs of the last. The first has so many more than two an axis.
_GROWTH, _SPARE_PAIRS = 1.35, 8
# Centres stay this many radii from the boundary.
_ROOM = 0.22


class Placing(NamedTuple):
    """Where a step plays.

    Attributes:
        scale: A factor of at most 1 on the probes' length.
        offset: How many radii its centres lie from their base.
        follows: Whether that base is near the climb's answer, or the origin.
    """

    scale: float
    offset: float
    follows: bool


class Survey:
    """The estimate of the subspace, improved one step at a time.

    Attributes:
        axes: Orthonormal rows, the strongest first.
        found: How many of them stand out from the noise.
        rounds: Its plays so far.
        table: The plays themselves.
        fitted: The first of them, if a fit has given them.
    """

    def __init__(self, ledger: Ledger) -> None:
        self._ledger, problem = ledger, ledger.problem
        most = min(problem.k + 1, problem.d)
        self.axes = completed_basis(ledger.known_axes, most, ledger.rng)
        self._first_arm = problem.first_arm  # The ledger's moves if noise shows only late.
        self.found = self.rounds = 0
        self._pairs = self._debt = 0.0
        self._unsettled_rounds = 0
        self._sums, self.table = GradientSums(most, problem.d), Table(problem.d)
        self.fitted = ledger.known_axes

    @property
    def leads(self) -> Floats:
        """The axes that are more than guesses, up to k: they stand out, or a fit has given them."""
        return self.axes[: min(max(self.found, len(self.fitted)), self._ledger.problem.k)]

    @property
    def errors(self) -> Floats:
        """For j up to `found`, about the sine by which the sums' first j directions are off."""
        return self._sums.errors(self.axes[: self.found])

    def loss(self, level: float) -> float:
        """What its plays have lost against the climb's `level`, which shows only as that rises."""
        return self._debt + self._unsettled_rounds * level

    def settle_loss(self, level: float) -> None:
        """Fix the loss so far, against the last `level` of a climb that is given up."""
        self._debt, self._unsettled_rounds = self.loss(level), 0

    def pairs_within(self, rounds: float, least_width: int, *, sharpens: bool) -> list[int]:
        """The next step's pairs for each axis, if it may take `rounds`. Empty if that's too few.

        It probes one more axis than were found, or `least_width` if that is more. Most pairs go to
        a missing direction or, if it `sharpens` them, to the weakest.
        """
        width = min(max(self.found + 1, least_width), len(self.axes))
        fewest, rows = 2 * width + _SPARE_PAIRS, np.arange(width)
        if self.found < self._ledger.problem.k:
            shares = np.where(rows < self.found, 1 / 3, 1)
        else:
            shares = np.where(sharpens & (rows != self.found - 1), 1 / 6, 1)
        most = min(max(self._pairs, fewest), rounds / (4 * shares.sum()))
        pairs = np.maximum(shares * most, fewest).astype(int)
        is_enough = most >= self._pairs / 4 and 4 * pairs.sum() <= rounds
        return pairs.tolist() if is_enough else []

    def step(self, climb: Climb, pairs: list[int], placing: Placing) -> Plays[None]:
        """Measure the gradient at two centres for each axis, and then renew the axes."""
        ledger, width = self._ledger, len(pairs)
        if not (self.rounds or len(self.leads)):
            self.axes = self._along(climb)
        for side in (0, 1):
            for row, centre in enumerate(self._centres(side, width, climb, placing)):
                yield from self._measure((side, row), centre, pairs[row], width, placing.scale)
        self._pairs = _GROWTH * max(pairs)
        found = self._sums.count_directions(pairs, ledger.problem.least_k, ledger.spent)
        # Known axes stay until the run's own plays contradict them.
        is_known = self.fitted is ledger.known_axes and len(self.fitted)
        support = self._sums.support(self.fitted) if is_known else None
        self.found = max(self.found, found if support is None else min(found, support))
        self._renew_axes(refit=support is None)

    def result(self, climb: Climb, vaguest: float) -> Result:
        """The subspace so far, with its status and warnings. The arm is left at the origin.

        Of the k directions, one counts only if it is off by a sine of less than about `vaguest`.
        """
        axes, problem = self.axes if len(self.leads) else self._along(climb), self._ledger.problem
        clear = int((self.errors / (2 if self.fitted.size else 1) < vaguest).sum())
        found = self.found if clear >= problem.k else clear
        return subspace_result(problem, axes, self._sums.spectrum, found)

    def _along(self, climb: Climb) -> Floats:
        """Axes whose first is the climb's displacement: the best guess while none is found."""
        if not (walked := climb.answer - self._first_arm).any():
            return self.axes
        return orthonormal(np.vstack([walked, self.axes[:-1]]))

    def _centres(self, side: int, width: int, climb: Climb, placing: Placing) -> Floats:
        """A centre for each axis, along the other side's sums from a base near the climb."""
        problem, fitted, axes = self._ledger.problem, self.fitted, self.axes[:width]
        scale, offset, follows = placing
        margin = _ROOM * scale
        # The climb wanders across the axes too. That gains nothing, and leaves probes less room.
        walked = climb.answer - problem.first_arm
        base = follows * (climb.answer - scale * (walked - walked @ axes.T @ axes))
        base = problem.nearest_arms(base, math.sqrt(1 - offset**2) - margin)
        other = self._sums.rows(1 - side)[:width]
        if len(other):
            other[: len(fitted)] = other[: len(fitted)] @ fitted.T @ fitted
        if self.found > 1 and not follows:
            # Axes that stand out are sharper than any one sum, which then gives only their sign.
            found = axes[: min(self.found, len(other))]
            other[: len(found)] = (
                np.copysign(1, np.vecdot(found, other[: len(found)]))[:, None] * found
            )
        leads = other if len(other) else axes[: max(self.found, 1)]
        steps = problem.radius * offset * completed_basis(leads, width, self._ledger.rng)
        return problem.nearest_arms(base + problem.nearest_arms(steps, offset), 1 - margin)

    def _measure(
        self, place: tuple[int, int], centre: Floats, pairs: int, width: int, scale: float
    ) -> Plays[None]:
        """Add the gradient at `centre` to the sum at `place`, which is a side and a row."""
        ledger, axes, problem = self._ledger, self.axes[:width], self._ledger.problem
        # Probes are nearly orthogonal to the centre, so at first they may end near the rim. But one
        # that is clipped is slightly biased. So as the survey grows precise, they keep more room.
        deviations = math.sqrt(self.rounds) / (3 * problem.d)
        along = np.linalg.norm(centre) * min(1, deviations / math.sqrt(problem.d))
        room = math.sqrt(problem.radius**2 - centre @ centre + along**2) - along
        length = min(scale * problem.radius, room)
        for distinct, repeats in (parts := parts_of(ledger, pairs, len(axes))):
            seen = yield from measure_slopes(ledger, centre, length, distinct, repeats, axes)
            self.rounds += len(seen.arms) * repeats
            self._unsettled_rounds += len(seen.arms) * repeats
            self._debt -= float(seen.tamed.rewards.sum()) * repeats
            self._sums.add(place, seen, pairs / len(parts))
            self.table.add(seen.arms[seen.is_sound], seen.tamed.rewards[seen.is_sound])

    def _renew_axes(self, *, refit: bool) -> None:
        """Take the sums' strongest directions, led by the fit's where there is one."""
        ledger, before = self._ledger, self.axes
        axes = completed_basis(self._sums.directions()[: len(before)], len(before), ledger.rng)
        if refit:
            k = max(
                self.found, ledger.problem.least_k, min(max(self.found + 1, 2), ledger.problem.k)
            )
            guesses = [axes[:k], before[:k]] if self.fitted.size else [axes[:k]]
            fitted = self.table.directions(guesses, is_new=k > self.found)
            self.fitted = axes[:0] if fitted is None else fitted
        self.axes = orthonormal(np.vstack([self.fitted, axes[len(self.fitted) :]]))
        self._sums.turn(before @ self.axes.T)
