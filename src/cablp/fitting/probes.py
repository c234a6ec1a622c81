"""The slopes that a table holds in tiny steps, such as an optimiser's finite differences.

An optimiser visits few places, so those alone leave most weights open. Its steps settle them, but
least squares hardly notices a step unless it is magnified.
"""

import numpy as np
from scipy.sparse import csc_array

from cablp.fitting.table import Table
from cablp.fitting.units import Units

# A step is tiny below the first length. Each is magnified to the second, from the third at least.
# They then outweigh the far rows, which could hold the directions in a local minimum.
_TINY, _MAGNIFIED, _SHORTEST = 1e-4, 30, 1e-7
# Steeper steps, in the values' deviations, show noise and no slope.
_STEEPEST = 30


def tiny_steps(table: Table, units: Units) -> csc_array | None:
    """A column for each tiny step, which takes the values to their magnified difference there.

    It is None if the steps are fewer than the inputs, or the values are noisy.
    """
    x, y = units.varying(table.arms), units.standard(table.values)
    # Without noise, the rows of one place are neighbours in value.
    order = np.lexsort([x.sum(axis=1), y])
    lengths = np.linalg.norm(np.diff(x[order], axis=0), axis=1)
    tiny = np.flatnonzero((lengths > 0) & (lengths < _TINY))
    lengths = lengths[tiny].clip(min=_SHORTEST)
    if len(tiny) < x.shape[1] or (np.diff(y[order])[tiny] > _STEEPEST * lengths).any():
        return None
    factors, columns = _MAGNIFIED / lengths, np.arange(len(tiny))
    ends, starts = (
        csc_array((factors, (order[places], columns)), shape=(len(y), len(tiny)))
        for places in (tiny + 1, tiny)
    )
    return ends - starts
