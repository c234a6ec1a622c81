"""A user's bounds on each input, and what unequal sides do to directions."""

from typing import Any

import numpy as np

from cablp.numerics.arrays import Floats
from cablp.validation import real_array

# An error counts as magnified once the units stretch it this much more than the sure weights.
_MAGNIFIED = 3


def box_bounds(bounds: Any, d: int) -> Floats:
    """d rows (low, high), from as many pairs or from a `scipy.optimize.Bounds`."""
    if hasattr(bounds, "lb"):  # It may hold one pair for all inputs.
        bounds = np.column_stack([bounds.lb, bounds.ub])
        bounds = bounds.repeat(d, axis=0) if len(bounds) == 1 else bounds
    if (shape := np.array(bounds, dtype=object).shape) != (d, 2):
        raise ValueError(f"bounds must be d = {d} pairs (low, high), not of shape {shape}")
    if any(limit is None for limit in np.array(bounds, dtype=object).flat):
        raise ValueError("bounds must be finite on both sides, so none may be None")
    pairs = real_array("bounds", bounds, ndim=2).copy()
    if (empty := np.flatnonzero(pairs[:, 1] / 2 <= pairs[:, 0] / 2)).size:
        raise ValueError(f"bounds[{empty[0]}] must have low < high")
    return pairs


def magnified_errors(sure: Any, stretch: Floats, k: int) -> Any:
    """Which inputs' weights in k directions are not `sure`, and would be blown up by `stretch`."""
    if sure.sum() < k:
        return np.zeros(len(stretch), dtype=bool)
    return ~sure & (stretch > _MAGNIFIED * np.sort(stretch[sure])[-k])
