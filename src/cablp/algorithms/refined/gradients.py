"""Gradients in all d dimensions, from short steps along the axes and long ones across them."""

import math
from dataclasses import dataclass

import numpy as np

from cablp.algorithms.refined.ledger import Ledger
from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import completed_basis
from cablp.requests import Plays

_ENOUGH_PAIRS = 128
_PRIOR_FREEDOM = 8


@dataclass(frozen=True)
class Gradients:
    """One gradient a row, and the noise variance of its coordinates.

    That is `along[i, j]` on axis j, and `across[i]` in every direction orthogonal to the axes.
    `centres` are in the coordinates of the axes.
    """

    rows: Floats
    centres: Floats
    axes: Floats
    along: Floats
    across: Floats


def pass_rounds(d: int, n_axes: int) -> int:
    """The least that one gradient costs: whole frames, and a pair of plays for every shift."""
    frame = max(d - n_axes, 1)
    return 2 * frame * math.ceil(2 * n_axes / frame)


def measure_gradients(
    ledger: Ledger, axes: Floats, centres: Floats, lengths: Floats, longest: float, passes: int
) -> Plays[Gradients]:
    """Play pairs c + s ± hφ around each centre c, for at most `passes` · `pass_rounds` rounds.

    The shift s is ±lengths[j] along one axis j. φ runs through orthonormal frames across the
    axes, and h is as long as the ball and `longest` allow. A pair's difference gives the slope
    along φ. Its mean gives the slopes along the axes and, from pairs with one shift, the noise.
    """
    n_axes, d = axes.shape
    pairs = pass_rounds(d, n_axes) // 2
    repeats = math.ceil(passes / math.ceil(_ENOUGH_PAIRS / pairs))
    pairs *= passes // repeats
    n_frames = pairs // max(d - n_axes, 1)
    directions = _frames(axes, n_frames, ledger.rng)
    shifts = np.vstack([np.diag(lengths), -np.diag(lengths)])
    group = np.arange(pairs) % len(shifts)
    counts = np.bincount(group)

    rows, squares, leverage = np.empty((len(centres), d)), *np.empty((2, len(centres)))
    for i, centre in enumerate(centres):
        points = centre + shifts[group]
        room = np.minimum(np.sqrt(1 - np.square(points).sum(axis=1)), longest)
        phi = ledger.rng.permutation(directions)
        middles, steps = points @ axes, room[:, None] * phi
        values = yield from ledger.play(np.vstack([middles + steps, middles - steps]), repeats)
        even, odd = (values[:pairs] + values[pairs:]) / 2, (values[:pairs] - values[pairs:]) / 2
        means = np.bincount(group, even) / counts
        slopes = (means[:n_axes] - means[n_axes:]) / (2 * lengths)
        leverage[i] = 1 / (n_frames * np.mean(room**2))
        rows[i] = slopes @ axes + leverage[i] * odd @ steps
        squares[i] = np.square(even - means[group]).sum()

    freedom = pairs - len(shifts)
    prior = max(ledger.sigma**2 / (2 * repeats), squares.mean() / max(freedom, 1))
    variance = (squares + _PRIOR_FREEDOM * prior) / (freedom + _PRIOR_FREEDOM)
    axis_leverage = (1 / counts[:n_axes] + 1 / counts[n_axes:]) / (2 * lengths) ** 2
    return Gradients(rows, centres, axes, np.outer(variance, axis_leverage), variance * leverage)


def _frames(axes: Floats, count: int, rng: np.random.Generator) -> Floats:
    """Random orthonormal frames across the axes, stacked; rows of zeros if there is no room."""
    n_axes, d = axes.shape
    if n_axes == d:
        return np.zeros((count, d))
    return np.vstack([completed_basis(axes, d, rng)[n_axes:] for _ in range(count)])
