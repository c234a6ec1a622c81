"""Many cells of one column that are wrong alike: a 0 that means "missing", or another unit.

Such a *block* may as well be true, as a dose of 0 or a second regime is, so a fit to the other rows
judges it.
"""

import numpy as np
from scipy.spatial import KDTree
from scipy.special import bdtrc

from cablp.fitting.bad_cells import have_a_place, stand_ins
from cablp.fitting.selection import Model
from cablp.fitting.table import Table
from cablp.fitting.units import Units
from cablp.numerics.arrays import Counts, Floats, Mask

# A block has so many cells at least, and this share of its column at most.
_FEWEST, _LARGEST_SHARE = 3, 1 / 3
# A gap must be wider than so many levels beside it span, and this share of all levels more.
_LEVELS, _SHARE_OF_LEVELS = 20, 0.02
# One mean square is clearly larger than another if it is so many times that.
_CLEARLY = 3
# This share of a block's values must be such as usual inputs give, within so many deviations.
_NEARLY_ALL, _ORDINARY = 0.9, 4
# Values in another unit follow the fit with this share of the other rows' correlation.
_CLOSELY = 0.9
# A code hides levels whose effects vary by at least this share of what the usual levels' do.
_VARIED = 0.1
# So many of a block's rows are judged at most. They lie together by a test at this level.
_SAMPLED, _LEVEL = 200, 0.001


def suspect_blocks(table: Table, units: Units, model: Model) -> Mask:
    """The cells of each column's block, if it has one. `model` is the whole table's."""
    misses = units.standard(table.values) - model.fit.predict(units.white(table.arms))
    return np.column_stack([_block(column, np.square(misses)) for column in table.cells.T])


def _block(column: Floats, squared_misses: Floats) -> Mask:
    """The cells beyond a wide gap, or those of a frequent 0 or −1 whose rows are fitted badly."""
    levels, counts = np.unique(column / 2, return_counts=True)
    beside, blocks = _LEVELS + int(_SHARE_OF_LEVELS * len(levels)), []
    for sign in (1, -1):
        rising = sign * levels[::sign]
        wide = np.diff(rising)[beside:] > (rising[beside:] - rising[:-beside])[:-1]
        blocks += [sign * column / 2 > last for last in rising[beside:-1][wide]]
    for cells in (column == 0, column == -1):
        often = len(levels) > _LEVELS and cells.sum() >= _FEWEST * np.quantile(counts, 0.9)
        if often and squared_misses[cells].mean() > 2 * squared_misses[~cells].mean():
            blocks.append(cells)
    sized = (cells for cells in blocks if _FEWEST <= cells.sum() <= _LARGEST_SHARE * len(cells))
    return max(sized, key=np.count_nonzero, default=np.zeros(len(column), dtype=bool))


def contradicted_blocks(table: Table, units: Units, model: Model, blocks: Mask) -> Mask:
    """Those of the `blocks` that are wrong, by a `model` of the rows that are in none."""
    wrong = np.zeros(blocks.shape[1], dtype=bool)
    alone, usual = blocks.sum(axis=1) == 1, stand_ins(table.arms[~blocks.any(axis=1)])
    for column, block in enumerate(blocks.T):
        rows = np.flatnonzero(block & alone)[:_SAMPLED]
        if not model.explained or len(rows) < _FEWEST:
            continue
        if column < table.arms.shape[1]:
            wrong[column] = _inputs_are_wrong(table, rows, column, usual[:, column], units, model)
        else:
            wrong[column] = _values_are_wrong(table, rows, block, units, model)
    return blocks & wrong


def _inputs_are_wrong(
    table: Table, rows: Counts, column: int, usual: Floats, units: Units, model: Model
) -> bool:
    """Whether the values show that the input was in its usual range, and varied there."""
    arms, y, noise = table.arms[rows], units.standard(table.values[rows]), 1 - model.explained

    def misses(cells: Floats) -> Floats:
        mended = arms.copy()
        mended[:, column] = cells
        return np.asarray(y - model.fit.predict(units.white(mended)))

    cells, tried = arms[:, column], np.array([misses(level) for level in usual])
    leeway = _ORDINARY * noise**0.5
    in_range = np.mean((tried.min(axis=0) <= leeway) & (tried.max(axis=0) >= -leeway))
    # A true cell acts as it is, or as one usual level does, if its effect levels off.
    if_true = np.square([*tried, misses(cells)]).mean(axis=1).min()
    if in_range < _NEARLY_ALL or if_true < _CLEARLY * noise:
        return False
    if _recur(cells):
        return bool(if_true > _VARIED * tried.var(axis=0).mean())
    converted = usual.mean() + usual.std() * (cells - cells.mean()) / cells.std()
    return bool(_CLEARLY * (np.square(misses(converted)).mean() - noise) < if_true - noise)


def _values_are_wrong(table: Table, rows: Counts, block: Mask, units: Units, model: Model) -> bool:
    """Whether values that the fit misses lie anywhere, and recur or follow it in another unit."""
    x, y = units.white(table.arms), units.standard(table.values[rows])
    fitted = model.fit.predict(x[rows])
    if np.square(y - fitted).mean() < _CLEARLY * (1 - model.explained):
        return False
    if not _recur(y) and np.corrcoef(y, fitted)[0, 1] < _CLOSELY * model.explained**0.5:
        return False
    together = (_lie_together(rows, block, points) for points in (x, x @ model.fit.basis.T))
    arms_and_radii = np.column_stack([table.arms, np.square(x).sum(axis=1)])
    return not (have_a_place(rows, arms_and_radii, x) or _lie_flat(x[rows]) or any(together))


def _recur(cells: Floats) -> bool:
    return 2 * len(np.unique(cells)) <= len(cells)


def _lie_flat(x: Floats) -> bool:
    """Whether white points are half as thick, in some direction, as random ones would be."""
    count, d = x.shape
    thinnest = np.linalg.svd(x - x.mean(axis=0), compute_uv=False)[-1]
    return bool(count > 3 * d and 2 * thinnest < count**0.5 - d**0.5)


def _lie_together(rows: Counts, block: Mask, points: Floats) -> bool:
    """Whether the nearest neighbours of these rows are in the block more often than by chance."""
    first, second = np.transpose(KDTree(points).query(points[rows], 2)[1])
    # Neighbours often come in pairs, which count once.
    pairs = int(block[np.where(first == rows, second, first)].sum()) // 2
    return bool(bdtrc(pairs - 1, len(rows) // 2, block.mean()) < _LEVEL)
