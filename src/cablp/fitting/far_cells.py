"""The cells that lie apart from their column: codes, and suspects for a fit to judge."""

import math
from collections.abc import Iterator

import numpy as np

from cablp.numerics.arrays import Floats, Mask

# The usual codes, without their signs: all nines, and the ends of the integer types.
_CODES = [10.0**digits - last for digits in range(2, 11) for last in (1, 0.1, 0.01)]
_CODES += [2**15 - 1, 2**15, 2**16 - 1, 2**31 - 1, 2**31]
# Any number but 0 is a code if it recurs, so many ranges away from so many other levels.
_REMOTE, _MANY_LEVELS = 100, 20
# The numbers beyond this size are codes, if they dwarf the others by this factor.
_HUGE, _DWARFING = 1e20, 1e9
# More far cells than this number, and than this share of the rows, are a part of the data.
_FEW, _SMALL_SHARE = 5, 0.03
# A gap is measured against the numbers below it: so many at least, and at most.
_SHORTEST_TAIL, _LONGEST_TAIL = 5, 20
# A cell is far if it lies this many times as far from the other quartile as the next one.
_FAR = 2
# A cell is extreme if it lies so many times as far from the median as half of them do.
_EXTREME = 7
# Up to each kurtosis of the other cells, the chances below which a gap is suspicious, and
# implausible. A normal tail is in the first row, as it thins far faster than the chance assumes.
_CHANCES = ((4.5, 0.05, 0.02), (10, 0.01, 1e-3), (math.inf, 1e-4, 1e-6))


def most_bad(rows: int) -> int:
    """How many of so many rows may be taken for accidents."""
    return max(_FEW, int(_SMALL_SHARE * rows))


def codes(column: Floats) -> Mask:
    """Which cells read as a code, such as −999 or 10³⁰, and lie apart from the column's others."""
    sizes = np.abs(column)
    usual, huge = np.isin(sizes, _CODES), sizes >= _HUGE
    others, counts = np.unique(column[~usual & ~huge], return_counts=True)
    if len(others) < 2:
        return np.zeros(len(column), dtype=bool)
    huge &= sizes[huge].min(initial=np.inf) > _DWARFING * np.abs(others).max()
    distances = np.maximum(others[0] - column, column - others[-1])
    # Nines may also end a scale, as 99% does, or be one of a design's few levels.
    spans = np.where((column > 0) & (column < 100), 3, min(3, 10 / len(others)))
    coded = huge | (usual & (distances > np.maximum(spans * np.ptp(others), sizes / 5)))
    if len(others) > _MANY_LEVELS:
        for end, beside in ((0, 1), (-1, -2)):
            remote = abs(others[end] - others[beside]) > _REMOTE * np.ptp(others[1:-1])
            coded |= (column == others[end]) & bool(remote and others[end] and counts[end] > 1)
    return np.asarray(coded)


def far_cells(column: Floats) -> tuple[Mask, Mask]:
    """Which cells lie suspiciously far out for the column's tails, and which implausibly far."""
    halves, most = column / 2, most_bad(len(column))
    levels = np.unique(halves)
    low, high = np.quantile(levels, [0.25, 0.75])
    suspicious, implausible = np.zeros((2, len(column)), dtype=bool)
    for sizes in (halves - low, high - halves):
        for above, chance in gaps(np.unique(sizes), _FAR, most):
            if (beyond := sizes >= above).sum() <= most:
                # The other end may have far cells too.
                kurtosis = _most_kurtosis(np.unique(halves[np.abs(sizes) < above]))
                _, small, smaller = next(row for row in _CHANCES if kurtosis <= row[0])
                suspicious |= beyond & (chance < small)
                implausible |= beyond & (chance < smaller)
    return suspicious, implausible


def most_extreme(column: Floats) -> Mask:
    """The few cells that lie farthest from the median, if a normal sample would have none there."""
    distances = np.abs(column / 2 - np.median(column / 2))
    usual = _EXTREME * np.median(distances) or np.inf
    return np.asarray(distances > max(usual, np.sort(distances)[-1 - most_bad(len(column))]))


def _most_kurtosis(sample: Floats) -> float:
    """The sample's kurtosis, and four times the standard error that a normal sample's has."""
    centred = sample - np.median(sample)
    centred /= np.abs(centred).max()
    fourth = np.mean((centred - centred.mean()) ** 4)
    return float(fourth / centred.var() ** 2 + 4 * math.sqrt(24 / len(sample)))


def gaps(sizes: Floats, ratio: float, most: int) -> Iterator[tuple[float, float]]:
    """Each of the `most` largest sizes that is over `ratio` times the next, and that gap's chance.

    In a Pareto tail, j log(size j / size j + 1) is exponential, with one mean for all j. The sizes
    below a gap estimate that mean. A lighter tail only makes gaps rarer.
    """
    sizes = np.sort(sizes[sizes > 0])[::-1]
    steps = -np.diff(np.log(sizes))
    spacings = steps * np.arange(1, len(sizes))
    for j in np.flatnonzero(steps[:most] > math.log(ratio)):
        tail = spacings[j + 1 :][: min(len(sizes) // 3, _LONGEST_TAIL)]
        if len(tail) >= _SHORTEST_TAIL and tail.any():
            yield sizes[j], (1 + spacings[j] / tail.sum()) ** -len(tail)
