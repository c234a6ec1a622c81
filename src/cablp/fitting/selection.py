"""Chooses a fit's degree, and its number of directions, on rows that the fit has not seen."""

import math
from collections.abc import Iterable
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import chdtri, stdtrit

from cablp.numerics.arrays import Counts, Floats, Mask
from cablp.numerics.polynomials import term_count
from cablp.numerics.ridge_fit import RidgeFit, best_from, unknown_count, wider_bases

# A fifth of the points is held out. A small table takes each fifth in turn, until so many were.
_FOLDS, _ENOUGH_POINTS, _ENOUGH_GROUPS = 5, 1000, 30
# New directions are sought at this degree, if the points allow it.
_SEARCH_DEGREE = 4
_MOST_DEGREE, _MOST_TERMS, _POINTS_PER_UNKNOWN = 14, 220, 1.5
# A higher degree must leave less than this share of the held-out error.
_WORTH_A_DEGREE = 0.99
# In the end, its further terms must also pass a χ² test at this level.
_DEGREE_LEVEL = 0.005
# A further direction must explain this share of the variance.
_WORTH_A_DIRECTION = 1e-3
# It must also pass a t test at this level, or leave only this share of the error.
_LEVEL, _BY_FAR = 0.001, 0.25
# A crowd is a group of so many times the mean size.
_CROWD = 5
# A fit that leaves this share of the variance is exact.
_ROUND_OFF = 1e-18


class Candidate(NamedTuple):
    """One size of model: its fit to each training set, and what they miss on held-out rows."""

    fits: list[RidgeFit]
    misses: Floats
    groups: Counts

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


class Model(NamedTuple):
    """The chosen `fit` to all rows, and how well that size of model predicted held-out ones.

    Attributes:
        found: How many of its directions improve the held-out predictions.
        explained: The share of the held-out variance that it explains, or 0 if none was found.
        misses: By how much it missed each row when that was held out, or 0 if it never was.
    """

    fit: RidgeFit
    found: int
    explained: float
    misses: Floats


def least_points(d: int, k: int) -> int:
    """The fewest distinct points from which k directions in d dimensions can be fitted."""
    training = unknown_count(d, k, _least_degree(k)) + 1
    return max(math.ceil(training * _FOLDS / (_FOLDS - 1)), _FOLDS)


def choose(x: Floats, y: Floats, groups: Counts, distinct: int, sizes: range, steps: Any) -> Model:
    """The best fit whose number of directions is among `sizes`.

    `x` is whitened, with so many `distinct` rows, and `y` has variance 1. The rows of a group are
    held out together. The slopes of any `tiny_steps` are fitted too, and never held out.
    """
    splits = _Splits(x, y, groups, distinct, steps)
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
    starts, mixing = [fit.basis for fit in chosen.fits], _mixing(np.ones(len(y)), steps)
    whole = best_from(x, y, starts, chosen.degree, mixing=mixing)
    if (plainer := _plainest(whole)) is not whole:
        whole, chosen = plainer, splits.at(starts, plainer.degree)
    explained = max(0.0, 1 - chosen.error / np.square(y[splits.rows]).mean()) if found else 0.0
    misses = np.bincount(splits.rows, chosen.misses, len(y))
    return Model(whole, found, float(explained), np.asarray(misses, float))


def _mixing(used: Any, steps: Any) -> Any:
    """What is fitted, if there are `steps`: each value that is `used`, and then each step."""
    return None if steps is None else sparse.hstack([sparse.diags_array(1.0 * used), steps], "csc")


