"""Evaluations made before the run, and the start and directions that they suggest."""

import math
import warnings
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from cablp.fitting import fit
from cablp.fitting.labels import column_names, paired_bounds, paired_rows
from cablp.numerics.arrays import Floats
from cablp.numerics.bases import orthonormal
from cablp.optimizer.domain import Ball, Box
from cablp.optimizer.limits import told_values
from cablp.problem import Problem
from cablp.result import History
from cablp.validation import real_array

# A fit takes at most this many operations a step. A larger table gives it an even sample.
_MOST_WORK = 2e10
# A fit that explains less of the variance than this doesn't move the start.
_TRUSTED = 0.5


class Lead(NamedTuple):
    """What the known evaluations tell the algorithm, in its own units.

    Attributes:
        start: The most promising arm, or None if no known point lies in the domain.
        best: The arm with the highest value, or None likewise.
        axes: The directions that the fit is sure of, as orthonormal rows. There may be none.
    """

    start: Floats | None
    best: Floats | None
    axes: Floats


def checked_known(known: Any, d: int, *, may_fail: bool) -> History:
    """The pair `known` as arrays of their own."""
    if isinstance(known, str | bytes) or not hasattr(known, "__len__") or len(known) != 2:
        raise TypeError("known must be a pair (arms, values), such as a run's history")
    arms, values, doubts = paired_rows(*known)
    for doubt in doubts:
        warnings.warn(f"The known {doubt}", RuntimeWarning, stacklevel=2)
    arms = real_array("the known arms", arms, ndim=2).copy()
    if arms.shape[1] != d:
        raise ValueError(f"the known arms must have d = {d} columns, not {arms.shape[1]}")
    values = np.ma.ravel(values)
    if len(values) != len(arms):
        raise ValueError(f"known has {len(arms):,} arms, but {len(values):,} values")
    return History(arms, np.array(told_values(values, len(arms), may_fail, "a known value")))


def bounds_for(known: Any, bounds: Any) -> Any:
    """`bounds` in the order of the known table's columns, if both name the inputs."""
    is_pair = isinstance(known, tuple | list) and len(known) == 2
    return paired_bounds(bounds, column_names(known[0])) if is_pair else bounds


def lead_from(rewards: History, domain: Ball | Box, problem: Problem) -> Lead:
    """The lead from known points, whose values are rewards: the higher, the better."""
    succeeded = np.isfinite(rewards.values)
    points, scores = rewards.arms[succeeded], rewards.values[succeeded]
    arms, axes, explained = domain.unclipped_arms(points), np.empty((0, problem.d)), 0.0
    most = max(1, int(_MOST_WORK / (problem.least_k * problem.d) ** 2))
    rows = np.argsort(-scores)[:: max(1, math.ceil(len(scores) / most))]
    # A table that is too small or too even for a fit still has a best row.
    with warnings.catch_warnings(action="ignore"), suppress(ValueError):
        found = fit(arms[rows], scores[rows]) if len(rows) > problem.d else None
        if found is not None and (explained := found.explained):
            axes = orthonormal(found.subspace[: problem.k])
            # The highest value alone may be luck, and the fit alone may miss a narrow peak.
            scores = scores if problem.sigma == 0 else (scores + found.predict(arms)) / 2
    if not (inside := domain.holds(points)).any():
        return Lead(None, None, axes)
    start = problem.nearest_arms(arms[inside][scores[inside].argmax()])
    if explained > _TRUSTED and not problem.in_cube:
        start = start @ axes.T @ axes  # Its other part would only use up the ball's radius.
    best = points[inside][rewards.values[succeeded][inside].argmax()]
    return Lead(start, domain.arm(best), axes)
