"""UCB-1 on Gaussian arms, round by round."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from cablp.numerics.arrays import Counts, Floats
from cablp.numerics.jit import kernel
from cablp.numerics.normals import normal_rows
from cablp.numerics.ucb.tournament import advance, new_tree, rivals_ceiling

# Python regains control between chunks, which is when it can act on Ctrl-C.
_CHUNK = 2**14


def play_rounds(
    means: Floats,
    sigma: float,
    horizon: int,
    width: float,
    rng: np.random.Generator,
    gaps: Floats,
    checkpoints: Sequence[int],
) -> tuple[Counts, Floats, Floats]:
    """Return each arm's pulls, the sum of its standard noise, and `pulls @ gaps` at checkpoints.

    Round t takes the t-th normal.
    """
    tree = new_tree(len(means))
    pulls, noise_sums = np.zeros(len(means), np.int64), np.zeros(len(means))
    arm, regrets = 0, []
    for start, stop in pairwise([0, *checkpoints, horizon]):
        for played in range(start, stop, _CHUNK):
            noise = normal_rows(1, min(_CHUNK, stop - played), rng)[0]
            arm = _play(tree, pulls, noise_sums, means, sigma, width, noise, played, arm)
        regrets.append(pulls @ gaps)
    return pulls, noise_sums, np.array(regrets[:-1])


@kernel
def _play(
    tree: Floats,
    pulls: Counts,
    noise_sums: Floats,
    means: Floats,
    sigma: float,
    width: float,
    noise: Floats,
    played: int,
    arm: int,
) -> int:
    """Play one round for each entry of `noise`, starting with `arm`; return the arm after those.

    Noise moves an index further than one pull lowers it, so pulls come in streaks. The tree is left
    alone while the leader is sure to lead: the clock √(log t) is concave and no line is steeper
    than `width`, so no rival gains more than `creep` a round.
    """
    step, clock, ceiling, creep = 0, 0.0, math.inf, 0.0
    while step < len(noise):
        count, total, true_mean = pulls[arm], noise_sums[arm], means[arm]
        began = step
        while True:
            count, total = count + 1, total + noise[step]
            step += 1
            mean = true_mean + sigma * total / count
            floor = mean + width * clock / math.sqrt(count)
            if step == len(noise) or floor <= ceiling + creep * (step - began):
                break
        pulls[arm], noise_sums[arm] = count, total
        next_round = played + step + 1
        log_t = math.log(next_round)
        arm = advance(tree, pulls, arm, mean, width, log_t)
        if next_round > len(pulls):
            clock = math.sqrt(log_t)
            ceiling = rivals_ceiling(tree, len(pulls), arm, width, clock)
            creep = width / (2 * next_round * clock)
    return arm
