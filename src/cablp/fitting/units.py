"""From a table's own units to uncorrelated columns of variance 1, and back for directions."""

from typing import Any

import numpy as np
from scipy.special import chdtri

from cablp.fitting.labels import paired_bounds
from cablp.fitting.table import Table
from cablp.numerics.arrays import Floats, Mask
from cablp.numerics.bases import complement, orthonormal
from cablp.numerics.boxes import box_bounds, magnified_errors
from cablp.numerics.ridge_fit import RidgeFit

# A column that varies by less than this share of its size varies by rounding only.
_CONSTANT = 1e-14
# A finite difference moves an input by less than this share of its size, or of 1.
_STEP = 1e-5
# Columns depend on each other if a combination has less than this share of their spread.
_DEPENDENT = 1e-6
# They may be twins below this share, or below the second if rounding accounts for what is left.
_THIN, _THIN_IF_ROUNDED = 0.01, 0.1
# A column of fewer levels is a design's, and isn't rounded.
_FEW_LEVELS = 10
# What looks like rounding is real if it explains this share of the variance.
_NO_ROUNDING = 0.02
# A weight is within error unless a χ² test at this level says otherwise.
_LEVEL = 0.001
_CURVE_DEGREE = 6


def mean_and_deviation(numbers: Floats) -> tuple[Floats, Floats]:
    """Those of each column, even if the squares of its entries would overflow or vanish."""
    sizes = np.abs(numbers).max(axis=0).clip(min=np.finfo(float).tiny)
    shrunk = numbers / sizes
    return sizes * shrunk.mean(axis=0), sizes * shrunk.std(axis=0)


class Units:
    """A table's inputs in three forms, and its values in two.

    The *scaled* inputs are centred, and divided by `scales`: half the sides of `bounds`, or else
    the columns' standard deviations. The *white* ones are `scaled @ whitening`. The *standard*
    values are centred on their `mean`, and divided by their `spread`. If `tiny_steps` are given,
    the inputs vary along those too.
    """

    def __init__(self, table: Table, bounds: Any, steps: Any = None) -> None:
        arms = table.arms
        low, high = arms.min(axis=0), arms.max(axis=0)
        varies = high / 2 - low / 2 > _CONSTANT * np.maximum(high, -low) / 2
        if not varies.any():
            raise ValueError("the arms are all the same, so they show no direction")
        if table.values.min() == table.values.max():
            raise ValueError(f"the values are all {table.values[0]:g}, so they show no direction")
        self.mean, self.spread = mean_and_deviation(table.values)
        self.middle, deviations = mean_and_deviation(arms)
        self.scales = deviations = np.where(varies, deviations, 1)
        if bounds is not None:
            low, high = box_bounds(paired_bounds(bounds, table.columns), arms.shape[1]).T
            self.scales = high / 2 - low / 2

        self._moves = varies & ~_only_stepped(arms)
        centred = arms - self.middle
        if steps is not None:
            centred = np.vstack([centred, steps.T @ centred])
            deviations = np.where(varies, mean_and_deviation(centred)[1], 1)
        standard = centred[:, varies] / deviations[varies]
        _, singular, axes = np.linalg.svd(standard / len(standard) ** 0.5, full_matrices=False)
        free = singular > _DEPENDENT * singular[0]
        self.whitening = np.zeros((arms.shape[1], free.sum()))
        self.whitening[varies] = axes[free].T / singular[free]
        self.whitening *= (self.scales / deviations)[:, None]

        self._varies, self._axes, self._singular, self._free = varies, axes, singular, free
        digits = np.array([_last_digit(column) for column in standard.T])
        # Rounding to a step leaves a variance of step² / 12. Twice that allows for chance.
        rounding = np.square(axes * digits).sum(axis=1) / 6
        self._rounded = singular < np.minimum(rounding**0.5, _THIN_IF_ROUNDED)

    def doubts(self, table: Table) -> list[str]:
        """Which columns can't be told apart by the table, in words."""
        doubts = []
        if not self._varies.all():
            constant = table.named(np.flatnonzero(~self._varies))
            doubts.append(f"The table never varies {constant}, so that has the weight 0.")
        if not self._free.all():
            # Chance gives every column a part in a combination, in step with what that leaves.
            least = np.maximum(self._singular[~self._free, None], _DEPENDENT**0.5)
            involved = (np.abs(self._axes[~self._free]) > least).any(axis=0)
            doubts.append(
                f"The table can't tell {table.named(np.flatnonzero(self._varies)[involved])} "
                "apart, since some are copies or combinations of others, or nearly. They share "
                "their weights."
            )
        return doubts

    def tie_twins(self, fit: RidgeFit) -> RidgeFit:
        """Drop the white inputs that are tiny differences of columns, unless `fit` needs them.

        Their weights would be magnified errors. Returns the fit to the inputs that are left.
        """
        rounded, thin = self._rounded[self._free], self._singular[self._free] < _THIN
        if not (rounded | thin).any():
            return fit
        shares = np.square(fit.basis.T @ fit.slopes).mean(axis=1)
        sure = _sure_weights(fit, np.eye(len(thin)))
        kept = np.where(rounded, sure & (shares > _NO_ROUNDING), sure | ~thin)
        kept[: len(fit.basis)] = True
        self._free[self._free], self.whitening = kept, self.whitening[:, kept]
        basis = orthonormal(fit.basis[:, kept])
        return RidgeFit(fit.x[:, kept], fit.y, basis, fit.degree, fit.mixing).improved()

    def standard(self, values: Floats) -> Floats:
        """The standard form of these values."""
        return np.asarray((values - self.mean) / self.spread)

    def varying(self, arms: Floats) -> Floats:
        """The scaled inputs of these rows, less those that never move, or only by tiny steps."""
        return self.scaled(arms)[:, self._moves if self._moves.any() else self._varies]

    def scaled(self, arms: Floats) -> Floats:
        """The scaled inputs of these rows."""
        return np.asarray((arms - self.middle) / self.scales)

    def white(self, arms: Floats) -> Floats:
        """The white inputs of these rows."""
        return np.asarray(self.scaled(arms) @ self.whitening)

    def directions(self, fit: RidgeFit) -> tuple[Floats, Floats, Floats]:
        """A white fit's directions in the user's units and in scaled ones, and their strengths.

        A strength is the root mean square of the slope along a scaled direction. The direction
        that explains most on its own comes first.
        """
        rows = fit.basis @ self.whitening.T
        scaled = orthonormal(rows)
        slopes = scaled @ rows.T @ fit.slopes
        turn, squares, _ = np.linalg.svd(slopes @ slopes.T / len(fit.x))
        scaled = turn.T @ scaled
        shadows = fit.x @ fit.basis.T @ np.linalg.lstsq(rows.T, scaled.T)[0]
        order = np.argsort([-_explained_by(shadow, fit.y) for shadow in shadows.T], kind="stable")
        scaled, squares = scaled[order], squares[order]
        largest = np.take_along_axis(scaled, np.abs(scaled).argmax(axis=1)[:, None], axis=1)
        scaled *= np.sign(largest)
        # Directions transform as gradients do, so an input of small range gains weight.
        stretch = self.scales.min() / self.scales
        kept = ~magnified_errors(_sure_weights(fit, self.whitening), stretch, len(rows))
        return orthonormal(scaled * stretch * kept), scaled, np.sqrt(squares)


