"""A polynomial ridge that is fitted to all rows of a table."""

from typing import Any

import numpy as np

from cablp.fitting.groups import near_groups
from cablp.fitting.probes import tiny_steps
from cablp.fitting.selection import Model, choose, least_points
from cablp.fitting.table import Table
from cablp.fitting.units import Units
from cablp.problem import MOST_DIRECTIONS

# Slopes may cost this share of the variance, besides doubling what is left unexplained.
_WORTH_THE_SLOPES = 1e-3


def model_of(table: Table, k: int | None, bounds: Any) -> tuple[Units, Model]:
    """The model with k directions, or with as many as pay, and the units that it works in."""
    units = Units(table, bounds)
    if (steps := tiny_steps(table, units)) is None:
        return units, _chosen(table, units, k)
    sloped_units = Units(table, bounds, steps)
    sloped = _chosen(table, sloped_units, k, steps)
    # The steps may be a jitter of the inputs, which the values didn't follow.
    if (cost := 1 - sloped.explained - _WORTH_THE_SLOPES) > 0:
        plain = _chosen(table, units, k)
        if cost > 2 * (1 - plain.explained):
            return units, plain
    return sloped_units, sloped


def _chosen(table: Table, units: Units, k: int | None, steps: Any = None) -> Model:
    distinct = len(np.unique(table.arms, axis=0))
    sizes = _sizes_to_try(table, units, distinct, k)
    groups = near_groups(units.varying(table.arms), np.random.default_rng(0))
    x, y = units.white(table.arms), units.standard(table.values)
    model = choose(x, y, groups, distinct, sizes, steps)
    return model._replace(fit=units.tie_twins(model.fit))


def _sizes_to_try(table: Table, units: Units, distinct: int, k: int | None) -> range:
    """The numbers of directions that are wanted, and that the table is large enough for."""
    free = units.whitening.shape[1]
    # So few points may span less than their columns do, which hides how many more are needed.
    d = free if distinct > free + 1 else int(units.whitening.any(axis=1).sum())
    if k is not None and k > d:
        raise ValueError(" ".join([f"k must be at most {d} here, not {k}.", *units.doubts(table)]))
    if distinct < (least := least_points(d, k or 1)):
        need = f"a fit of k = {k or 1} in {d:,} inputs needs at least {least:,} distinct rows"
        raise ValueError(" ".join([f"{need}, not {distinct:,}.", *table.doubts]))
    if k is not None:
        return range(k, k + 1)
    possible = range(1, min(d, MOST_DIRECTIONS) + 1)
    return range(1, 1 + sum(least_points(d, size) <= distinct for size in possible))
