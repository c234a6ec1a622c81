"""The points of a cubic lattice inside a ball."""

import math

import numpy as np

from cablp.numerics.arrays import Floats

MOST_ARMS = 20_000_000
_COUNTED_EXACTLY_UP_TO = 50**2


def _squared_reach(resolution: float, radius: float) -> int:
    # The allowance keeps points that lie on the boundary but for round-off.
    return math.floor((radius * resolution) ** 2 * (1 + 1e-12))


def lattice_size(k: int, resolution: float, radius: float) -> float:
    """How many points `lattice` has: exact for a coarse one, from the volume for a fine one."""
    limit = _squared_reach(resolution, radius)
    if limit > _COUNTED_EXACTLY_UP_TO:
        log_volume = k / 2 * math.log(math.pi * limit) - math.lgamma(k / 2 + 1)
        return math.exp(min(log_volume, 700))
    reach = math.isqrt(limit)
    along_axis = np.bincount(np.arange(-reach, reach + 1) ** 2)
    by_squared_length = np.ones(1)
    for _ in range(k):
        by_squared_length = np.convolve(by_squared_length, along_axis)[: limit + 1]
    return float(by_squared_length.sum())


def check_lattice_fits(k: int, resolution: float, radius: float) -> None:
    """Raise if the lattice, with its coordinates and UCB's state, would take gigabytes."""
    size, limit = lattice_size(k, resolution, radius), MOST_ARMS * 4 // max(k, 4)
    if size > limit:
        raise ValueError(
            f"k = {k} with this budget needs a grid of {size:.2g} arms, and {limit:,} fit in "
            "memory; lower k or the budget"
        )


def lattice(k: int, resolution: float, radius: float) -> Floats:
    """The points with step 1 / resolution in the k-dimensional ball, in lexicographic order."""
    check_lattice_fits(k, resolution, radius)
    points, room = np.empty((1, 0), np.int64), np.array([_squared_reach(resolution, radius)])
    for _ in range(k):
        reach = np.sqrt(room).astype(np.int64)
        counts = 2 * reach + 1
        parent = np.repeat(np.arange(len(points)), counts)
        coordinate = np.arange(len(parent)) - (np.cumsum(counts) - reach - 1)[parent]
        points, room = np.column_stack([points[parent], coordinate]), room[parent] - coordinate**2
    return points / resolution
