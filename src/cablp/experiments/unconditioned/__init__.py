"""Theorem 7 [ours]: without the paper's condition on α, the curse of dimension is back.

On Lipschitz rewards the least regret is of order n^((d+k)/(d+k+2)), however small k is. The hard
rewards are cones on the boundary of the ball, in a random subspace. No simulation proves a lower
bound, but a player that beat it would refute it. MOSS on random points of the sphere attains the
rate. `config.yaml` explains the players and each study.
"""

from dataclasses import replace

from cablp.audit.spec import Cell, Experiment, Opening, Runs, Statement, Study
from cablp.experiments._harness.rates.studies import check_both_phases, run_memory_mb
from cablp.theory.bounds.lower_bound import needle_regret
from cablp.theory.bounds.unconditioned import cone_chance, random_points_bound, unconditioned_rate
from cablp.theory.bounds.unconditioned_parameters import random_points
from cablp.theory.notation import show


def _check_dimensions(cell: Cell) -> None:
    if cell["d"] < cell["k"] + 2:
        raise ValueError("d must be at least k + 2")
    if cell.get("height", 0) >= 1:
        raise ValueError("height must be below 1")


def _check_run(cell: Cell) -> None:
    _check_dimensions(cell)
    check_both_phases(cell)


_CONES = Study(
    function="trials.cones",
    paired=("player", "n", "height"),
    check=_check_run,
    memory_mb=run_memory_mb,
)

EXPERIMENT = Experiment(
    title="The rate without conditioning",
    about=(
        "Players that aren't told the subspace, on cones that touch the boundary of the ball; and "
        "MOSS on random points, on a cone that fills it."
    ),
    statement=Statement(
        place="Theorem 7",
        tag="ours",
        text=(
            f"On Lipschitz rewards with no condition on α, the least possible worst regret is "
            f"{show(unconditioned_rate)}. On cones of height h, every method has "
            f"{show(needle_regret)}, with {show(cone_chance)}. MOSS on {show(random_points)} "
            f"random points has {show(random_points_bound)}."
        ),
        hypotheses=(
            "d ≥ k + 2, and the noise is Gaussian with deviation σ > 0.",
            "For the lower bound, A is uniformly random. For the upper, |g| ≤ B and g is "
            "L-Lipschitz.",
        ),
        rests_on=("lower_bound", "conjecture"),
    ),
    opening=Opening(
        claim=(
            "If the paper's condition α > 0 is dropped, having few directions no longer helps: the "
            "least possible regret has the rate below, whose exponent tends to 1 as the dimension "
            "d grows. The explicit lower bound is for a cone of height h that an arm meets with "
            "chance 1/K_h. Playing random points of the sphere attains the rate."
        ),
        formulas=(needle_regret, unconditioned_rate),
        runs=(
            Runs("cones", "*", "Players search for a cone on the boundary, at several heights."),
            Runs("wide", "upper", "MOSS plays random points, on a cone that fills the ball."),
        ),
        figure="No line should pass under the dashed lower bound.",
    ),
    studies={
        "cones": _CONES,
        "planted": _CONES,
        "wide": replace(_CONES, function=None, paired=("n",)),
        "geometry": Study(check=_check_dimensions),
    },
    figures={
        "cones": (
            "Mean regret on the worst of the cones that were tried at each n, with bootstrap "
            "confidence bands, above our explicit lower bound at its best height. The legend gives "
            "fitted exponents."
        )
    },
)
