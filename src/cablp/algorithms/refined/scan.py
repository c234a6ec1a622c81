"""The global search within a span: evenly spread points, and the peaks among them."""

import math

import numpy as np

from cablp.algorithms.refined.ledger import Ledger
from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import ball_points, into_ball
from cablp.requests import Plays

FEWEST_POINTS = 12

_MOST_POINTS = 20_000
_MOST_COMPARED = 1024
_MOST_PEAKS = 6
_MOST_EVEN_RANK = 5
_OVERSHOOT = 1.1
_NEIGHBOURS = 16
_NEAREST = 0.1
_LEAST_HEIGHT = 0.35


def even_points(count: int, rank: int, rng: np.random.Generator) -> Floats:
    """Points of the unit ball that leave smaller gaps than independent ones do.

    They are multiples of (1/φ, 1/φ², …) modulo 1, where φ^(rank + 1) = φ + 1, shifted at random.
    """
    if rank > _MOST_EVEN_RANK:
        return ball_points(count, rank, 1.0, rng)
    phi = np.roots([1, *[0] * (rank - 1), -1, -1]).real.max()
    ball_share = (math.pi / 4) ** (rank / 2) / math.gamma(rank / 2 + 1)
    multiples = np.arange(int(2 * (count + FEWEST_POINTS) / ball_share))[:, None]
    cube = 2 * ((rng.random(rank) + multiples / phi ** np.arange(1, rank + 1)) % 1) - 1
    return np.asarray(cube[np.square(cube).sum(axis=1) <= 1][:count])


def scan(
    ledger: Ledger, basis: Floats, contrast: float, n_points: int, rounds: int
) -> Plays[tuple[Floats, float]]:
    """The high local maxima among even points of the span, best first, and the median value.

    It spends at most `rounds`, which like `n_points` must be `FEWEST_POINTS` or more.
    """
    n_points = min(n_points, _MOST_POINTS, 3 * rounds // 4)
    repeats = ledger.repeats_to_see(contrast / 4, 3 * rounds // (4 * n_points))
    # Points drawn beyond the ball land on its sphere, where maxima often are.
    points = into_ball(_OVERSHOOT * even_points(n_points, len(basis), ledger.rng), 1)
    values = yield from ledger.play(points @ basis, repeats)
    typical = float(np.median(values))
    order = np.argsort(-values)[:_MOST_COMPARED]
    points, heights = points[order], values[order] - typical
    spacing = _OVERSHOOT * (_NEIGHBOURS / n_points) ** (1 / len(basis))
    lengths = np.square(points).sum(axis=1)
    near = lengths[:, None] + lengths - 2 * points @ points.T < max(spacing, _NEAREST) ** 2
    peaks = ~np.tril(near, -1).any(axis=1) & (heights >= _LEAST_HEIGHT * heights[0])
    chosen = np.flatnonzero(peaks)[: min(n_points // 9, 4 * _MOST_PEAKS)]
    # A second look, so that luck alone makes no peak.
    heights = (yield from ledger.play(points[chosen] @ basis, 3 * repeats)) - typical
    order = np.argsort(-heights)[:_MOST_PEAKS]
    high = heights[order] >= _LEAST_HEIGHT * max(heights.max(), contrast)
    return points[chosen[order[high]]], typical
