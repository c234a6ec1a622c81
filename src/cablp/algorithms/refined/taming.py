"""Keeps wild values and failed plays from swamping the others in a batch."""

import math
from typing import NamedTuple

import numpy as np

from cablp.algorithms.refined.constants import ROUND_OFF
from cablp.numerics.arrays import Floats

# A value is clipped at so many typical deviations from its batch's median. Gaussian noise passes
# that once in 10⁷ plays.
_CLIPPED_AT = 8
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
    def mean(self) -> float:
        """The mean of the clipped rewards."""
        return self.middle + self.unit * float(self.values.sum()) / len(self.values)


class Tamer:
    """Clips batches, and counts the `plays` in them and the values `clipped`."""

    def __init__(self) -> None:
        self.plays = self.clipped = 0
        self._middle = self._cut_off = 0.0
        self._cuts = self._compared = 0

    def split(self, plays: float, most: float) -> tuple[int, int]:
        """Split `plays` into about `most` arms or fewer. Returns their number, and their repeats.

        Repeats save work. But one wild value spoils their mean, so such values keep them few.
        """
        safe = 1 + _SPOILED_SHARE * self.plays / self.clipped if self.clipped else math.inf
        repeats = int(min(math.ceil(plays / most), safe))
        return max(int(plays / repeats), 1), repeats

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
        if sizes[-1] > (limit := _CLIPPED_AT * unit):
            self.clipped += int((sizes > limit).sum())
            deviations = deviations.clip(-limit, limit)
        return Tamed(deviations / unit, middle, unit)

    def compare(self, rewards: Floats, tamed: Tamed, repeats: int) -> None:
        """Note what clipping took from `rewards`: plays of one arm, and the first of their batch.

        Among those, only noise can be clipped. Elsewhere it may be a steep function.
        """
        self._compared += len(rewards) * repeats
        cuts = np.abs(rewards - tamed.rewards[: len(rewards)]) if self.clipped else np.zeros(1)
        # If all were clipped, the arm itself stands out.
        if cuts.max() > tamed.unit and cuts.min() < ROUND_OFF**0.5 * cuts.max():
            self._cuts += int((cuts > tamed.unit).sum())
            self._cut_off += float(cuts.sum()) * repeats

    def has_moved_the_mean(self, sigma: float) -> bool:
        """Whether, more than once, clipping took noise that matters beside `sigma`."""
        return self._cuts > 1 and self._cut_off > _SPOILED_SHARE * sigma * self._compared
