"""Rare large values, such as sales or crashes: whether they depend on the arm, and how.

Clipping hides them from the climb, which is right if they are a sensor's glitches. If their chance
or size surely depends on the arm, their fitted mean is added to every value instead.
"""

import math

import numpy as np

from cablp.algorithms.probes import LEVEL, batches, length_of, subspace_result
from cablp.algorithms.refined.climb import MOST_PAIRS
from cablp.algorithms.refined.ledger import Ledger
from cablp.algorithms.refined.spread import Frame
from cablp.algorithms.refined.table import MOST_NUMBERS
from cablp.algorithms.refined.taming import CLIPPED_AT, Rare
from cablp.algorithms.refined.trend import Sample, Trend
from cablp.numerics.arrays import Floats
from cablp.numerics.bases import orthonormal
from cablp.requests import PlayEach, Plays
from cablp.result import Result

# A trend is settled once its squared error is below this share of its variance over the arms,
# and its wild values are so many that their count is known to this share.
_SETTLED = 0.1


class Trial:
    """Plays arms twice each, and fits how the wild values among them depend on the arm.

    A wild value is one that the same arm doesn't give again, so a steep function has none.

    Attributes:
        top: The best arm so far, once they surely depend on the arm.
    """

    def __init__(self, ledger: Ledger, found: Result) -> None:
        """It looks first along the directions that were `found`, and near their `x`."""
        self._ledger, self._found, d = ledger, found, ledger.problem.d
        self._arms, self._usual, self._excess = np.empty((0, d)), np.empty(0), np.empty(0)
        # For the gains and for the losses: their sign, their chance and their size.
        self._sides: list[tuple[int, Trend, Trend]] = []
        self._repeats, self._error = 1, math.inf
        self.top: Floats | None = None

    def run(self, rounds: float, events: int) -> Plays[None]:
        """If wild values depend on the arm, tell the tamer how.

        It takes at most so many `rounds`. After about so many wild `events`, it goes on only to
        sharpen a trend.
        """
        tamer, d = self._ledger.tamer, self._ledger.problem.d
        enough = min(rounds, events * tamer.plays / tamer.wild) / 2
        most, self._repeats = tamer.split(min(rounds / 2, 8 * enough), 16 * MOST_NUMBERS / d)
        enough, done = enough / self._repeats, 0
        while done < most and not (done > enough / 2 and self._are_glitches):
            if done >= enough and not (self._is_sure and self._measure_error() > _SETTLED / 2):
                break
            # Each stage plays where the ones before it suggest.
            done += (count := min(math.ceil(max(enough / 24, done / 8)), most - done))
            self._learn(*(yield from self._play(self._next_arms(count))))
        if self._is_sure:
            self._error = self._measure_error()
            chance = float(np.mean(self._excess != 0)) / (2 * self._repeats)
            tamer.rare = Rare(self._wary_mean, chance)
        elif self._sides and (self._are_glitches or self._are_slight):
            self._error = 0

    @property
    def is_settled(self) -> bool:
        """Whether it has ended, and knows enough about wild values to place the answer."""
        # With few wild values a wrong form fits as well as the right one, and seems as certain.
        has_enough = int(np.count_nonzero(self._excess)) * _SETTLED**2 >= 1
        return self._error < _SETTLED and (has_enough or not self._is_sure)

    def mean_at(self, arm: Floats, plays: int) -> Plays[float]:
        """The mean at `arm`, from so many plays of it and from the fit, which has seen more."""
        if not (count := plays // (2 * self._repeats)):
            return math.nan
        _, usual, excess = yield from self._play(np.broadcast_to(arm, (count, len(arm))))
        if not len(usual):
            return math.nan
        worth = len(self._arms) / 2  # The fit is about as precise as so many pairs at one arm.
        wild = (excess.sum() + worth * self._mean(arm[None])[0]) / (len(excess) + worth)
        return float(usual.mean() + wild)

    def widened(self, found: Result) -> Result:
        """`found`, with one more direction if only the wild values change along it."""
        if not self._is_sure:
            return found
        row, count = self._likeliest.direction, len(found.subspace) - found.guesses
        axes = found.subspace[:count]
        if length_of(row - row @ axes.T @ axes) ** 2 < 4 * self._error:  # That may be its error.
            return found
        arms = self._arms[-(MOST_PAIRS**2) :]
        slope = self._mean(arms).std() / (arms @ row).std()
        spectrum = np.sort(np.append(found.spectrum, slope))[:0:-1]
        axes = orthonormal(np.vstack([axes, row, found.subspace[count:-1]]))
        return subspace_result(self._ledger.problem, axes, spectrum, count + 1)

    @property
    def _likeliest(self) -> Trend:
        trends = [trend for _, *trends in self._sides for trend in trends]
        return max(trends, key=lambda trend: trend.log_odds)

    @property
    def _is_sure(self) -> bool:
        return bool(self._sides) and self._likeliest.is_sure

    @property
    def _are_glitches(self) -> bool:
        """Whether wild values show no trend, and replace the usual ones, as a sensor's codes do."""
        if not self._sides or self._likeliest.log_odds > 1:
            return False
        is_wild = self._excess != 0
        added = 2 * self._repeats * self._excess[is_wild]
        return _width(self._usual[is_wild] + added) <= _width(added) / 2

    @property
    def _are_slight(self) -> bool:
        """Whether wild values are too small to matter, even with a trend that went unseen."""
        low, high = np.quantile(self._usual, [0.01, 0.95])
        return bool(np.abs(self._excess).mean() < (high - low) / 20)

    def _mean(self, arms: Floats, rng: np.random.Generator | None = None) -> Floats:
        """The wild values' mean at each arm: the best estimate or, with `rng`, a possible one."""
        parts = [
            sign * chance.mean(arms, rng) * size.mean(arms, rng)
            for sign, chance, size in self._sides
        ]
        return np.asarray(np.sum(parts, axis=0))

    def _wary_mean(self, arms: Floats) -> Floats:
        """Their mean less a standard error, since a climb seeks out a fit's undue hopes."""
        mean = self._mean(arms)
        return mean - np.abs(mean) / math.sqrt(np.count_nonzero(self._excess))

    def _measure_error(self) -> float:
        """The squared error of their mean, as a share of its variance over the arms."""
        arms = self._arms[:: 1 + len(self._arms) // MOST_PAIRS**2]
        fitted = self._mean(arms)
        drawn = [self._mean(arms, self._ledger.rng) for _ in range(2 * MOST_PAIRS)]
        unit = np.ptp(fitted)
        error = np.var((drawn - fitted) / unit, axis=1).mean() / np.var(fitted / unit)
        return float(error + 2 / np.count_nonzero(self._excess))  # Few can't show its form.

    def _next_arms(self, count: int) -> Floats:
        """Uniform arms, each moved along a direction that may matter.

        Far out, they show a slope best, and near the best arm they show where it ends. Once a trend
        is sure, more go near that arm, or stay spread to sharpen a mix of inputs. Of those, it
        prefers the ones that are likely to be wild.
        """
        ledger, problem, rng = self._ledger, self._ledger.problem, self._ledger.rng
        is_sure, groups, parts = self._is_sure, min(count, MOST_PAIRS + problem.d), []
        top = self._found.x if self.top is None else self.top
        fits = self._likeliest.fits_to_try(groups, rng) if self._sides else [None] * groups
        drawn = np.array_split(ledger.uniform_arms(3 * count if is_sure else count), groups)
        for anchors, fit in zip(drawn, fits, strict=True):
            axis = fit.direction(rng) if fit else rng.choice(self._found.subspace)
            frame, places = Frame(problem, axis[None]), rng.standard_normal((len(anchors), 1))
            if fit and fit.is_mix:
                places *= 1 / 2 if is_sure else 4
            elif rng.random() < (1 / 2 if is_sure else 1 / 6):
                places = frame.place(top) + places / 3
            else:
                places *= 4
            parts.append(frame.arms(places, anchors))
        arms = np.vstack(parts)
        if not is_sure:
            return arms
        chances = np.sum([chance.mean(arms) for _, chance, _ in self._sides], axis=0)
        weights = chances / (chances + chances.mean())
        return np.asarray(rng.choice(arms, count, p=weights / weights.sum()))

    def _play(self, arms: Floats) -> Plays[tuple[Floats, Floats, Floats]]:
        """The arms that didn't fail, their usual values, and what wild values add to those."""
        means = []
        for part in np.array_split(arms, len(batches(*arms.shape))):
            means.append((yield PlayEach(part.repeat(2, axis=0), self._repeats)))
        pairs = np.concatenate(means).reshape(-1, 2)
        arms, pairs = arms[good := ~np.isnan(pairs).any(axis=1)], pairs[good]
        if not len(arms):
            return arms, np.empty(0), np.empty(0)
        middle = np.median(pairs)
        usual, other = np.take_along_axis(pairs, np.abs(pairs - middle).argsort(axis=1), axis=1).T
        gaps = np.abs(other - usual)
        is_wild = gaps > np.maximum(CLIPPED_AT * np.median(gaps), np.abs(usual - middle))
        tamer, cuts = self._ledger.tamer, (other - usual) * is_wild
        tamer.plays += pairs.size * self._repeats
        tamer.note(cuts[is_wild], self._repeats)
        return arms, np.where(is_wild, usual, pairs.mean(axis=1)), cuts / 2

    def _learn(self, arms: Floats, usual: Floats, excess: Floats) -> None:
        """Add these plays, and fit the chance and the size of the gains, and of the losses."""
        self._arms = arms = np.vstack([self._arms, arms])
        self._usual, self._excess = np.append(self._usual, usual), np.append(self._excess, excess)
        problem, self._sides = self._ledger.problem, []
        for sign in (1, -1):
            if (is_wild := sign * self._excess > 0).any():
                sizes = sign * self._excess[is_wild]
                spread = sizes.mean() * (np.var(sizes / sizes.mean()) + LEVEL**2)
                chance = Trend(problem, self._found, Sample(arms, is_wild.astype(float), 1))
                size = Trend(problem, self._found, Sample(arms[is_wild], sizes, spread))
                self._sides.append((sign, chance, size))
        self.top = None
        if self._is_sure:  # The few pairs that were wild twice are cut.
            usual = np.minimum(self._usual, np.quantile(self._usual, 0.95))
            self.top = arms[(usual + self._mean(arms)).argmax()].copy()


def _width(values: Floats) -> float:
    """The width of their middle half."""
    return float(np.ptp(np.quantile(values, [0.25, 0.75])))
