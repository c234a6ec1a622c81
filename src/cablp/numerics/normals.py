"""Long runs of standard normals, from Numba's compiled copy of NumPy's sampler.

The numbers are those of `rng.standard_normal`, in under half the time. But loading Numba takes
longer than a short run of an algorithm, so this module is imported only where many are drawn.
"""

import numpy as np

from cablp.numerics.arrays import Floats
from cablp.numerics.jit import kernel


def normal_rows(count: int, d: int, rng: np.random.Generator) -> Floats:
    """`rng.standard_normal((count, d))`. It is stored by columns if those are the longer."""
    rows = np.empty((count, d), order="F" if count > d else "C")
    _fill(rows, rng)
    return rows


@kernel
def _fill(rows: Floats, rng: np.random.Generator) -> None:
    for row in range(rows.shape[0]):
        for column in range(rows.shape[1]):
            rows[row, column] = rng.standard_normal()
