"""Chooses a fit's degree, and its number of directions, on rows that the fit has not seen."""

import math
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from cablp.numerics.arrays import Counts, Floats
from cablp.numerics.polynomials import term_count
from cablp.numerics.ridge_fit import RidgeFit, best_from, unknown_count, wider_bases

# A fifth of the points is held out. A small table takes each fifth in turn, until so many were.
_FOLDS, _ENOUGH_HELD_OUT = 5, 1000
# New directions are sought at this degree, if the points allow it.
_SEARCH_DEGREE = 4
_MOST_DEGREE, _MOST_TERMS, _POINTS_PER_UNKNOWN = 14, 220, 1.5
# A higher degree must leave less than this share of the held-out error.
_WORTH_A_DEGREE = 0.99
# A further direction must explain this share of the variance.
_WORTH_A_DIRECTION = 1e-3
# It must also pass a t test at this level, or leave only this share of the error.
_LEVEL, _BY_FAR = 0.001, 0.25
# A fit that leaves this share of the variance is exact.
_ROUND_OFF = 1e-18


class Candidate(NamedTuple):
    """One size of model: its fit to each training set, and what they miss on held-out rows."""

    fits: list[RidgeFit]
    misses: Floats

    @property
    def error(self) -> float:
        """The mean of the squared misses."""
        return float(np.square(self.misses).mean())

    @property
    def k(self) -> int:
        """How many directions it has."""
        return len(self.fits[0].basis)

    @property
    def degree(self) -> int:
        """The degree of its polynomial."""
        return self.fits[0].degree


class Choice(NamedTuple):
    """A model that is fitted to all rows.

    Attributes:
        found: How many of its directions improve the held-out predictions.
        explained: The share of the held-out variance that it explains, or 0 if none was found.
    """

    fit: RidgeFit
    found: int
    explained: float


def least_points(d: int, k: int) -> int:
    """The fewest distinct points from which k directions in d dimensions can be fitted."""
    training = unknown_count(d, k, _least_degree(k)) + 1
    return max(math.ceil(training * _FOLDS / (_FOLDS - 1)), _FOLDS)


def choose(x: Floats, y: Floats, points: Counts, sizes: range, rng: np.random.Generator) -> Choice:
    """The best fit whose number of directions is among `sizes`.

    `x` is whitened and `y` has variance 1. `points` numbers the distinct rows of x from 0, so that
    a point's repeats are held out with it.
    """
    splits = _Splits(x, y, points, rng)
    ladder = [splits.mean_only()]
    while len(ladder) <= sizes[-1]:
        ladder.append(splits.wider(ladder[-1]))
        if len(ladder) > sizes[0] and not _may_gain_more(ladder):
            break
    found = _last_to_pay(ladder)
    # A late direction may only have mended an early one.
    while found > 1 and not _beats(ladder[found], narrower := splits.narrower(ladder[found])):
        found -= 1
        ladder[found] = narrower
    chosen = ladder[max(found, sizes[0])]
    whole = best_from(x, y, [fit.basis for fit in chosen.fits], chosen.degree)
    return Choice(whole, found, max(0.0, 1 - chosen.error / ladder[0].error) if found else 0.0)


def _may_gain_more(ladder: list[Candidate]) -> bool:
    """Whether to try another direction. A second is always tried, as two may act only together."""
    before, last = ladder[-2:]
    return last.error > _WORTH_A_DIRECTION and (last.k == 1 or last.error < before.error)


def _last_to_pay(ladder: list[Candidate]) -> int:
    """The most directions that beat the best model with fewer."""
    best = 0
    for k in range(1, len(ladder)):
        best = k if _beats(ladder[k], ladder[best]) else best
    return best


def _beats(larger: Candidate, smaller: Candidate) -> bool:
    """Whether `larger` is surely better: by a paired test of the misses' sizes, or by far."""
    gains = np.abs(smaller.misses) - np.abs(larger.misses)
    freedom = len(gains) - 1
    sure = gains.mean() * math.sqrt(freedom) > stdtrit(freedom, 1 - _LEVEL) * gains.std()
    # One wild prediction by `smaller` would leave the test undecided.
    by_far = larger.error < _BY_FAR * smaller.error
    return (bool(sure) or by_far) and smaller.error - larger.error > _WORTH_A_DIRECTION


def _least_degree(k: int) -> int:
    """A linear function has only one direction."""
    return min(k, 2)


class _Splits:
    """The table, split into training rows and held-out rows in one or more ways."""

    def __init__(self, x: Floats, y: Floats, points: Counts, rng: np.random.Generator) -> None:
        distinct = int(points.max()) + 1
        folds = rng.permutation(distinct)[points] % _FOLDS
        used = min(_FOLDS, math.ceil(_ENOUGH_HELD_OUT * _FOLDS / distinct))
        self._training = [(x[folds != fold], y[folds != fold]) for fold in range(used)]
        self._held_out = [(x[folds == fold], y[folds == fold]) for fold in range(used)]
        self._d, self._points = x.shape[1], distinct * (_FOLDS - 1) // _FOLDS

    def mean_only(self) -> Candidate:
        """The model with no direction."""
        return self._scored(RidgeFit(x, y, np.empty((0, self._d)), 0) for x, y in self._training)

    def wider(self, before: Candidate) -> Candidate:
        """The best model with one direction more."""
        degrees = self._degrees(before.k + 1)
        degree = min(_SEARCH_DEGREE, degrees[-1])
        fits = (
            best_from(fit.x, fit.y, wider_bases(fit.x, fit.residual, fit.basis), degree)
            for fit in before.fits
        )
        return self._at_best_degree(self._scored(fits))

    def narrower(self, before: Candidate) -> Candidate:
        """The best model that starts from all but the weakest direction."""
        starts = [fit.strongest(before.k - 1) for fit in before.fits]
        return self._at_best_degree(self._from(starts, min(before.degree, _SEARCH_DEGREE)))

    def _at_best_degree(self, first: Candidate) -> Candidate:
        """Raise the degree while that pays, or else lower it while that costs little."""
        best, degrees = first, self._degrees(first.k)
        for step, share in ((1, _WORTH_A_DEGREE), (-1, 1 / _WORTH_A_DEGREE)):
            for degree in count(first.degree + step, step):
                # Two are tried, since an even or an odd function gains only from every other.
                if degree not in degrees or abs(degree - best.degree) > 2:
                    break
                trial = self._from([fit.basis for fit in best.fits], degree)
                if trial.error + _ROUND_OFF < share * (best.error + _ROUND_OFF):
                    best = trial
            if best is not first:
                break
        return best

    def _degrees(self, k: int) -> range:
        """The degrees that the training points are enough for."""
        least = most = _least_degree(k)
        while (
            most < _MOST_DEGREE
            and term_count(k, most + 1) <= _MOST_TERMS
            and _POINTS_PER_UNKNOWN * unknown_count(self._d, k, most + 1) <= self._points
        ):
            most += 1
        return range(least, most + 1)

    def _from(self, starts: list[Floats], degree: int) -> Candidate:
        pairs = zip(self._training, starts, strict=True)
        return self._scored(RidgeFit(x, y, start, degree).improved() for (x, y), start in pairs)

    def _scored(self, fits: Iterable[RidgeFit]) -> Candidate:
        fits = list(fits)
        misses = [y - fit.predict(x) for fit, (x, y) in zip(fits, self._held_out, strict=True)]
        return Candidate(fits, np.concatenate(misses))
