"""How the chance or the size of wild values changes with the arm, and how sure that is.

It is a Bayesian average of Poisson regressions. Their odds against a constant hold however the
arms were chosen, so a trial may play where a trend seems to be.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp, softmax

from cablp.algorithms.probes import length_of
from cablp.algorithms.refined.spread import Frame
from cablp.numerics.arrays import Counts, Floats
from cablp.problem import Problem
from cablp.result import Result

# A trend counts from these odds on. A constant reaches them in under 1 of so many trials.
_SURE_ODDS = 30
# The prior variances of the relative change across the domain: gentle, steep, and a cliff.
# Each has its prior chance.
_VARIANCES = {1: 0.6, 20: 0.3, 400: 0.1}


class Sample(NamedTuple):
    """`values` at `arms`. None is negative, and their variance is `spread` times their mean."""

    arms: Floats
    values: Floats
    spread: float


class Trend:
    """The mean of a `sample`. It may change along the directions `found`, or along any other.

    Attributes:
        log_odds: The logarithm of the odds that it isn't constant.
    """

    def __init__(self, problem: Problem, found: Result, sample: Sample) -> None:
        self._constant = unit = float(sample.values.mean())
        sample = Sample(sample.arms, sample.values / unit, sample.spread / unit)
        self._fits, odds = [], []
        for form, prior in _forms(problem, found, sample):
            before = 0.0
            for variance, chance in _VARIANCES.items():
                self._fits.append(fit := _fitted(form, variance, sample))
                odds.append(fit.log_odds + math.log(prior * chance))
                if fit.log_odds < before:  # A steeper one would be less likely still.
                    break
                before = fit.log_odds
        self.log_odds, self._weights = float(logsumexp(odds)), softmax(odds)

    @property
    def is_sure(self) -> bool:
        """Whether it surely isn't constant."""
        return self.log_odds > math.log(_SURE_ODDS)

    @property
    def direction(self) -> Floats:
        """The unit vector along which it most likely changes."""
        return self._fits[int(self._weights.argmax())].direction()

    def mean(self, arms: Floats, rng: np.random.Generator | None = None) -> Floats:
        """Its value at each arm: the best estimate or, with `rng`, a trend that the data allow."""
        if not self.is_sure:
            return np.full(len(arms), self._constant)
        if rng:
            fit = self._fits[int(rng.choice(len(self._fits), p=self._weights))]
            return self._constant * fit.mean(arms, rng)
        likely = np.flatnonzero(self._weights > self._weights.max() / _SURE_ODDS)
        means = [self._fits[row].mean(arms) for row in likely]
        return np.asarray(self._constant * np.average(means, 0, self._weights[likely]))

    def fits_to_try(self, count: int, rng: np.random.Generator) -> list["Fit"]:
        """So many fits, drawn by how likely and how steep they are, since plays test those best."""
        worth = self._weights * [min(fit.steepness, 1) for fit in self._fits]
        return [self._fits[row] for row in rng.choice(len(worth), count, p=worth / worth.sum())]


class _Form(NamedTuple):
    """A polynomial with a slope along each row of `slopes`, that bends along those of `bends`.

    The rows' lengths are the prior deviations of its terms, up to a common factor. The trend is
    the polynomial to this `power`, which is 1 or 2.
    """

    slopes: Floats
    bends: Floats
    power: int

    def terms(self, arms: Floats) -> Floats:
        """A column for the constant, each slope, and each product of two bends."""
        along = arms @ self.bends.T
        products = [along[:, [row]] * along[:, row:] for row in range(len(self.bends))]
        return np.hstack([np.ones((len(arms), 1)), arms @ self.slopes.T, *products])

    def link(self, values: Floats) -> tuple[Floats, Floats]:
        """About (1 + values / power) ** power, but fading to 0 instead. And its slope."""
        shifted = 4 * np.maximum(values, -25) / self.power + math.log(math.expm1(4))
        # `np.logaddexp` takes several times as long.
        soft = np.maximum(shifted, 0) + np.log1p(np.exp(-np.abs(shifted)))
        root, rise = soft / 4, -np.expm1(-soft)
        return (root, rise) if self.power == 1 else (root**2, root * rise)


