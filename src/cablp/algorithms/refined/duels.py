"""Repeated plays of single arms under noise: which of two is better, and what one is worth."""

import math

import numpy as np

from cablp.algorithms.refined.climb import MOST_PAIRS
from cablp.algorithms.refined.ledger import Ledger
from cablp.numerics.arrays import Floats
from cablp.requests import PlayEach, Plays

# A duel is won by so many standard errors.
_SURE = 2


def duel(ledger: Ledger, challenger: Floats, holder: Floats, plays: float) -> Plays[bool]:
    """Whether the challenger is surely better. They take turns, so that a drift cancels."""
    pairs, repeats = ledger.tamer.split(plays, MOST_PAIRS)
    rewards = yield PlayEach(np.tile([challenger, holder], (pairs, 1)), repeats)
    values = ledger.tamer.tame(rewards, repeats).values
    gains = values[::2] - values[1::2]
    return bool(gains.sum() > _SURE * math.sqrt(gains @ gains))


def mean_at(ledger: Ledger, arm: Floats, plays: int) -> Plays[float]:
    """The mean of so many plays of `arm`, without failed ones and with wild ones clipped."""
    mean, counted = math.nan, 0
    while plays > 0:
        rows, repeats = ledger.tamer.split(plays, MOST_PAIRS)
        rows = min(rows, MOST_PAIRS**2)  # Wild values keep the repeats few.
        means = yield PlayEach(np.tile(arm, (rows, 1)), repeats)
        plays -= rows * repeats
        if len(means := means[~np.isnan(means)]):
            tamed = ledger.tamer.tame(means, repeats)
            ledger.tamer.compare(means, tamed, repeats)
            newest, weight = tamed.mean, len(means) * repeats
            counted += weight
            mean = newest if counted == weight else mean + (newest - mean) * weight / counted
    return mean
