"""Which levels a `Bracket` tries. This decides how fast it closes, and never where.

A try costs a search of every arm that it moves. One that falls just short of the horizon is best,
since the next goes on from there and most arms stay put. So a guess aims to spend the rounds left,
less two standard deviations of what it will really spend.
"""

import math
from collections.abc import Iterator

import numpy as np

from cablp.numerics.arrays import Floats
from cablp.numerics.ucb.bracket import Bracket

_DEVIATIONS = 2.0
# The shares of the rounds left that a guess may aim to spend.
_LEAST_AIM, _MOST_AIM = 0.5, 0.995
# Searching fewer arms than this costs less than choosing a level with care.
_MANY_ARMS = 256
_FEW = 1 / 64
_HALVINGS = 12
_NEWTON_STEPS = 20
# A trial run takes one arm in so many, and aims to spend this share of their rounds.
_SAMPLE_STEP, _SAMPLE_AIM, _SAMPLE_HALVINGS = 32, 0.98, 8


def levels_to_try(bracket: Bracket) -> Iterator[float]:
    """An endless run of levels, each chosen from where `bracket` stands when it is asked for."""
    rule = bracket.rule
    bonus = max(rule.width * math.sqrt(1 if rule.kink else rule.log_horizon), rule.sigma, 1e-100)
    level = _first_level(bracket, bonus)
    is_hard_to_forecast = rule.kink and len(bracket.means) >= 8 * _MANY_ARMS
    yield _level_of_a_sample(bracket, level) if is_hard_to_forecast else level

    boost = 1.0  # It grows for as long as the forecasts prove far too cautious.
    while bracket.bottom == -math.inf:
        left = bracket.left
        yield _level_below_top(bracket, bonus, boost)
        boost = 2 * boost if bracket.left > 0.75 * left else 1.0

    while True:
        gap = bracket.top - bracket.bottom
        if len(bracket.unsettled) >= _MANY_ARMS:
            yield from _levels_inside(bracket)
        if bracket.top - bracket.bottom > gap / 2:
            yield bracket.middle


class _Forecast:
    """How the arms' pulls grow as the level drops, if each has (bonus / (level − mean))² of them.

    Then total^(−1/2) is close to linear in the level, and would reach 0 after a drop of `_pole`.
    """

    def __init__(self, pulls: Floats, bonus: float, sigma: float) -> None:
        slopes = pulls * np.sqrt(pulls)
        self.total, slope = float(pulls.sum()), float(slopes.sum())
        self._pole = bonus * self.total / slope
        # Noise gives an arm's further pulls a variance of (2σ / bonus)² · pulls for each of them.
        self.variance_per_pull = (2 * sigma / bonus) ** 2 * float(slopes @ pulls) / slope

    def drop(self, more: float) -> float:
        """How far the level must drop for `more` further pulls."""
        return -self._pole * math.expm1(-math.log1p(more / self.total) / 2)

    def aim(self, rounds: float) -> float:
        """The share of `rounds` to aim at, so as seldom to spend them all."""
        excess = _DEVIATIONS * math.sqrt(self.variance_per_pull / rounds)
        return max(_LEAST_AIM, _MOST_AIM / (1 + excess))


def _first_level(bracket: Bracket, bonus: float) -> float:
    """A little above the level at which the run would end without noise, by Newton's method."""
    n_arms, left = len(bracket.means), bracket.left
    level = bonus / math.sqrt(left)
    for _ in range(_NEWTON_STEPS):
        pulls = np.maximum((bonus / (level - bracket.means)) ** 2, 1)
        forecast = _Forecast(pulls, bonus, bracket.rule.sigma)
        if forecast.total < 1.1 * (n_arms + left):
            break
        level -= forecast.drop(n_arms + left - forecast.total)
    # An arm's last pull takes it past the level, so a pull an arm is kept in hand.
    aim = max(_LEAST_AIM, forecast.aim(left) - n_arms / left)
    return level - forecast.drop(n_arms + aim * left - forecast.total)


def _level_of_a_sample(bracket: Bracket, forecast: float) -> float:
    """A little above the level at which a run on an even sample of the arms ends.

    MOSS's bonus shrinks with the pulls, so its `forecast` would spend only half of the rounds.
    """
    sample = bracket.of_arms(np.argsort(-bracket.means)[::_SAMPLE_STEP])
    sample.left = int(_SAMPLE_AIM * bracket.left * len(sample.means) / len(bracket.means))
    low, high = -forecast, 2 * forecast
    for _ in range(_SAMPLE_HALVINGS):
        level = (low + high) / 2
        low, high = (low, level) if sample.try_level(level) else (level, high)
    return high


def _level_below_top(bracket: Bracket, bonus: float, boost: float) -> float:
    """The next guess while the bracket has no bottom."""
    pulls, left = bracket.state.times, bracket.left
    forecast = _Forecast(pulls.astype(np.float64), bonus, bracket.rule.sigma)
    level = bracket.top - boost * forecast.drop(forecast.aim(left) * left)
    moving = np.count_nonzero(bracket.state.indices >= level)
    if moving >= max(_MANY_ARMS, _FEW * len(pulls)):
        return level
    # Now it is cheap to go too far, which gives a bottom and settles every arm below it.
    return bracket.top - boost * forecast.drop(2 * left)


def _levels_inside(bracket: Bracket) -> Iterator[float]:
    """The next guess between the bracket's ends, by bisection on its few heaviest arms.

    Their pulls rise in large jumps, while the sum of the others' is smooth enough to interpolate.
    """
    spans, top, bottom = bracket.spans.astype(np.float64), bracket.top, bracket.bottom
    count = max(int(_FEW * len(spans)), int(np.count_nonzero(spans >= bracket.left)))
    light, heavy = np.split(np.argpartition(spans, -count), [-count])
    total, scatter = float(spans[light].sum()), float(np.linalg.norm(spans[light]))

    few, low, high = bracket.of_arms(bracket.unsettled[heavy]), bottom, top
    for _ in range(_HALVINGS):
        level = (low + high) / 2
        share = (top - level) / (top - bottom)
        for_light_arms = share * total + scatter * math.sqrt(share * (1 - share))
        low, high = (low, level) if few.try_level(level, for_light_arms) else (level, high)
    yield high
    # The run may end within one jump, as MOSS's mostly do once an arm's bonus has ended.
    if few.bottom > -math.inf and few.spans.sum(dtype=np.float64) >= bracket.left:
        yield low
