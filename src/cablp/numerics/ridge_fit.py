"""Least squares for y ≈ p(Ux), with p a polynomial and U a few orthonormal rows.

For a given U the best p is a linear problem. So p is solved out, and Gauss–Newton steps move only
U. That is the variable projection of Hokanson and Constantine, SIAM J. Sci. Comput. 40(3), 2018.
The search for starting points is ours. It expects the columns of x to be centred, uncorrelated and
of variance 1.
"""

from functools import cached_property
from typing import Any

import numpy as np

from cablp.numerics.arrays import Floats
from cablp.numerics.bases import complement, orthonormal
from cablp.numerics.polynomials import Terms, term_count

# Added to the diagonal of a normal equation, as a share of its mean, so that it can be solved.
_JITTER = 1e-13
# Levenberg and Marquardt's damping: where it starts, its factor, and where the search gives up.
_FIRST_DAMPING, _DAMPING_FACTOR, _MOST_DAMPING = 1e-3, 8, 100
# Each unknown fits one residual variance by chance. Steps end once they gain this share of it.
_NEGLIGIBLE_GAIN = 0.005
# The prior precision of a coefficient, for values of variance 1. Chosen on pilot seeds.
_SHRINKAGE = 5.0
# Each start gets the first number of steps, and the best of them up to the second.
_TRIAL_STEPS, _MOST_STEPS = 4, 50


class RidgeFit:
    """The polynomial of this `degree` in `x @ basis.T` that fits `y` best.

    Given a sparse matrix `mixing`, it fits the combinations `y @ mixing` instead.

    Attributes:
        coefficients: Those of the polynomial's `terms`.
        residual, error: What it leaves of y, and the sum of its squares.
    """

    def __init__(
        self, x: Floats, y: Floats, basis: Floats, degree: int, mixing: Any = None
    ) -> None:
        self.x, self.y, self.basis, self.degree, self.mixing = x, y, basis, degree, mixing
        along = x @ basis.T
        self.terms = Terms.around(along, degree)
        self._at_points = self.terms.at(along)
        self._features, target = self._mixed(self._at_points), self._mixed(y)
        self._gram = _damped(self._features @ self._features.T, _JITTER)
        self._overlaps = self._features @ target
        self.coefficients = np.asarray(np.linalg.solve(self._gram, self._overlaps), float)
        self.residual = target - self.coefficients @ self._features
        self.error = float(self.residual @ self.residual)

    def _mixed(self, rows: Floats) -> Floats:
        return rows if self.mixing is None else np.asarray(rows @ self.mixing)

    def at(self, basis: Floats, degree: int) -> "RidgeFit":
        """The fit to the same data with this basis and degree."""
        return RidgeFit(self.x, self.y, basis, degree, self.mixing)

    @property
    def variance(self) -> float:
        """The residual's variance, allowing for the unknowns that were fitted."""
        k, d = self.basis.shape
        return self.error / max(len(self.residual) - unknown_count(d, k, self.degree), 1)

    @cached_property
    def tamed(self) -> Floats:
        """Coefficients for predictions: shrunk in step with the residual, so an exact fit's stay.

        A high degree is otherwise wild in the parts of the terms' box that hold few points.
        """
        penalty = _SHRINKAGE * self.variance * np.eye(len(self._gram))
        return np.asarray(np.linalg.solve(self._gram + penalty, self._overlaps), float)

    def predict(self, x: Floats) -> Floats:
        """The predicted value at each row of `x`."""
        return np.asarray(self.tamed @ self.terms.at(x @ self.basis.T))

    @cached_property
    def slopes(self) -> Floats:
        """The polynomial's slope along each row of `basis`, with a column for each point."""
        return np.asarray(self.terms.derivatives(self.coefficients) @ self._at_points)

    def strongest(self, k: int) -> Floats:
        """The k directions within `basis` that have the largest mean squared slope."""
        axes = np.linalg.svd(self.slopes @ self.slopes.T)[0]
        return np.asarray(axes[:, :k].T @ self.basis)

    def normal_equations(self) -> tuple[Floats, Floats]:
        """JᵀJ and Jᵀr, where J is the derivative of the fitted values by the entries of `basis`.

        What the polynomial could make up for is taken out of J, so JᵀJ is singular.
        """
        jacobian = self._mixed((self.slopes[:, None] * self.x.T).reshape(-1, len(self.x)))
        shared = self._features @ jacobian.T
        curvature = jacobian @ jacobian.T - shared.T @ np.linalg.solve(self._gram, shared)
        return curvature, jacobian @ self.residual

    def improved(self, steps: int = _MOST_STEPS) -> "RidgeFit":
        """The fit after Gauss–Newton steps on `basis`, until they no longer pay."""
        fit, damping, (k, d) = self, _FIRST_DAMPING, self.basis.shape
        for _ in range(steps if k < d else 0):
            (curvature, pull), before = fit.normal_equations(), fit
            while fit is before and damping < _MOST_DAMPING and np.trace(curvature) > 0:
                move = np.linalg.solve(_damped(curvature, damping), pull).reshape(k, d)
                trial = fit.at(orthonormal(fit.basis + move), fit.degree)
                if trial.error < fit.error:
                    fit, damping = trial, max(damping / _DAMPING_FACTOR, _JITTER)
                else:
                    damping *= _DAMPING_FACTOR
            if before.error - fit.error <= _NEGLIGIBLE_GAIN * k * d * fit.error / len(fit.x):
                break
        return fit


def unknown_count(d: int, k: int, degree: int) -> int:
    """How many numbers fix a subspace of k dimensions in d, and a polynomial on it."""
    return k * (d - k) + term_count(k, degree)


def best_from(
    x: Floats,
    y: Floats,
    starts: list[Floats],
    degree: int,
    steps: tuple[int, int] = (_TRIAL_STEPS, _MOST_STEPS),
    mixing: Any = None,
) -> RidgeFit:
    """The fit from the most promising of these bases, judged after a few steps from each.

    `steps` are the most that each start gets, and the most that the best one gets after that.
    """
    tried = (RidgeFit(x, y, start, degree, mixing).improved(steps[0]) for start in starts)
    return min(tried, key=lambda fit: fit.error).improved(steps[1])


def wider_bases(x: Floats, residual: Floats, basis: Floats) -> list[Floats]:
    """Starting points with one row more than `basis`, each along a pattern in the residual."""
    outside = complement(basis)
    across, squares = x @ outside, np.square(residual)
    # A slope, or one that changes along a known direction.
    guesses = [residual @ across, *(basis @ x.T * residual) @ across]
    # The curvature of either sign, and a spread that changes, as that of a fast wave does.
    bends = np.linalg.eigh(across.T * residual @ across)[1]
    spreads, axes = np.linalg.eigh(across.T * (squares - squares.mean()) @ across)
    guesses += [bends[:, 0], bends[:, -1], axes[:, np.abs(spreads).argmax()]]
    return [orthonormal(np.vstack([basis, outside @ guess])) for guess in guesses]


def _damped(matrix: Floats, share: float) -> Floats:
    return np.asarray(matrix + share * np.trace(matrix) / len(matrix) * np.eye(len(matrix)))
