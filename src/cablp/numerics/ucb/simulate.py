"""Simulate UCB on arms with Gaussian rewards."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from cablp.numerics.arrays import Counts, Floats
from cablp.numerics.ucb.index import INDICES, MAX_HORIZON, check_magnitude, default_width
from cablp.validation import choice, generator, real_array, real_number, whole_number

# A few hours of play, round by round.
MAX_UCB1_HORIZON = 10**11


@dataclass(frozen=True, eq=False)
class UcbRun:
    """The state after the last round.

    Attributes:
        pulls: how often each arm was pulled; sums to the horizon.
        sample_means: each arm's average reward; NaN if it was never pulled.
        miss_probability: a bound on the chance that `pulls` differs from what playing every round
            on the same noise would give. It is 0 for "ucb1", which does play every round.
    """

    pulls: Counts
    sample_means: Floats
    miss_probability: float


def simulate_ucb(
    means: ArrayLike,
    sigma: float,
    horizon: float,
    *,
    index: str = "ucb1",
    seed: int | np.random.Generator = 0,
    width: float | None = None,
) -> UcbRun:
    """Play `horizon` rounds on arms whose rewards are N(means[i], sigma²).

    Each arm is pulled once, in order. After that a round pulls the arm with the largest
    sample mean + width · √(log t / pulls), and the lowest such arm in a tie.

    Args:
        means: the arms' mean rewards.
        sigma: the standard deviation of the noise; may be 0.
        horizon: the number of rounds, at most 10¹¹ for "ucb1" and 10¹⁵ for the others.
        index: "ucb1" takes the round's number for t, and costs O(log arms) a round. The noise of
            round t is `sigma` times the generator's t-th standard normal. "fixed-horizon" takes
            the horizon for t, and finds the final counts without playing the rounds. So does
            "moss", whose t is the larger of 1 and horizon / (arms · pulls).
        seed: a whole number, or a generator to draw from.
        width: σ√8 unless given, or 2σ for "moss"; 0 plays greedily.
    """
    means = real_array("means", means, ndim=1)
    check_magnitude("means", max(means.min(), means.max(), key=abs))
    sigma = check_magnitude("sigma", real_number("sigma", sigma, minimum=0))
    rounds = whole_number("horizon", horizon, maximum=MAX_HORIZON)
    if choice("index", index, INDICES) == "ucb1" and rounds > MAX_UCB1_HORIZON:
        raise ValueError(
            f'horizon must be at most {MAX_UCB1_HORIZON:,} for index="ucb1", which plays every '
            f'round, not {rounds:,}. Use index="fixed-horizon", which reaches {MAX_HORIZON:,}.'
        )
    if width is None:
        width = default_width(sigma, index)
    else:
        width = check_magnitude("width", real_number("width", width, minimum=0))
    rng = generator(seed)

    # Only differences matter, and a large offset would round away the small ones.
    reached = means[:rounds]
    centred = reached - reached.max()
    # The engines are imported here so that `cablp.numerics.ucb.index` can be used without Numba.
    if index == "ucb1":
        from cablp.numerics.ucb.rounds import play_rounds

        counts, noise = play_rounds(centred, sigma, rounds, width, rng)
        miss_probability = 0.0
    else:
        from cablp.numerics.ucb.levels import skip_rounds

        counts, noise, miss_probability = skip_rounds(
            centred, sigma, rounds, width, index == "moss", rng
        )

    unreached = (0, len(means) - len(reached))
    sample_means = np.pad(reached + sigma * noise / counts, unreached, constant_values=np.nan)
    return UcbRun(np.pad(counts, unreached), sample_means, miss_probability)
