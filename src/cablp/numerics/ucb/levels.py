"""Fixed-horizon UCB and MOSS on Gaussian arms, without the rounds.

Under either, an arm's index depends on its own rewards alone. So when the
best index first falls below a level, each arm has been pulled until its own index first did. The
run ends at the highest level at which these first-passage times add up to the horizon or more. This
module brackets that level. How it picks the levels to try affects the speed, never the result.
"""

import math

import numpy as np

from cablp.numerics.arrays import Counts, Floats
from cablp.numerics.ucb.passage import Rule, first_passages, safe_deviations
from cablp.numerics.ucb.walks import Keys, draw_keys, walks_at

MISS_PROBABILITY = 1e-9

# The shares of the remaining rounds that a trial level aims to spend. Falling short is cheaper than
# overshooting, because the next search goes on from there and most arms need not move.
_FIRST_AIM, _LATER_AIM = 0.85, 0.95
_NEWTON_STEPS = 20
_HALVINGS = 24


def skip_rounds(
    means: Floats, sigma: float, horizon: int, width: float, moss: bool, rng: np.random.Generator
) -> tuple[Counts, Floats, float]:
    """Return each arm's pulls, the sum of its standard noise, and a bound on the chance of a miss.

    The largest mean must be 0, and the horizon at least the number of arms.
    """
    keys = draw_keys(rng, len(means))
    # A power of two rescales without rounding, and keeps products of margins within range. An arm
    # that far down is pulled once, wherever it is.
    exponent = -math.frexp(max(sigma, width))[1]
    with np.errstate(over="ignore"):
        means = np.maximum(np.ldexp(means, exponent), -1e100)
    sigma, width = math.ldexp(sigma, exponent), math.ldexp(width, exponent)
    deviations = safe_deviations(len(means), horizon, MISS_PROBABILITY)
    kink = horizon / len(means) if moss else 0.0
    rule = (sigma, width, math.log(horizon), (deviations * sigma) ** 2 / 4, kink)
    pulls = _final_pulls(keys, means, horizon, rule)
    return pulls, walks_at(keys, pulls), MISS_PROBABILITY if sigma > 0 else 0.0


def _final_pulls(keys: Keys, means: Floats, horizon: int, rule: Rule) -> Counts:
    pulls = np.ones(len(means), np.int64)
    left = horizon - len(means)
    # The unsettled arms, with their pulls and indices at the bracket's top, and the pulls that they
    # have at its bottom.
    arms, fewest, most = np.arange(len(means)), pulls.copy(), pulls + left
    indices = first_passages(keys, means, fewest, fewest, math.inf, rule)[1]
    bottom = -math.inf

    sigma, width, log_horizon, _, kink = rule
    bonus = max(width * math.sqrt(1 if kink else log_horizon), sigma, 1e-100)
    drop = float(indices.max()) - _noiseless_level(means, bonus, len(means) + _FIRST_AIM * left)
    steepness, boost = float(len(means)), 1.0
    jump: list[float] | None = None if kink else []

    while len(arms) > 1 and left > 0 and (top := float(indices.max())) > bottom:
        level = min(jump.pop() if jump else top - drop, top)
        if level <= bottom:
            level = max((top + bottom) / 2, math.nextafter(bottom, top))
        moving = np.flatnonzero(indices >= level)
        movers, starts = arms[moving], fewest[moving]
        limits = np.minimum(most[moving], starts + left)
        times, lows = first_passages(keys[movers], means[movers], starts, limits, level, rule)
        spent = float((times - starts).sum(dtype=np.float64))  # int64 could overflow.
        if spent >= left:
            bottom, drop, boost = level, math.inf, 1.0
            arms, fewest, most, indices = movers, starts, times, indices[moving]
            if jump is None and (unending := times - starts >= left).any():
                runs = (
                    keys[arms[unending]],
                    means[arms[unending]],
                    starts[unending],
                    times[unending],
                )
                jump = _jump(runs, bottom, top, rule)
            continue
        boost = 2 * boost if spent < left / 2 else 1.0
        left -= int(spent)
        steepness += _steepness(times) - _steepness(starts)
        drop = boost * _newton_drop(horizon - left, _LATER_AIM * left, steepness, bonus)
        pulls[movers] = fewest[moving] = times
        indices[moving] = lows
        if bottom > -math.inf:
            live = np.flatnonzero((fewest < most) & (indices >= bottom))
            arms, fewest, most, indices = arms[live], fewest[live], most[live], indices[live]

    # What remains goes to one arm, or to tied arms in their order.
    spans = most - fewest
    before = np.cumsum(spans, dtype=np.float64) - spans
    pulls[arms] += np.clip(left - before, 0, spans).astype(np.int64)
    return pulls


def _jump(
    runs: tuple[Keys, Floats, Counts, Counts], bottom: float, top: float, rule: Rule
) -> list[float]:
    """Levels just below and just above the highest at which one arm takes all the rounds left.

    MOSS's bonus ends, so its runs mostly stop at such a level. Few arms need be asked to find it.
    """
    keys, means, starts, limits = runs
    for _ in range(_HALVINGS):
        level = (bottom + top) / 2
        unending = first_passages(keys, means, starts, limits, level, rule)[0] == limits
        if unending.any():
            keys, means, starts, limits = (a[unending] for a in (keys, means, starts, limits))
            bottom = level
        else:
            top = level
    return [bottom, top]


def _steepness(pulls: Counts | Floats) -> float:
    return float((pulls * np.sqrt(pulls)).sum())


def _newton_drop(total: float, more: float, steepness: float, bonus: float) -> float:
    """How far the level must fall for `total` pulls to grow by `more`.

    Without noise an arm has (bonus / (level − mean))² pulls. So total^(−1/2) is close to linear in
    the level, with slope Σ pulls^(3/2) / (bonus · total^(3/2)); that sum is the steepness.
    """
    return -bonus * total / steepness * math.expm1(-math.log1p(more / total) / 2)


def _noiseless_level(means: Floats, bonus: float, target: float) -> float:
    """Roughly the level at which the pulls would add up to `target` if there were no noise."""
    level = bonus / math.sqrt(target)
    for _ in range(_NEWTON_STEPS):
        pulls = (bonus / (level - means)) ** 2
        total = float(np.maximum(pulls, 1).sum())
        if total < 1.01 * target:
            break
        level -= _newton_drop(total, target - total, _steepness(pulls), bonus)
    return level
