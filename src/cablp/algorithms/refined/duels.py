"""Repeated plays of single arms under noise: which of two is better, and what one is worth."""

import math

import numpy as np

from cablp.algorithms.refined.climb import MOST_PAIRS
from cablp.algorithms.refined.constants import SURE
from cablp.algorithms.refined.ledger import Ledger
from cablp.numerics.arrays import Floats
from cablp.requests import PlayEach, Plays


def duel(
    ledger: Ledger, challenger: Floats, holder: Floats, plays: float, margin: float = SURE
) -> Plays[bool]:
    """Whether the challenger wins by `margin` standard errors. Taking turns cancels a drift."""
    pairs, repeats = ledger.tamer.split(plays, MOST_PAIRS)
    arms = np.tile([challenger, holder], (pairs, 1))
    rewards = (yield PlayEach(arms, repeats)) + ledger.tamer.rare_means(arms, repeats)
    values = ledger.tamer.tame(rewards, repeats).values
    gains = values[::2] - values[1::2]
    return bool(gains.sum() > margin * math.sqrt(gains @ gains))


def mean_at(ledger: Ledger, arm: Floats, plays: int) -> Plays[float]:
    """The mean of so many plays of `arm`, without failed ones.

    Wild values are clipped only if they lie on both sides alike, so that the mean stays the same.
    """
    tamer, means, counted = ledger.tamer, np.full(2, math.nan), 0
    while plays > 0:
        rows, repeats = tamer.split(plays, MOST_PAIRS)
        rows = min(rows, MOST_PAIRS**2)  # Wild values keep the repeats few.
        rewards = yield PlayEach(np.tile(arm, (rows, 1)), repeats)
        plays -= rows * repeats
        if len(rewards := rewards[~np.isnan(rewards)]):
            tamed = tamer.tame(rewards, repeats)
            tamer.note(cuts := tamed.cuts(rewards), repeats)
            newest, weight = tamed.mean + np.array([0, cuts.mean()]), len(rewards) * repeats
            counted += weight
            means = newest if counted == weight else means + (newest - means) * weight / counted
    return float(means[int(tamer.has_moved_the_mean(ledger.noise.sigma))])