def _plainest(best: RidgeFit) -> RidgeFit:
    """The least of the low degrees that fits the rows as well as `best` does, but for chance."""
    (k, d), round_off = best.basis.shape, _ROUND_OFF * len(best.y)

    def is_chance(gain: float, unknowns: int) -> bool:
        return bool(gain <= chdtri(unknowns, _DEGREE_LEVEL) * best.variance + round_off)

    for degree in range(_least_degree(k), min(best.degree, _SEARCH_DEGREE + 1)):
        plain = best.at(best.basis, degree).improved()
        spared = term_count(k, best.degree) - term_count(k, degree)
        gain_in_place = plain.error - best.at(plain.basis, best.degree).error
        # On a grid, further terms also fit noise by tilting the directions between its levels.
        if is_chance(gain_in_place, spared) and is_chance(
            plain.error - best.error, spared + 2 * k * d
        ):
            return _plainest(plain)
    return best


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
    # One lucky prediction for a crowd, as that around a run's answer, would win all of its rows.
    sizes = np.bincount(larger.groups)
    if sizes.max() > _CROWD * sizes[sizes > 0].mean():
        gains = gains[larger.groups != sizes.argmax()]
    # Rows that are missed alike, as near copies are, count as one.
    alike = np.square(np.bincount(larger.groups, larger.misses)).sum()
    copies = max(1, alike / (len(larger.misses) * larger.error + _ROUND_OFF))
    freedom = max(len(gains) / copies - 1, 1)
    sure = gains.mean() * math.sqrt(freedom) > stdtrit(freedom, 1 - _LEVEL) * gains.std()
    # One wild prediction by `smaller` would leave the test undecided.
    by_far = copies * larger.error < _BY_FAR * smaller.error
    return (bool(sure) or by_far) and smaller.error - larger.error > _WORTH_A_DIRECTION


def _least_degree(k: int) -> int:
    """A linear function has only one direction."""
    return min(k, 2)


def _mean_of(x: Floats, y: Floats, training: Mask, steps: Any) -> RidgeFit:
    """The fit with no direction to the `training` rows. Steps may start from the others too."""
    rows = training if steps is None else slice(None)
    return RidgeFit(x[rows], y[rows], np.empty((0, x.shape[1])), 0, _mixing(training, steps))


class _Splits:
    """The table, split into training rows and held-out rows in one or more ways.

    Attributes:
        rows: The rows that are held out, in the order of a candidate's misses.
    """

    def __init__(self, x: Floats, y: Floats, groups: Counts, distinct: int, steps: Any) -> None:
        folds, group_count = groups % _FOLDS, int(groups.max()) + 1
        share = max(_ENOUGH_POINTS / distinct, _ENOUGH_GROUPS / group_count)
        used = range(min(_FOLDS, group_count, math.ceil(share * _FOLDS)))
        self._means = [_mean_of(x, y, folds != fold, steps) for fold in used]
        self._held_out = [(x[folds == fold], y[folds == fold]) for fold in used]
        self.rows = np.concatenate([np.flatnonzero(folds == fold) for fold in used])
        self._groups = groups[self.rows]
        self._d, self._points = x.shape[1], distinct * (_FOLDS - 1) // _FOLDS

    def mean_only(self) -> Candidate:
        """The model with no direction."""
        return self._scored(self._means)

    def wider(self, before: Candidate) -> Candidate:
        """The best model with one direction more."""
        degrees = self._degrees(before.k + 1)
        degree = min(_SEARCH_DEGREE, degrees[-1])
        fits = []
        for fit in before.fits:
            starts = wider_bases(fit.x, fit.residual[: len(fit.x)], fit.basis)
            fits.append(best_from(fit.x, fit.y, starts, degree, mixing=fit.mixing))
        return self._at_best_degree(self._scored(fits))

    def narrower(self, before: Candidate) -> Candidate:
        """The best model that starts from all but the weakest direction."""
        starts = [fit.strongest(before.k - 1) for fit in before.fits]
        return self._at_best_degree(self.at(starts, min(before.degree, _SEARCH_DEGREE)))

    def _at_best_degree(self, first: Candidate) -> Candidate:
        """Raise the degree while that pays, or else lower it while that costs little."""
        best, degrees = first, self._degrees(first.k)
        for step, share in ((1, _WORTH_A_DEGREE), (-1, 1 / _WORTH_A_DEGREE)):
            for degree in count(first.degree + step, step):
                # Two are tried, since an even or an odd function gains only from every other.
                if degree not in degrees or abs(degree - best.degree) > 2:
                    break
                trial = self.at([fit.basis for fit in best.fits], degree)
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

    def at(self, starts: list[Floats], degree: int) -> Candidate:
        """The model of this degree, from a starting basis for each training set."""
        pairs = zip(self._means, starts, strict=True)
        return self._scored(mean.at(start, degree).improved() for mean, start in pairs)

    def _scored(self, fits: Iterable[RidgeFit]) -> Candidate:
        fits = list(fits)
        misses = [y - fit.predict(x) for fit, (x, y) in zip(fits, self._held_out, strict=True)]
        return Candidate(fits, np.concatenate(misses), self._groups)
