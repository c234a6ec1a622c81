"""The cells that a fit to the other rows contradicts, such as those with a slipped decimal point.

A mask of cells has a column for each input, and a last one for the values.
"""

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import chdtri

from cablp.fitting.far_cells import far_cells, gaps, most_bad
from cablp.fitting.groups import near_groups
from cablp.fitting.selection import Model
from cablp.fitting.table import Table
from cablp.fitting.units import Units, mean_and_deviation
from cablp.numerics.arrays import Counts, Floats, Mask
from cablp.numerics.polynomials import Terms
from cablp.numerics.ridge_fit import RidgeFit

# A miss of so many of the residual's deviations is ordinary.
_ORDINARY = 4
# A miss is gross if it is so many times the next, and so wide a gap has less than this chance.
_NARROW, _LEVEL = 2.5, 0.01
_WIDE = 4
# It must also be harmful. That, and wild, count in the values' deviations.
_HARMFUL, _WILD = 0.1, 1.5
# A few rows can't bend the fit to so many, so none is gross within so many median misses.
_LARGE, _NORMAL = 2000, 8
# A fit may miss a true value by so many at the table's edge.
_AT_THE_EDGE = 0.5
# An input is rare if it lies so many deviations out, as a switch does that is on in 4% of rows.
_RARE = 5
_SLIPS = (1e-3, 0.01, 0.1, 10, 100, 1e3)
_NEIGHBOURS, _STAND_INS, _JITTER = 2, 50, 1e-12
# A neighbour echoes a miss if it is missed to the same side, by this share of it and beyond noise.
_ECHO, _ECHO_DEVIATIONS = 0.03, 3
# Among this share of the highest or lowest values, the slope may grow by this factor.
_EXTREME, _SOARING = 0.02, 10


def suspects(table: Table) -> tuple[Mask, Mask]:
    """Which cells lie suspiciously far from their columns, and which implausibly far."""
    far, implausible = np.stack([far_cells(column) for column in table.cells.T], axis=-1)
    if far[:, :-1].any():
        far[:, :-1] &= _far_among_groups(table, np.asarray(far.any(axis=1)))
    far[_rare_rows(table.arms), -1] = False
    return far, implausible & far


def _far_among_groups(table: Table, far_rows: Mask) -> Mask:
    """Which inputs are far if near copies count once. A setting tried again is no accident."""
    groups = near_groups(Units(table, None).varying(table.arms), np.random.default_rng(0))
    if len(np.unique(groups[~far_rows])) == 1:  # They are so far that all others look alike.
        return np.ones(table.arms.shape, dtype=bool)
    points, firsts = np.unique(table.arms, axis=0, return_index=True)
    _, leaders, sizes = np.unique(groups[firsts], return_index=True, return_counts=True)
    far = np.column_stack([far_cells(column)[0] for column in points[leaders].T])
    return np.asarray((far & (sizes == 1)[:, None])[groups])


def contradicted(table: Table, units: Units, model: Model, far: Mask, implausible: Mask) -> Mask:
    """Which cells of the table are wrong, by a `model` of some of its rows.

    `far` and `implausible` are the table's `suspects`.
    """
    bad, sizes = np.zeros_like(far), np.abs(model.fit.residual)
    all_fit = len(far) > _LARGE and sizes.max() < _NORMAL * np.median(sizes)
    # An optimiser's log has lone places, which the other rows can't judge.
    if not far.any() and (all_fit or model.fit.mixing is not None):
        return bad
    fit = _trimmed(model.fit, model.misses)
    x, y = units.white(table.arms), units.standard(table.values)
    misses, ordinary = y - fit.predict(x), max(_ORDINARY * fit.variance**0.5, _HARMFUL)
    far_rows = far[:, :-1].any(axis=1)
    for row in np.flatnonzero(far_rows):
        # A far input that is true shows in the value, which no usual input would give.
        usual = stand_ins(table.arms[~far_rows])
        mended = fit.predict(units.white(np.where(far[row, :-1], usual, table.arms[row])))
        one_off = implausible[row, :-1] & ((table.arms == table.arms[row]).sum(axis=0) == 1)
        leeway = max(ordinary, _AT_THE_EDGE * one_off.any())
        if mended.min() - leeway <= y[row] <= mended.max() + leeway:
            bad[row, :-1] = (far if abs(misses[row]) > ordinary else implausible)[row, :-1]
    for column, cells in enumerate(table.arms.T):  # A setting that is true once is always true.
        bad[:, column] &= ~np.isin(cells, cells[far[:, column] & ~bad[:, column]])
    # Where the other rows show nothing, the few that stand out may be all there is to find.
    if model.explained:
        rest = np.flatnonzero(~far_rows & ~_rare_rows(table.arms))
        x, y, values = x[rest], y[rest], table.values[rest]
        for gross in _gross(_discounted(fit, x, y), ordinary):
            fitted = units.mean + units.spread * fit.predict(x[gross])
            tolerance = ordinary * float(units.spread)
            # One row of a peak may look like a slip by chance, but hardly several.
            if len(gross) > 1 and _have_slipped(values[gross], fitted, tolerance):
                bad[rest[gross], -1] = True
            elif have_a_place(gross, table.arms[rest], x):
                break
            else:
                bad[rest[_lone(gross, fit, x, y)], -1] = True
    return bad


def stand_ins(arms: Floats) -> Floats:
    """Rows that run through each input's usual levels, from the lowest to the highest."""
    return np.asarray(np.quantile(arms, np.linspace(0, 1, _STAND_INS), axis=0))


