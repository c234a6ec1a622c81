"""When an arm's fixed-horizon or MOSS index first falls below a level.

After m pulls the margin m · (index − level) is σ W(m) plus a concave function of m. Inside a dyadic
interval it is therefore at least its chord plus σ times a Brownian bridge. With margins x and y at
the ends of an interval of length ℓ, the search looks inside only if 4xy < z² σ² ℓ.

Otherwise the chord lies at least z of the bridge's standard deviations above zero at every time
inside, since (1−s) x + s y ≥ 2 √(xy s (1−s)). A crossing can thus be missed only if some bridge,
somewhere, is z deviations below its mean. That event does not involve the level, so one union bound
covers all searches, however their levels were chosen.

MOSS's margin is concave but for one kink, where its bonus ends. The search always looks inside an
interval that holds the kink.
"""

import math
from statistics import NormalDist

import numpy as np

from cablp.numerics.arrays import Counts, Floats
from cablp.numerics.jit import inlined, kernel
from cablp.numerics.ucb.tournament import moss_log, upper_bound
from cablp.numerics.ucb.walks import Keys, doubled, midpoint, normal

# σ, width, log horizon, z² σ² / 4, and the pulls at which MOSS's bonus ends (0 if it isn't MOSS).
Rule = tuple[float, float, float, float, float]

# An interval's fields: its left end, and the walk and the margin at both ends.
_FIELDS = 5
_OUT_OF_ROOM = -1
_FIRST_ROOM = 256
# Python regains control between batches, which is when it can act on Ctrl-C.
_BATCH = 2**15


def safe_deviations(n_arms: int, horizon: int, miss_probability: float) -> float:
    """The z at which the chance of any missed crossing is at most `miss_probability`.

    Each of the n_arms · horizon times lies inside at most log₂(horizon) dyadic intervals, and each
    such pair has the tolerance P(N(0, 1) < −z).
    """
    return -NormalDist().inv_cdf(miss_probability / (n_arms * horizon * horizon.bit_length()))


def first_passages(
    keys: Keys, means: Floats, starts: Counts, limits: Counts, level: float, rule: Rule
) -> tuple[Counts, Floats]:
    """For each arm, the first time from `starts` on with an index below `level`, and that index.

    The index must not be below the level before the start. An arm that does not cross by its limit
    gets that limit, and −∞ for the index.
    """
    times, indices = np.empty(len(keys), np.int64), np.empty(len(keys))
    done, room = 0, _FIRST_ROOM
    while done < len(keys):
        stop = min(done + _BATCH, len(keys))
        intervals = np.empty(2 * _FIELDS * room)
        done = _search(
            keys, means, starts, limits, level, rule, intervals, times, indices, done, stop
        )
        if done < stop:
            room *= 2
    return times, indices


@inlined
def _index(mean: float, time: int, walk: float, rule: Rule) -> float:
    sigma, width, log_horizon, _, kink = rule
    log_t = moss_log(kink, time) if kink else log_horizon
    return upper_bound(mean + sigma * walk / time, width, log_t, time)


@inlined
def _may_cross(left_margin: float, right_margin: float, left: int, length: int, rule: Rule) -> bool:
    kinked = (left < rule[4]) & (rule[4] < left + length)
    return (right_margin < 0) | (left_margin * right_margin < rule[3] * length) | kinked


@inlined
def _store(intervals: Floats, slot: int, fields: tuple[float, float, float, float, float]) -> None:
    for field in range(_FIELDS):
        intervals[np.uint64(_FIELDS * slot + field)] = fields[field]


@inlined
def _load(intervals: Floats, slot: int, field: int) -> float:
    value: float = intervals[np.uint64(_FIELDS * slot + field)]
    return value


@inlined
def _first_passage(
    key: np.uint64, mean: float, start: int, limit: int, level: float, rule: Rule, intervals: Floats
) -> tuple[int, float]:
    room = len(intervals) // (2 * _FIELDS)
    block, walk = 1, normal(key, 1)
    index = _index(mean, 1, walk, rule)
    margin = index - level
    found, found_index = (1, index) if margin < 0 else (limit + 1, -math.inf)

    while block < min(found, limit):
        next_walk = doubled(key, block, walk)
        index = _index(mean, 2 * block, next_walk, rule)
        next_margin = (index - level) * (2 * block)
        if next_margin < 0 and 2 * block < found:
            found, found_index = 2 * block, index
        _store(intervals, 0, (float(block), walk, next_walk, margin, next_margin))
        count = int(_may_cross(margin, next_margin, block, block, rule) & (2 * block > start))

        # Halve all doubtful intervals of one length before the next: they do not depend on each
        # other, so the processor overlaps them. The two halves of the buffer take turns.
        half, source = block >> 1, 0
        while count > 0 and half > 0:
            if 2 * count > room:
                return _OUT_OF_ROOM, 0.0
            target = kept = room - source
            for slot in range(source, source + count):
                left = int(_load(intervals, slot, 0))
                left_walk, right_walk = _load(intervals, slot, 1), _load(intervals, slot, 2)
                left_margin, right_margin = _load(intervals, slot, 3), _load(intervals, slot, 4)
                time = left + half
                mid_walk = midpoint(key, time, half, left_walk, right_walk)
                index = _index(mean, time, mid_walk, rule)
                mid_margin = (index - level) * time
                _store(intervals, kept, (float(left), left_walk, mid_walk, left_margin, mid_margin))
                kept += _may_cross(left_margin, mid_margin, left, half, rule) & (time > start)
                if time >= found:
                    break
                if mid_margin < 0:
                    found, found_index = time, index
                    break
                _store(
                    intervals, kept, (float(time), mid_walk, right_walk, mid_margin, right_margin)
                )
                kept += _may_cross(mid_margin, right_margin, time, half, rule)
            half, source, count = half >> 1, target, kept - target
        block, walk, margin = 2 * block, next_walk, next_margin
    return min(found, limit), found_index


@kernel
def _search(
    keys: Keys,
    means: Floats,
    starts: Counts,
    limits: Counts,
    level: float,
    rule: Rule,
    intervals: Floats,
    times: Counts,
    indices: Floats,
    first: int,
    stop: int,
) -> int:
    """Fill in the arms from `first` to `stop`, or to the one that needs more room; return it."""
    for arm in range(first, stop):
        times[arm], indices[arm] = _first_passage(
            keys[arm], means[arm], starts[arm], limits[arm], level, rule, intervals
        )
        if times[arm] == _OUT_OF_ROOM:
            return arm
    return stop
