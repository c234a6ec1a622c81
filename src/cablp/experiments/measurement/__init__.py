"""Equation (4.6): summed differences are noisy linear measurements of the gradients.

The claim is y = Φ(X) + w + H, with a bound on the Taylor term H and a formula for the covariance of
the noise w. Phase 1's plays are run on quadratics, bumps and sums of peaks, and each term is
computed again without them. Nothing is estimated. `config.yaml` says what each study does.
"""

import math
from typing import Any

from cablp.audit.spec import Cell, Experiment, Opening, Runs, Statement, WorstCase
from cablp.experiments._harness.phase1.studies import sized_study
from cablp.theory.bounds.measurement import noise_covariance, taylor_bound
from cablp.theory.bounds.run_parameters import longest_step
from cablp.theory.notation import show


def _directions(cell: Cell) -> int:
    return int(cell["n_directions"])


def _rise(k: int, d: int, step: float, n_directions: int) -> float:
    """By how much one step can change y₁ + … + y_k."""
    return step * math.sqrt(k * d / n_directions)


def _above_round_off(values: Cell) -> Cell:
    """An instance with k < d, and a step whose remainder float64 can show."""
    k = min(values["k"], values["d"] - 1)
    shortest = 1e-4 / _rise(k, values["d"], 1, values["n_directions"])
    return {**values, "k": k, "step": max(values["step"], shortest)}


def _wave_remainder(*, c2: float, n_centres: int, **sizes: Any) -> float:
    """|H_i| for the wave of `witness.py`: C₂ m_X |e^(it) − 1 − it| / ε, where t is the rise."""
    rise, step = _rise(**sizes), float(sizes["step"])
    return c2 * n_centres * math.hypot(2 * math.sin(rise / 2) ** 2, rise - math.sin(rise)) / step


EXPERIMENT = Experiment(
    title="The measurement equation",
    about=(
        "Phase 1's plays, set against terms computed without them: Φ(X) from the gradients, H by "
        "integrating the Hessian along each step, and the noise from its own random stream."
    ),
    statement=Statement(
        place="Equation (4.6)",
        tag="restated",
        text=(
            "y = Φ(X) + w + H, where X has rank at most k, the Taylor term has "
            f"{show(taylor_bound)}, and the noise has {show(noise_covariance)}."
        ),
        hypotheses=(
            "r(x) = g(Ax), and g's derivatives up to order 2 are bounded by C₂.",
            f"{show(longest_step)}, so that the plays stay in the ball.",
            "The noise of the plays is independent, with deviation σ.",
        ),
        worst_cases=(
            WorstCase(
                bound=taylor_bound,
                varying={
                    "d": (2, 10_000),
                    "k": (1, 1000),
                    "c2": (1e-6, 1e6),
                    "step": (1e-8, 1e3),
                    "n_centres": (1, 10**6),
                    "n_directions": (1, 10**8),
                },
                allowed=_above_round_off,
                closed_form=_wave_remainder,
                witness="witness.remainder",
                part="the Taylor bound",
            ),
        ),
    ),
    opening=Opening(
        claim=(
            "Phase 1 adds up differences of rewards into measurements y. These are y = Φ(X) + w + "
            "H: a linear function of the matrix X of gradients, which has rank at most k, plus "
            "noise w, plus a Taylor remainder H. With m_X centres, m_Φ directions of step ε, and "
            "N plays of each arm:"
        ),
        formulas=(taylor_bound, noise_covariance),
        runs=(
            Runs(
                "terms",
                "identity* taylor_bound* stays_in_ball design",
                "Phase 1's plays are made at several steps, and each term is computed again "
                "without them.",
            ),
            Runs(
                "covariance",
                "noise_*",
                "One design is played again and again, and the covariance of its noise is "
                "measured.",
            ),
            Runs(
                "rank",
                "rank*",
                "X is found by finite differences in every coordinate.",
            ),
        ),
        figure=(
            "Panel (c) sets the largest Taylor remainder against its bound, which is dashed. "
            "Panels (a), (b) and (d) test the equation, the rank and the noise."
        ),
    ),
    studies={
        "terms": sized_study(
            _directions,
            gram=False,
            paired=("step_share",),
            unverified=("identity_error", "identity_error_wrong_scale", "off_sphere"),
        ),
        "rank": sized_study(lambda cell: cell["d"], gram=False, unverified=("beyond_rank",)),
        "covariance": sized_study(_directions, gram=False, keys=("lag",)),
    },
    figures={
        "terms": (
            "The terms of (4.6). (a) What is left of y after subtracting Φ(X), the noise and H, "
            "relative to y, against the step as a share of the longest allowed; the control plays "
            "directions of the wrong scale. (b) The share of X beyond its k-th singular value, "
            "with X from finite differences in every coordinate; the control adds a small term of "
            "full rank to the reward. (c) The largest Taylor term, with its bound dashed in the "
            "same colour. (d) The noise's covariance between measurements a given lag apart; the "
            "control plays the centres afresh for each measurement. Lines show medians, in (d) "
            "means, and bands their confidence intervals; (b) shows every trial."
        )
    },
)
