"""Fits a table, leaves out what the other rows contradict, and fits it again."""

from contextlib import suppress
from typing import Any

import numpy as np

from cablp.fitting.bad_blocks import contradicted_blocks, suspect_blocks
from cablp.fitting.bad_cells import contradicted, suspects
from cablp.fitting.far_cells import most_extreme
from cablp.fitting.model import model_of
from cablp.fitting.selection import Model, least_points
from cablp.fitting.table import Table
from cablp.fitting.units import Units
from cablp.numerics.arrays import Floats

# Each verdict changes the fit, so the rows are judged up to so many times. One that is let back in
# stays in.
_HEARINGS = 3
# A fit that explains less may have been ruined by the very rows that it should judge.
_POOR = 0.5


def cleaned(table: Table, k: int | None, bounds: Any) -> tuple[Table, Units, Model]:
    """The table less its bad blocks and cells, with its units and its model."""
    kept, units, model = _without_bad_cells(table, k, bounds)
    if model.fit.mixing is not None:  # An optimiser's log has blocks of its own, and no codes.
        return kept, units, model
    blocks = suspect_blocks(table, units, model)
    rest = np.asarray(~blocks.any(axis=1))
    if blocks.any() and _can_judge(table.arms[rest], k):
        with suppress(ValueError):  # The other rows may be too alike for a fit.
            _, rest_units, rest_model = _without_bad_cells(table.only(rest), k, bounds)
            if (bad := contradicted_blocks(table, rest_units, rest_model, blocks)).any():
                reason = "for what the other rows show to be a missing value or another unit"
                return _without_bad_cells(table.without(bad, reason), k, bounds)
    return kept, units, model


def _without_bad_cells(table: Table, k: int | None, bounds: Any) -> tuple[Table, Units, Model]:
    if not _can_judge(table.arms, k):
        return table, *model_of(table, k, bounds)
    far, implausible = suspects(table)
    bad, cleared = np.zeros_like(far), np.zeros(len(far), dtype=bool)
    aside = np.asarray(far.any(axis=1))
    units, model = model_of(table.only(~aside), k, bounds)
    if model.explained < _POOR and (extreme := most_extreme(table.values) & ~aside).any():
        aside |= extreme
        units, model = model_of(table.only(~aside), k, bounds)
    for _ in range(_HEARINGS):
        verdict = contradicted(table, units, model, far, implausible)
        cleared |= bad.any(axis=1) & ~verdict.any(axis=1)
        bad = verdict & ~cleared[:, None]
        if (bad.any(axis=1) == aside).all():
            break
        aside = np.asarray(bad.any(axis=1))
        units, model = model_of(table.only(~aside), k, bounds)
    return table.without(bad, "as far from what the other rows say"), units, model


def _can_judge(arms: Floats, k: int | None) -> bool:
    """With hardly more rows than unknowns, a fit can't contradict any."""
    return len(np.unique(arms, axis=0)) >= 2 * least_points(arms.shape[1], k or 1)
