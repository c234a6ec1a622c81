"""Theorem 8 [ours]: a Phase 2 that zooms has regret of order √(n log n) on nonsingular peaks.

The search covers the subspace with cubes, drops those that can't hold the best arm, and
splits the rest. All cubes of one size are a *level*. The claim is an explicit bound on its regret,
which doesn't depend on the number of lower peaks.

It is run in the true subspace on rewards with one peak or several, alone and beside rivals, and
after the certified algorithm's Phase 1. `config.yaml` explains the players and each study.
"""

from cablp.audit.spec import Cell, Experiment, Opening, Runs, Statement, Study
from cablp.experiments._harness.certified import check_probes
from cablp.theory.bounds.zoom import whole_zoom_rate, zoom_bound, zoom_rate
from cablp.theory.bounds.zoom_parameters import zoom_confidence
from cablp.theory.notation import show

# HCT's tree is stepped in Python, and UCB-1 plays every round.
_LONGEST = {"hct": 10**6, "ucb1": 10**8}


def _check_directions(cell: Cell) -> None:
    if cell["k"] > 4:
        raise ValueError("k must be at most 4")


def _check_whole(cell: Cell) -> None:
    _check_directions(cell)
    check_probes(cell)


def _can_be_played(cell: Cell) -> bool:
    return bool(cell["n"] <= _LONGEST.get(cell["player"], cell["n"]))


EXPERIMENT = Experiment(
    title="A Phase 2 that zooms",
    about="The zooming Phase 2 in the true subspace: level by level, and beside a fixed grid.",
    statement=Statement(
        place="Theorem 8",
        tag="ours",
        text=(
            f"If no level splits more than K_c cubes, {show(zoom_bound)}, with "
            f"{show(zoom_confidence)}. If every maximum of g is a nonsingular peak, then "
            f"{show(zoom_rate)} in the true subspace. After the certified algorithm's Phase 1, "
            f"the whole regret is {show(whole_zoom_rate)}."
        ),
        hypotheses=(
            "|g| ≤ B, |∇g| ≤ L and ‖∇²g‖ ≤ L₂. The algorithm is told L′₂ = L₂ + L / (1+ν).",
            "For the rates, g falls at least quadratically from a finite set of maxima.",
            "For the whole regret, α > 0 and k < d.",
            "The noise is Gaussian with a known deviation σ > 0.",
        ),
        rests_on=("run_bound", "price"),
    ),
    opening=Opening(
        claim=(
            "A search that keeps halving its grid where the best arm may still be has regret of "
            "the order below over n₂ rounds, for every k, if the best arm is a proper peak. In the "
            "explicit bound, K_c is the most cubes that it splits at once, b_max is how much g "
            "can vary in one of the first cubes, and ℓ is a logarithm of n₂."
        ),
        formulas=(zoom_bound, zoom_rate),
        runs=(
            Runs("learnt", "whole", "The search plays in the subspace that Phase 1 has learnt."),
            Runs("levels", "*", "The zooming search plays in the true subspace."),
        ),
        figure="A level line means regret of order √n₂.",
    ),
    studies={
        "levels": Study(paired=("n",), keys=("level",), check=_check_directions),
        "learnt": Study(paired=("n",), check=_check_whole),
        "race": Study(paired=("n", "player"), check=_check_directions, keep=_can_be_played),
    },
    figures={
        "race": (
            "Mean regret over √n₂ in the true subspace, with bootstrap confidence bands. Legends "
            "give fitted exponents of the regret."
        )
    },
)
