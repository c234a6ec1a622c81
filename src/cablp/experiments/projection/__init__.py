"""Lemma 1: a round in a subspace with error E loses at most a constant times E.

The true subspace is tilted by a chosen E, and the best arm left in it is computed. The rewards are
random concave quadratics (peaking inside the ball or outside), logistic curves, and the worst case,
a linear g. Nothing is played or estimated.

The *loss* is R₃ / n₂ = r(x*) − r(x**), where x** is the best arm in the tilted subspace. In configs
and trial files, `error` is E and `radius` is 1 + ν.

The same runs test our *sharp law*, by which the loss is of order E². It is no part of the verdict.
"""

from cablp.audit.spec import Cell, Experiment, Opening, Runs, Statement, Study, WorstCase
from cablp.experiments._harness.losses import (
    WORST_LOSSES,
    check_room,
    linear_loss,
    with_error,
)
from cablp.theory.bounds.projection import angle_bound, projection_bound
from cablp.theory.notation import show


def _check_tilts(cell: Cell) -> None:
    check_room(cell)
    if not cell["least_error"] <= cell["most_error"] <= 1.41:
        raise ValueError("most_error must be from least_error to 1.41, nearly a right angle")


# These columns describe the reward, and measure nothing.
_CONSTANTS = ("trivial_loss", "reach", "lipschitz", "c2", "radius")

EXPERIMENT = Experiment(
    title="The cost of a wrong subspace",
    about=(
        "The true subspace is tilted by a set error E, at random and in the worst direction, and "
        "the best arm left in it is computed. Nothing is estimated, so there is no noise."
    ),
    statement=Statement(
        place="Lemma 1",
        tag="restated",
        text=f"{show(projection_bound)}, where E = ‖ÂᵀÂ − AᵀA‖_F.",
        hypotheses=("A and Â have orthonormal rows.", "g's first derivatives are bounded by C₂."),
        aliases=("lemma1",),
        worst_cases=(
            WorstCase(
                bound=projection_bound,
                varying=WORST_LOSSES | {"error": (1e-9, 45.0)},
                allowed=lambda values: with_error(values, values["error"]),
                closed_form=linear_loss,
                witness="witness.loss",
            ),
        ),
    ),
    opening=Opening(
        claim=(
            "If the subspace that is searched has the error E = ‖ÂᵀÂ − AᵀA‖_F, then its best arm "
            "is worse than the best of all by at most a constant times E. That loss a round is R₃ "
            "/ n₂. C₂ bounds the reward's derivatives, and 1+ν is the radius of the ball. "
            "The second formula is our sharp law, which is not in the paper and doesn't enter the "
            "verdict. In it, s is the sine of the largest angle to the true subspace, and L bounds "
            "the reward's slope, so the loss is really of order E²."
        ),
        formulas=(projection_bound, angle_bound),
        runs=(
            Runs(
                "tilted",
                "bound_worst* bound_random*",
                "The true subspace is tilted by a set E, with the worst tilt and a random one, "
                "and the best arm left in it is computed. Nothing is played, so there is no "
                "noise.",
            ),
            Runs(
                "linear",
                "bound_linear closed_form",
                "The true subspace of a linear reward, which is the worst case, is tilted by a "
                "set E.",
            ),
        ),
        figure="Panel (a) sets the loss against the bound, which is dashed.",
    ),
    studies={
        "tilted": Study(keys=("tilt", "error"), unverified=_CONSTANTS, check=_check_tilts),
        "linear": Study(
            keys=("error",),
            unverified=_CONSTANTS,
            check=_check_tilts,
            one_at_a_time=("d", "k", "margin"),
        ),
    },
    figures={
        "loss": (
            "The loss per round, R₃/n₂, against the subspace error E. The worst tilt puts the "
            "whole error on the axis of the best arm; the random tilt splits it among random "
            "axes. (a) Rewards whose maximum is on the boundary, with Lemma 1's bound, our "
            "quadratic one, and the trivial one, r(x*) − r(0). Lines are medians over instances, "
            "with confidence bands. (b) Rewards with an interior maximum, one point for each tilt. "
            "Right of the vertical line, the tilted subspace still holds an arm as good as x*. No "
            "bandit is run."
        )
    },
)
