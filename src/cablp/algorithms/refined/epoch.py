"""One epoch of Phase 1: choose axes, centres and step lengths, and measure the gradients."""

import math

import numpy as np
from numpy.typing import NDArray

from cablp.algorithms.refined.centres import (
    REACH,
    far_distances,
    flank_distances,
    flanks,
    ladder_rounds,
)
from cablp.algorithms.refined.gradients import Gradients, measure_gradients, pass_rounds
from cablp.algorithms.refined.ingredients import Ingredients
from cablp.algorithms.refined.ledger import Ledger
from cablp.algorithms.refined.span import Span
from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import ball_points, into_ball
from cablp.requests import Plays

_LADDER_SHARE = 1 / 16
_LAGGING = 0.5
_LONGEST_SHIFT = 0.2
_SHIFT_BALANCE = 0.6
_LEAK = 0.18
_LEAST_TILT = 0.1


def first_gradient(ledger: Ledger, span: Span, ingredients: Ingredients) -> Plays[Gradients]:
    """The gradient at the origin, where steps have the most room."""
    k = ledger.problem.k
    steps = _steps(ledger, span.error(k), far_distances(k), ingredients)
    return (yield from measure_gradients(ledger, span.axes(k), np.zeros((1, k)), *steps, 1))


def gradients_around(
    ledger: Ledger,
    span: Span,
    arm: Floats,
    ingredients: Ingredients,
    *,
    k: int,
    rounds: int,
    room: int,
    roam: bool,
) -> Plays[Gradients | None]:
    """Spend about `rounds` on the flanks of `arm`; or nothing, if `room` is too little for that.

    k directions are sought. With `roam`, two random centres look for missing ones away from `arm`.
    """
    wanted = _wanted_axes(span, k)
    n_axes = len(wanted)
    axes, distances = span.axes(n_axes), far_distances(n_axes)
    base = axes @ arm if ingredients.follow_leader else np.zeros(n_axes)
    others = ball_points(2 if roam and span.usable < k else 0, n_axes, REACH, ledger.rng)
    if span.usable < k and np.linalg.norm(base) > REACH:
        # Near the rim there is little room to move along a guess, so the flanks go to the origin.
        # One roaming centre stays, since its slope shows whatever would still improve the arm.
        others[:1], base = into_ball(base, REACH), np.zeros(n_axes)
    one_pass = (2 * int(wanted.sum()) + len(others)) * pass_rounds(span.d, n_axes)
    ladder = max(int(_LADDER_SHARE * min(rounds, room)), ladder_rounds(n_axes)) if span.found else 0
    if one_pass + ladder > room:
        return None
    passes = min(max(1, round((rounds - ladder) / one_pass)), (room - ladder) // one_pass)
    if ladder:
        distances = yield from flank_distances(ledger, axes, base, ladder)
    centres = np.vstack([flanks(base, distances)[np.tile(wanted, 2)], others])
    steps = _steps(ledger, span.error(k), distances, ingredients)
    return (yield from measure_gradients(ledger, axes, centres, *steps, passes))


def _wanted_axes(span: Span, k: int) -> NDArray[np.bool_]:
    """One entry for each of the next epoch's axes: whether its flanks are to be played.

    Plays go to the directions that are missing or least well known. Once all k are known
    roughly, a guess at one more is played too, which tests whether k is enough.
    """
    errors = np.pad(span.errors, (0, max(k - span.found, 0)), constant_values=1)
    wanted = (errors >= _LAGGING * errors.max()) | (span.found > k)
    probe = len(errors) < span.most and span.usable >= k
    return np.append(wanted, True) if probe else wanted


def _steps(
    ledger: Ledger, error: float, distances: Floats, ingredients: Ingredients
) -> tuple[Floats, float]:
    """The shifts along the axes, and the longest step across them.

    Shifts cost reward, so they are no longer than makes slopes about as precise along as across.
    A step h across moves Ax by about h √(error / spare dimensions). Where few dimensions are
    spare, that would bend the slopes, so it is capped.
    """
    problem = ledger.problem
    spare = max(problem.d - len(distances), 1)
    enough = _SHIFT_BALANCE * math.sqrt(len(distances) / spare)
    shifts = np.minimum(distances / 2, min(enough, _LONGEST_SHIFT))
    if not ingredients.long_steps:
        return shifts, problem.margin / problem.radius
    return shifts, _LEAK * math.sqrt(spare / max(error, _LEAST_TILT))
