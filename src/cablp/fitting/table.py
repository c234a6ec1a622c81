"""A user's table of evaluations as plain arrays, with an account of what had to be left out."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from cablp.fitting.far_cells import codes
from cablp.fitting.labels import Columns, column_names, paired_rows
from cablp.numerics.arrays import Floats, Mask

_MOST_NAMED = 10


class Table(NamedTuple):
    """The usable rows of a table.

    Attributes:
        rows: Each row's label, or its position in the arrays that were given.
        columns: A data frame's names for the inputs, or None for an array.
        doubts: What was left out, in words.
    """

    arms: Floats
    values: Floats
    rows: Any
    columns: Columns
    doubts: tuple[str, ...]

    @property
    def cells(self) -> Floats:
        """The inputs, with the values as a last column."""
        return np.column_stack([self.arms, self.values])

    def only(self, kept: Mask, *doubts: str) -> "Table":
        """The rows that are `kept`, with these further doubts."""
        if not kept.any():
            raise ValueError(" ".join([*self.doubts, *doubts]))
        rows = self.arms[kept], self.values[kept], self.rows[kept]
        return Table(*rows, self.columns, (*self.doubts, *doubts))

    def without(self, bad: Mask, reason: str) -> "Table":
        """The rows with no `bad` cell, and a doubt that names the others."""
        kept = np.asarray(~bad.any(axis=1))
        if not (rows := np.flatnonzero(~kept)).size:
            return self
        cells, names = self.cells, []
        for row, label in zip(rows, self.rows[rows[:_MOST_NAMED]].tolist(), strict=False):
            column = int(bad[row].argmax())
            place = "the values" if column == self.arms.shape[1] else self.named([column])
            names.append(f"row {label!r} ({cells[row, column]:g} in {place})")
        more = f" and {len(rows) - len(names):,} more" if len(rows) > len(names) else ""
        return self.only(kept, f"Left out, {reason}: {', '.join(names)}{more}.")

    def named(self, chosen: Iterable[int]) -> str:
        """Such as "column 3" or "columns 'mass', 'speed'"."""
        names = [repr(self.columns[i]) if self.columns else str(i) for i in chosen]
        return f"column{'s' * (len(names) > 1)} {', '.join(names)}"


def read_table(arms: Any, values: Any) -> Table:
    """The table of these arrays or data frames, less the rows that have a gap or a code."""
    arms, values, doubts = paired_rows(arms, values)
    columns = column_names(arms)
    x, y = read_rows("arms", arms, columns), _numbers("values", values)
    if x.ndim != 2 or not x.size:
        raise ValueError(f"arms must have a row for each evaluation, not the shape {x.shape}")
    if y.shape not in ((len(x),), (len(x), 1)):
        raise ValueError(f"values must have one entry for each of {len(x):,} arms, not {y.shape}")
    rows = next((each.index for each in (arms, values) if hasattr(each, "loc")), np.arange(len(x)))
    table = _complete_rows(Table(x, y.ravel(), rows, columns, doubts))
    coded = np.column_stack([codes(column) for column in table.cells.T])
    return table.without(coded, "for what reads as a code for a missing value")


def read_rows(name: str, rows: Any, columns: Columns) -> Floats:
    """`rows` as floats, with NaN for a gap. If it has labels, the `columns` are found by name."""
    labels = rows.keys() if hasattr(rows, "keys") else getattr(rows, "columns", None)
    if not columns or labels is None:
        return _numbers(name, rows)
    if absent := [column for column in columns if column not in labels]:
        raise ValueError(f"{name} lacks the column {absent[0]!r}")
    return np.stack([_numbers(f"column {c!r} of {name}", rows[c]) for c in columns], axis=-1)


def _numbers(name: str, given: Any) -> Floats:
    try:
        array = np.asanyarray(given)
        if array.dtype.kind not in "biufOU":
            raise TypeError(f"it has the type {array.dtype}")
        if hasattr(given, "isna"):  # pandas' NA is no number.
            array = np.where(given.isna(), np.nan, array)
        if array.dtype.kind in "OU":
            array = _without_stray_text(array.astype(object))
        return np.asarray(np.ma.filled(array.astype(float), np.nan))
    except (TypeError, ValueError) as error:
        raise TypeError(f"{name} must hold real numbers only: {error}") from error


def _without_stray_text(cells: Any) -> Any:
    """A word such as "n/a" among numbers is a gap. Where most of a column is words, they stay."""
    text = np.vectorize(_is_word, otypes=[bool])(cells)
    stray = text & (text.mean(axis=0) < 0.5) if text.ndim and text.size else False
    cells[stray] = np.nan
    return cells


def _is_word(cell: Any) -> bool:
    """Text with a digit, such as "1,200" or "<5", is a measurement, and mustn't be lost."""
    return isinstance(cell, str) and not any(map(str.isdigit, cell))


def _complete_rows(table: Table) -> Table:
    gaps, no_value = ~np.isfinite(table.arms), ~np.isfinite(table.values)
    kept = ~(gaps.any(axis=1) | no_value)
    if kept.all():
        return table
    places = ["the values"] if no_value.any() else []
    if gaps.any():
        places.append(table.named(np.flatnonzero(gaps.any(axis=0))))
    doubt = (
        f"{(~kept).sum():,} of {len(kept):,} rows were left out, for a gap, text or an infinity in "
        f"{' or '.join(places)}."
    )
    return table.only(kept, doubt)
