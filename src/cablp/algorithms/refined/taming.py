"""Keeps wild values and failed plays from swamping the others in a batch."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from cablp.algorithms.refined.constants import SURE
from cablp.numerics.arrays import Counts, Floats

# A value is clipped at so many typical deviations from its batch's median. Gaussian noise passes
# that once in 10⁷ plays.
CLIPPED_AT = 8
# At most this share of the means of repeated plays should hold a value that is to be clipped.
_SPOILED_SHARE = 0.1


class Tamed(NamedTuple):
    """A batch's clipped rewards, as `middle + unit * values`. The unit is 0 if all were equal."""

    values: Floats
    middle: float
    unit: float

    @property
    def rewards(self) -> Floats:
        """The clipped rewards, in the user's units."""
        return self.middle + self.unit * self.values

    @property
    def is_whole(self) -> Any:
        """Which of the rewards were not clipped."""
        return np.abs(self.values) < CLIPPED_AT

    def cuts(self, rewards: Floats) -> Floats:
        """What clipping took from each of the batch's `rewards`."""
        return np.where(~(self.is_whole | np.isnan(rewards)), rewards - self.rewards, 0)

    def replace(self, rows: Counts, rewards: Floats) -> None:
        """Put other `rewards` in these `rows`."""
        self.values[rows] = ((rewards - self.middle) / self.unit).clip(-CLIPPED_AT, CLIPPED_AT)

    @property
    def mean(self) -> float:
        """The mean of the clipped rewards."""
        return self.middle + self.unit * float(self.values.sum()) / len(self.values)


class Rare(NamedTuple):
    """Wild values that depend on the arm: their `mean` at some arms, and their usual `chance`."""

    mean: Callable[[Floats], Floats]
    chance: float

    def evens_out(self, repeats: int) -> bool:
        """Whether a mean of so many plays holds so many of them that none is clipped."""
        return repeats * self.chance >= CLIPPED_AT


class Tamer:
    """Clips batches, and keeps the account of what that takes.

    Attributes:
        plays, wild: The plays in the batches, and the values that noise carried beyond the clip.
        excess: The sum of what was clipped from those.
        rare: Their model, if they are known to depend on the arm.
    """

    def __init__(self) -> None:
        self.plays = self.wild = 0
        self.excess = self._excess_size = self._middle = 0.0
        self.rare: Rare | None = None

    def split(self, plays: float, most: float) -> tuple[int, int]:
        """Split `plays` into about `most` arms or fewer. Returns their number, and their repeats.

        Repeats save work. But one wild value spoils their mean, so such values keep them few,
        unless they count and every mean would hold several.
        """
        repeats = max(math.ceil(plays / most), 1)
        if self.wild and not (self.rare and self.rare.evens_out(repeats)):
            repeats = int(min(repeats, 1 + _SPOILED_SHARE * self.plays / self.wild))
        return max(int(plays / repeats), 1), repeats

    def rare_means(self, arms: Floats, repeats: int) -> Floats | float:
        """The mean at each arm of the wild values that count, and that clipping will take."""
        return self.rare.mean(arms) if self.rare and not self.rare.evens_out(repeats) else 0.0

    def tame(self, rewards: Floats, repeats: int) -> Tamed:
        """The rewards, clipped and scaled around their median.

        A failed play, a NaN, counts as a little worse than the worst. That steers the search out
        of a region that fails, and adds little noise if plays fail at random.
        """
        self.plays += len(rewards) * repeats
        if math.isnan((ordered := np.sort(rewards))[-1]):
            good = ordered[~np.isnan(ordered)]
            low, high = (good[0], good[-1]) if len(good) else (self._middle, self._middle)
            margin = (high - low) / len(rewards) or (abs(low) or 1) * bool(len(good))
            ordered = np.sort(rewards := np.nan_to_num(rewards, nan=low - margin))
        self._middle = middle = float(ordered[len(rewards) // 2])
        deviations = rewards - middle
        # Without the zeros, so that rare clicks count as typical.
        sizes = np.sort(np.abs(deviations[deviations != 0]))
        if not len(sizes):
            return Tamed(deviations, middle, 0.0)
        unit = float(sizes[len(sizes) // 2])
        if sizes[-1] > (limit := CLIPPED_AT * unit):
            deviations = deviations.clip(-limit, limit)
        return Tamed(deviations / unit, middle, unit)

    def note(self, cuts: Floats, repeats: int) -> None:
        """Note what clipping took from some means, where noise and not the function was wild."""
        self.wild += int(np.count_nonzero(cuts))
        self.excess += float(cuts.sum()) * repeats
        self._excess_size = math.hypot(self._excess_size, *(cuts * repeats))

    @property
    def deviation(self) -> float:
        """The standard deviation of the part of the noise that was clipped."""
        return self._excess_size / math.sqrt(self.plays or 1)

    def has_moved_the_mean(self, sigma: float) -> bool:
        """Whether clipping has surely taken more from one side, and enough to matter beside σ."""
        is_sure = abs(self.excess) > SURE * self._excess_size
        return is_sure and abs(self.excess) > _SPOILED_SHARE * sigma * self.plays

    def may_have_moved_the_mean(self, sigma: float) -> bool:
        """Whether too few to be sure of were clipped, but two or more from one side, and vast."""
        is_lopsided = abs(self.excess) > 1.25 * self._excess_size
        return is_lopsided and self.wild <= 2 * SURE**2 and abs(self.excess) > sigma * self.plays
