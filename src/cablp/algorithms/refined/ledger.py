"""The algorithm's own books: rounds, noise level, and rewards free of their offset."""

import math

import numpy as np

from cablp.numerics.arrays import Floats
from cablp.problem import Problem
from cablp.requests import PlayEach, Plays

_DITHER, _ROUND_OFF, _LEAST_DITHER = 1e-8, 1e-15, 1e-60
_NOISE_MEMORY = 30
_DOUBT = 2


class Ledger:
    """Plays arms of the unit ball, and returns their rewards less the very first one.

    Replies get a dither of 10⁻⁸ of their range. It breaks ties, and lets σ = 0 be treated as
    very small noise, so that round-off decides nothing.

    Attributes:
        earned: The sum of all rewards, each less the first.
        range: The largest distance of a reply from the first.
    """

    def __init__(self, problem: Problem, rng: np.random.Generator) -> None:
        self.problem, self.rng = problem, rng
        self.spent = 0
        self.earned = self.range = 0.0
        self._offset = self._squares = self._freedom = 0.0

    @property
    def left(self) -> int:
        return self.problem.budget - self.spent

    @property
    def sigma(self) -> float:
        """The noise of one play: as given, unless recent replicates show more than twice that."""
        seen, given = math.sqrt(self._squares / max(self._freedom, 1)), self.problem.sigma
        return max(seen if given is None or seen > _DOUBT * given else given, self._dither)

    @property
    def sigma_without_dither(self) -> float:
        return self.sigma if self.sigma > _DOUBT * self._dither else 0.0

    @property
    def _dither(self) -> float:
        return max(_DITHER * self.range, _ROUND_OFF * abs(self._offset), _LEAST_DITHER)

    def repeats_to_see(self, difference: float, most: int) -> int:
        """The repeats, from 1 to `most`, that bring the standard error down to `difference`."""
        if difference <= self.sigma / math.sqrt(max(most, 1)):
            return max(most, 1)
        return max(1, round((self.sigma / difference) ** 2))

    def play(self, arms: Floats, repeats: int = 1) -> Plays[Floats]:
        """Each arm's mean over `repeats` plays."""
        rewards = yield PlayEach(self.problem.radius * arms, repeats)
        if not self.spent:
            self._offset = float(rewards[0])
        self.spent += repeats * len(arms)
        values: Floats = rewards - self._offset
        self.range = max(self.range, float(np.abs(values).max()))
        self.earned += repeats * float(values.sum())
        return values + self._dither / math.sqrt(repeats) * self.rng.standard_normal(len(arms))

    def replicate(self, arm: Floats, copies: int, repeats: int = 1) -> Plays[float]:
        """One arm's mean over `copies` batches of plays, whose scatter updates `sigma`."""
        values = yield from self.play(np.tile(arm, (copies, 1)), repeats)
        # Old replicates fade, because the noise may depend on the arm, as that of counts does.
        kept = math.exp(-(copies - 1) / _NOISE_MEMORY)
        self._squares = kept * self._squares + repeats * copies * float(values.var())
        self._freedom = kept * self._freedom + copies - 1
        return float(values.mean())
