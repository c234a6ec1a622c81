"""UCB one round at a time, for rewards that come from outside."""

import math

import numpy as np

from cablp.numerics.arrays import Counts, Floats
from cablp.numerics.jit import kernel
from cablp.numerics.ucb.index import INDICES, MAX_HORIZON, MAX_MAGNITUDE, check_magnitude
from cablp.numerics.ucb.tournament import advance, moss_log, new_tree, upper_bound
from cablp.validation import choice, real_number, whole_number


class UcbPlayer:
    """Pulls each arm once, then the arm with the largest mean + width · √(log t / pulls).

    `cablp.numerics.ucb.index` says what t is. A player can be pickled between any two calls.
    """

    def __init__(self, n_arms: int, horizon: int, *, index: str, width: float) -> None:
        n_arms = whole_number("n_arms", n_arms)
        self._horizon = whole_number("horizon", horizon, maximum=MAX_HORIZON)
        self._anytime = choice("index", index, INDICES) == "ucb1"
        self._even_share = self._horizon / n_arms if index == "moss" else 0.0
        self._width = check_magnitude("width", real_number("width", width, minimum=0))
        self._tree = new_tree(n_arms)
        self._pulls = np.zeros(n_arms, np.int64)
        self._sums = np.zeros(n_arms)
        self._round = 1
        self._arm = 0

    def select(self) -> int:
        """The arm to pull in this round. It stays the same until `update`."""
        if self._round > self._horizon:
            raise RuntimeError(f"all {self._horizon:,} rounds of the horizon have been played")
        return self._arm

    def update(self, reward: float) -> None:
        """Record the selected arm's reward and end the round. A refused reward changes nothing."""
        arm = self.select()
        if type(reward) is not float or not abs(reward) <= MAX_MAGNITUDE:
            reward = check_magnitude("reward", real_number("reward", reward))
        log_t = math.log(self._round + 1 if self._anytime else self._horizon)
        self._arm = _record(
            self._tree, self._pulls, self._sums, arm, reward, self._width, log_t, self._even_share
        )
        self._round += 1

    @property
    def pulls(self) -> Counts:
        """How often each arm has been pulled (a copy)."""
        return self._pulls.copy()

    @property
    def sample_means(self) -> Floats:
        """Each arm's average reward; NaN if it has not been pulled."""
        return self._sums / np.where(self._pulls > 0, self._pulls, np.nan)


@kernel
def _record(
    tree: Floats,
    pulls: Counts,
    sums: Floats,
    arm: int,
    reward: float,
    width: float,
    log_t: float,
    even_share: float,
) -> int:
    pulls[arm] += 1
    sums[arm] += reward
    mean = sums[arm] / pulls[arm]
    if even_share:
        # MOSS's index stands still between pulls, so it enters the tree as a level line.
        mean, width = upper_bound(mean, width, moss_log(even_share, pulls[arm]), pulls[arm]), 0.0
    return advance(tree, pulls, arm, mean, width, log_t)