def _only_stepped(arms: Floats) -> Mask:
    """Which inputs stay at one level, but for the steps of finite differences."""
    usual = np.median(arms, axis=0)
    tiny = np.abs(arms - usual).max(axis=0) < _STEP * np.abs(usual).clip(min=1)
    return np.asarray(tiny & ((arms == usual).mean(axis=0) > 0.5))


def _last_digit(column: Floats) -> float:
    """The step to which a column may have been rounded."""
    steps = np.diff(np.unique(column))
    return float(steps.min()) if len(steps) >= _FEW_LEVELS else 0.0


def _explained_by(shadow: Floats, y: Floats) -> float:
    """The share of y's variance of 1 that a curve over `shadow` explains, or 0 within chance."""
    degree = min(_CURVE_DEGREE, max(1, len(y) // 10))
    ranks = np.searchsorted(np.sort(shadow), shadow).astype(float)
    # Over the ranks, a curve can follow an input that spans decades, and over the sizes its tail.
    curves = (RidgeFit(x[:, None], y, np.eye(1), degree) for x in (shadow, ranks))
    best = min(curves, key=lambda curve: curve.error)
    gain = len(y) - best.error
    return gain / len(y) if gain > chdtri(degree, _LEVEL) * best.variance else 0.0


def _sure_weights(fit: RidgeFit, to_inputs: Floats) -> Mask:
    """Which of the weights `to_inputs @ fit.basis.T` are beyond error, a row at a time."""
    k, weights = len(fit.basis), to_inputs @ fit.basis.T
    # The parts that only turn the basis in its own span are left out.
    across = np.kron(np.eye(k), complement(fit.basis))
    curvature = across.T @ fit.normal_equations()[0] @ across
    moves = (np.kron(np.eye(k), to_inputs) @ across).reshape(k, len(weights), -1)
    unit_errors = moves @ np.linalg.pinv(curvature, hermitian=True)
    covariances = fit.variance * np.einsum("aij,bij->iab", unit_errors, moves)
    covariances += np.finfo(float).eps * np.eye(k)
    scores = np.vecdot(weights, np.linalg.solve(covariances, weights[..., None])[..., 0])
    return np.asarray(scores > chdtri(k, _LEVEL))
