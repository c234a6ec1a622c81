"""Frees a climb that is stuck on a face of the cube, because its probes overshoot the peak."""

import math

import numpy as np

from cablp.algorithms.refined.climb import Climb
from cablp.algorithms.refined.constants import ROUND_OFF
from cablp.algorithms.refined.duels import duel
from cablp.algorithms.refined.ledger import Ledger
from cablp.algorithms.refined.spread import BATCH
from cablp.requests import PlayEach, Plays


def step_inside(ledger: Ledger, climb: Climb) -> Plays[Climb]:
    """The climb to continue: a new one, if a short step off the faces that it presses on gains.

    The steps shorten until they no longer lose. It looks after 4, 9, 16, … of the climb's batches.
    """
    problem, sigma, look = ledger.problem, ledger.noise.sigma, math.isqrt(climb.batches)
    if not (problem.in_cube and sigma and look > 1 and look**2 == climb.batches):
        return climb
    on_face, depth = problem.nearest_arms(climb.centre), climb.length / math.sqrt(problem.d)
    # The inputs in which most probes are clipped.
    inward = np.sign(on_face - climb.centre) * (abs(on_face - climb.centre) > depth / 2)
    repeats, count = max(look - 4, 1), 2  # Two steps show that a face is harmless.
    margin = 3 * sigma / math.sqrt(repeats)
    while inward.any() and depth > ROUND_OFF:
        depths = np.append(0, depth / 3.0 ** np.arange(count))
        arms = on_face + depths[:, None] * inward * ledger.rng.uniform(
            0.2, 1, (count + 1, problem.d)
        )
        values = yield PlayEach(arms, repeats)
        gains = np.fmax(values - values[0], -math.inf)
        if gains[row := gains.argmax()] > margin:
            wins = yield from duel(ledger, arms[row], on_face, 2 * BATCH * repeats)
            return Climb(ledger, arms[row], depths[row] * math.sqrt(problem.d)) if wins else climb
        if math.isnan(values[0]) or gains[-2:].min() > -margin:
            break
        depth, count = depths[-1] / 3, 2 * BATCH
    return climb