def _forms(problem: Problem, found: Result, sample: Sample) -> list[tuple[_Form, float]]:
    """The forms that a trend may have, each with its prior chance."""

    def scaled(rows: Floats) -> Floats:
        return rows / Frame(problem, rows).reach / math.sqrt(len(rows))

    d, events = problem.d, np.count_nonzero(sample.values)
    axes = scaled(found.subspace[: max(len(found.subspace) - found.guesses, 1)])
    if sample.values.std() < 1 / 50:  # There is next to nothing to explain.
        return [(_Form(axes, axes[:0], 1), 0.15)]
    inputs = [scaled(np.eye(1, d, index)) for index in _suspects(sample)]
    none, both = axes[:0], np.vstack([axes, inputs[0]])
    forms = [
        (_Form(axes, none, 1), 0.15),
        (_Form(axes, none, 2), 0.15),
        (_Form(axes, axes, 2), 0.02),
    ]
    forms += [(_Form(row, none, 1), 0.3 / d) for row in inputs]
    forms += [(_Form(inputs[0], none, 2), 0.1 / d)]
    forms += [(_Form(rows, rows, 2), 0.03 / d) for rows in (inputs[0], both)]
    if d < 10 + events:
        # A mix of all inputs is unlikely if the k directions are known already.
        every, prior = scaled(np.eye(d)), 0.3 if found.guesses or problem.finds_k else 0.03
        mix = _Form(every, none, 1)
        forms += [(mix, prior), (_Form(np.vstack([axes, every]), none, 1), prior / 6)]
        if 5 * d < events:  # With fewer, a bend along the fitted slope would fit their luck.
            lead = scaled(_fitted(mix, min(_VARIANCES), sample).direction()[None])
            forms += [(_Form(every, lead, 2), prior / 15)]
    return forms


def _suspects(sample: Sample) -> Counts:
    """Three inputs on which the values seem to depend, or which have been varied least."""
    arms, values, spread = sample
    scores = []
    for power in (arms, arms**2):
        centred = power - power.mean(axis=0)
        sizes = np.vecdot(centred.T, centred.T) + 1e-100
        scores.append((values @ centred) ** 2 / (spread * sizes))
    varied = np.log(arms.var(axis=0) + 1e-100)
    return np.asarray(np.argsort(3 * varied - np.maximum(scores[0], scores[1] / 2))[:3])


class Fit(NamedTuple):
    """The posterior of a form's weights, after Laplace.

    Attributes:
        best, errors: Its mean, and rows whose products sum to its covariance.
        log_odds: The logarithm of the form's odds against a constant.
    """

    form: _Form
    best: Floats
    errors: Floats
    log_odds: float

    @property
    def is_mix(self) -> bool:
        """Whether every input has a slope of its own."""
        rows, d = self.form.slopes.shape
        return bool(rows >= d > 1)

    @property
    def steepness(self) -> float:
        """The mean square of the slopes that it allows."""
        return float(np.square(self._slopes(np.vstack([self.best, self.errors]))).sum())

    def mean(self, arms: Floats, rng: np.random.Generator | None = None) -> Floats:
        """Its value at each arm."""
        return self.form.link(self.form.terms(arms) @ self._weights(rng))[0]

    def direction(self, rng: np.random.Generator | None = None) -> Floats:
        """The direction of its slope at the origin."""
        slope = self._slopes(self._weights(rng))
        slope = slope if slope.any() else self.form.slopes[0]
        return np.asarray(slope / length_of(slope))

    def _slopes(self, weights: Floats) -> Floats:
        return np.asarray(weights[..., 1 : 1 + len(self.form.slopes)] @ self.form.slopes)

    def _weights(self, rng: np.random.Generator | None) -> Floats:
        """The best weights or, with `rng`, a draw."""
        return self.best + rng.standard_normal(len(self.best)) @ self.errors if rng else self.best


def _fitted(form: _Form, variance: float, sample: Sample) -> Fit:
    """The fit to a `sample` whose mean is 1, with a normal prior of this `variance`."""
    x, (_, values, spread) = form.terms(sample.arms), sample
    weights, prior = np.zeros(x.shape[1]), np.full(x.shape[1], 1 / variance)
    prior[0] = 0  # The constant term is free.
    for _ in range(50):
        mean, rise = form.link(x @ weights)
        precision = x.T * (rise**2 / mean) @ x / spread + np.diag(prior)
        slope = (values / mean - 1) * rise @ x / spread - prior * weights
        step = np.linalg.solve(precision, slope)
        weights += step / max(1, np.abs(x @ step).max() / 2)
        if step @ slope < 1 / _SURE_ODDS:
            break
    mean = form.link(x @ weights)[0]
    gain = (values @ np.log(mean) - mean.sum() + len(values)) / spread
    root = np.linalg.cholesky(precision)
    narrowing = np.log(root.diagonal() ** 2 / np.append(len(values) / spread, prior[1:])).sum()
    log_odds = float(gain - (prior @ weights**2 + narrowing) / 2)
    return Fit(form, weights, np.linalg.inv(root), log_odds)
