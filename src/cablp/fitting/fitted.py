"""`fit`, and the `Fit` that it returns."""

import warnings
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from cablp.fitting.cleaning import cleaned
from cablp.fitting.selection import Model
from cablp.fitting.table import read_rows, read_table
from cablp.fitting.units import Units
from cablp.numerics.arrays import Floats
from cablp.numerics.polynomials import Terms
from cablp.result import History
from cablp.validation import dimensions

# A printed direction has its largest weights: at most so many, and none below this size.
_MOST_SHOWN, _LEAST_SHOWN = 6, 0.05


class _Predictor(NamedTuple):
    """The fitted function, without the table that it was fitted to."""

    units: Units
    basis: Floats
    terms: Terms
    coefficients: Floats

    def __call__(self, arms: Floats) -> Floats:
        return np.asarray(self.coefficients @ self.terms.at(self.units.white(arms) @ self.basis.T))


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Fit:
    """The directions of a table, and a polynomial of them that predicts its values.

    Attributes:
        subspace: Orthonormal rows in the table's units, first the one that explains most.
        scaled_subspace: The same for inputs that are scaled to equal ranges. Read this one to see
            which inputs matter.
        spectrum: The root mean square of the slope along each scaled direction.
        explained: The share of the variance of held-out values that the fit explains (R²).
        degree: The polynomial's degree.
        columns: The inputs' names, if they came in a data frame.
        warnings: Doubts about the table or the fit, in words.
        history: The rows that were used.
        shadow: Where each of them lies along the scaled directions, from the table's mean.
    """

    subspace: Floats
    scaled_subspace: Floats
    spectrum: Floats
    explained: float
    degree: int
    columns: tuple[Hashable, ...] | None
    warnings: tuple[str, ...]
    history: History
    shadow: Floats
    _predictor: _Predictor

    def predict(self, x: Any) -> Any:
        """The fitted value at the point `x`, or an array of them if `x` has a point in each row."""
        arms, d = read_rows("x", x, self.columns), self.subspace.shape[1]
        if arms.ndim not in (1, 2) or arms.shape[-1] != d:
            raise ValueError(f"x must be a point of {d} inputs, or rows of them, not {arms.shape}")
        values = self._predictor(np.atleast_2d(arms))
        return values if arms.ndim == 2 else float(values[0])

    def __repr__(self) -> str:
        (k, d), rows = self.subspace.shape, len(self.history.values)
        lines = [
            ("explained", f"{self.explained:.2%} of the held-out variance, in {rows:,} rows"),
            ("model", f"degree {self.degree} in {k} direction{'s' * (k != 1)} of {d:,} inputs"),
            *(
                (f"scaled {i}", self._in_words(row))
                for i, row in enumerate(self.scaled_subspace, 1)
            ),
            *(("warning", doubt) for doubt in self.warnings),
        ]
        return "\n".join(f"{name:>9}: {text}" for name, text in lines)

    def _in_words(self, weights: Floats) -> str:
        """Such as "+0.89 area -0.45 mass"."""
        order = np.argsort(-np.abs(weights), kind="stable")
        count = max(1, int((np.abs(weights) >= _LEAST_SHOWN).sum()))
        labels = self.columns or range(len(weights))
        names = [label if isinstance(label, str) else f"x[{label}]" for label in labels]
        terms = [f"{weights[i]:+.2f} {names[i]}" for i in order[: min(count, _MOST_SHOWN)]]
        return "  ".join(terms + ["..."] * (count > _MOST_SHOWN))


def fit(arms: Any, values: Any, k: int | None = None, *, bounds: Any = None) -> Fit:
    """Find the k directions of the inputs on which a table's values depend.

    It fits a polynomial of those directions by least squares. The degree is chosen on held-out
    rows, and so is k if it is None. The same rows give the same fit, in any order. Rows with a gap,
    a code for a missing value or a gross error are left out, with a warning.

    Args:
        arms: An array or a data frame, with a row for each evaluation, in any units.
        values: A number for each row. If both have row labels, they are paired by label.
        k: How many directions to find, or None for as many as improve the predictions, up to 8.
        bounds: A pair (low, high) for each input, in order or by name. They set the scale of
            `scaled_subspace`, which otherwise counts in each column's standard deviations.
    """
    table = read_table(arms, values)
    k = None if k is None else dimensions(table.arms.shape[1], k)[1]
    table, units, model = cleaned(table, k, bounds)
    ridge = model.fit
    subspace, scaled_subspace, strengths = units.directions(ridge)
    # What only fits the noise would make the predictions worse than the mean.
    coefficients = ridge.tamed * (units.spread if model.explained else 0)
    coefficients[0] += units.mean

    doubts = (*table.doubts, *units.doubts(table), *_doubts(model))
    for doubt in doubts:
        warnings.warn(doubt, RuntimeWarning, stacklevel=2)
    return Fit(
        subspace=subspace,
        scaled_subspace=scaled_subspace,
        spectrum=units.spread * strengths,
        explained=model.explained,
        degree=ridge.degree,
        columns=table.columns,
        warnings=doubts,
        history=History(table.arms, table.values),
        shadow=units.scaled(table.arms) @ scaled_subspace.T,
        _predictor=_Predictor(units, ridge.basis, ridge.terms, coefficients),
    )


def _doubts(model: Model) -> list[str]:
    if not model.explained:
        return [
            "The fit predicts held-out values no better than their mean does, so its directions "
            "are guesses. The values may be noise, or need more rows, or another k."
        ]
    if model.found < (k := len(model.fit.basis)):
        return [
            f"Only {model.found} of k = {k} directions improve the held-out predictions, so the "
            "other rows of the subspace are guesses."
        ]
    return []
