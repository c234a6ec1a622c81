"""Where to measure gradients: near the leader, but far enough from it to be on a slope."""

import math

import numpy as np

from cablp.algorithms.refined.ledger import Ledger
from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import into_ball
from cablp.requests import Plays

REACH = 0.78
"""Centres stay within this radius, which leaves room for long steps."""

_RUNGS = 0.7 / 2 ** (np.arange(7, -1, -1) / 2)
_FAR = 0.7
_DROP = 0.2
_SIGNIFICANCE = 3.0


def ladder_rounds(n_axes: int) -> int:
    """The least that `flank_distances` spends."""
    return (2 * n_axes + 1) * len(_RUNGS)


def flanks(leader: Floats, distances: Floats) -> Floats:
    """The centres leader ± distances[j] · (axis j), pulled in to `REACH`."""
    moves = np.diag(distances)
    return into_ball(into_ball(leader, REACH) + np.vstack([moves, -moves]), REACH)


def far_distances(n_axes: int) -> Floats:
    return np.full(n_axes, _FAR)


def flank_distances(ledger: Ledger, axes: Floats, leader: Floats, rounds: int) -> Plays[Floats]:
    """How far along each axis the reward drops by less than a fifth of the largest change seen.

    A ladder of distances is played both ways, and the two sides are averaged, so that a steady
    slope counts as no change. `leader` is in the coordinates of `axes`.
    """
    n_axes = len(axes)
    repeats = max(1, rounds // ladder_rounds(n_axes))
    base = yield from ledger.replicate(into_ball(leader, REACH) @ axes, len(_RUNGS), repeats)
    points = np.vstack([flanks(leader, np.full(n_axes, rung)) for rung in _RUNGS])
    values = yield from ledger.play(points @ axes, repeats)
    drops = base - values.reshape(len(_RUNGS), 2, n_axes).mean(axis=1)
    noise = ledger.sigma / math.sqrt(repeats)
    limit = max(_DROP * np.abs(drops).max(), _SIGNIFICANCE * noise / math.sqrt(2))
    # Counting the rungs below the limit is steadier under noise than finding the first above it.
    return np.asarray(_RUNGS[np.minimum((drops < limit).sum(axis=0), len(_RUNGS) - 1)])