def _rare_rows(arms: Floats) -> Mask:
    """Which rows have an input so unusual that it could account for any value."""
    middle, deviations = mean_and_deviation(arms)
    return np.asarray((np.abs(arms - middle) > _RARE * deviations).any(axis=1))


def _trimmed(whole: RidgeFit, held_out_misses: Floats) -> RidgeFit:
    """The fit without the few rows that it misses by far, which may have pulled it their way."""
    fit, kept = whole, np.ones(len(whole.y), dtype=bool)
    bulk_size = max(len(kept) - most_bad(len(kept)), len(kept) * 3 // 4)
    sizes = np.maximum(np.abs(whole.residual[: len(kept)]), np.abs(held_out_misses))
    # The first time all of the worst rows go, since a fit that is pulled misses every row.
    for deviations in (0, _ORDINARY, _ORDINARY):
        bulk, before = np.sort(sizes)[:bulk_size], kept
        kept = sizes <= max(deviations * np.square(bulk).mean() ** 0.5, bulk[-1], _HARMFUL / 2)
        if (kept != before).any():
            fit = RidgeFit(whole.x[kept], whole.y[kept], fit.basis, fit.degree).improved()
        sizes = np.abs(whole.y - fit.predict(whole.x))
    return fit


def _discounted(fit: RidgeFit, x: Floats, y: Floats) -> Floats:
    """The sizes of the fit's misses. Where it has few rows to go by, they shrink by up to _WILD."""
    # On a box that holds all rows, the polynomial carries on past those that were fitted.
    terms = Terms.around(x @ fit.basis.T, fit.degree)
    known, asked = terms.at(fit.x @ fit.basis.T), terms.at(x @ fit.basis.T)
    solved = np.linalg.solve(known @ known.T + _JITTER * len(x) * np.eye(len(known)), asked)
    sizes = np.minimum(np.abs(y - fit.predict(x)), np.abs(y - known @ fit.y @ solved))
    leverages = (asked * solved).sum(axis=0).clip(min=0)
    return np.asarray(np.maximum(sizes - _WILD, sizes / np.sqrt(1 + leverages)))


def _gross(sizes: Floats, ordinary: float) -> list[Counts]:
    """For each sure gap among the `sizes`, the harmful rows beyond it. The most come first."""
    most = most_bad(len(sizes))
    narrow, wide = (dict(gaps(sizes, ratio, most)) for ratio in (_NARROW, _WIDE))
    sure = {size for size in narrow if narrow[size] < _LEVEL}
    # Other errors thicken the tail, so it is no measure of a wild miss, or of one above a sure gap.
    sure |= {size for size in narrow if size > max(_WILD, _WIDE * ordinary)}
    sure |= {size for size in wide if size > min(sure, default=np.inf)}
    beyond = (np.flatnonzero(sizes >= max(size, _HARMFUL)) for size in sorted(sure))
    return [rows for rows in beyond if rows.size]


def _have_slipped(values: Floats, fitted: Floats, tolerance: float) -> bool:
    """Whether moving its decimal point would make each value the fitted one, and not just 0."""
    misses = np.abs(values[:, None] * _SLIPS - fitted[:, None]).min(axis=1)
    return bool((misses < np.minimum(tolerance, np.abs(fitted) / 2)).all())


def have_a_place(rows: Counts, arms: Floats, x: Floats) -> bool:
    """Whether the rows share a slice of an input or a side of the table, as accidents don't."""
    count, d = len(rows), arms.shape[1]
    slices = ((arms >= arms[rows].min(axis=0)) & (arms <= arms[rows].max(axis=0))).mean(axis=0)
    in_a_slice = d * count * slices.min() ** (count - 1) < 2 * _LEVEL
    on_a_side = count * np.square(x[rows].mean(axis=0)).sum() > chdtri(x.shape[1], _LEVEL / 10)
    return bool(count > 1 and (in_a_slice or on_a_side))


def _lone(rows: Counts, fit: RidgeFit, x: Floats, y: Floats) -> Counts:
    """Those of the missed rows that their neighbours along the fit's directions contradict."""
    along, misses = x @ fit.basis.T, y - fit.predict(x)
    # A distance counts by how much it usually changes the value.
    stretched = along @ np.linalg.qr(fit.slopes.T).R.T / len(fit.x) ** 0.5
    sizes, distances = np.abs(misses[rows]), cdist(stretched[rows], stretched)
    distances[np.arange(len(rows)), rows] = np.inf
    near = np.argsort(distances)[:, :_NEIGHBOURS]
    # A peak lifts the rows around it too.
    echoes = (misses[near] / misses[rows, None]).max(axis=1)
    if np.mean(echoes > np.maximum(_ECHO, _ECHO_DEVIATIONS * fit.variance**0.5 / sizes)) > 0.5:
        return rows[:0]
    # The fault may be the fit's, if the neighbours are far off or have much the same value.
    slopes = fit.terms.derivatives(fit.coefficients) @ fit.terms.at(along[near[:, 0]])
    steepness = np.square(slopes).sum(axis=0) / np.square(fit.slopes).sum(axis=0).mean()
    leeway = np.sqrt(steepness.clip(min=1)) * distances.min(axis=1)
    # Past the highest or lowest fitted value, the function may soar, as an exponential does.
    signs, fitted = np.sign(misses[rows, None]), y - misses
    beyond = (signs * fit.y > signs * fitted[rows, None]).mean(axis=1) < _EXTREME
    leeway[beyond] *= _SOARING
    jumps = (y[rows, None] - y[near]) / misses[rows, None] > 0.5
    return np.asarray(rows[(sizes > leeway) & (jumps | np.isin(near, rows)).all(axis=1)])
