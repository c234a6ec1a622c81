"""Equation (4.9): the design nearly preserves the norm of every matrix of low rank.

The claim is a probability that the isometry constant δ_k is at most δ. Designs are drawn, with no
reward and no plays. δ_k can't be computed, so it is bracketed: from below by a search for the most
distorted matrix, and from above by ‖Φ*Φ − I‖. `config.yaml` says what each study does.
"""

from cablp.audit.spec import Cell, Experiment, Opening, Runs, Statement
from cablp.experiments._harness.phase1.studies import sized_study
from cablp.theory.bounds.phase1_parameters import (
    concentration_rate,
    covering_rate,
    promised_directions,
)
from cablp.theory.bounds.rip import rip_probability
from cablp.theory.notation import show

_MOST_PRODUCTS = 1e14


def _check_below_one(cell: Cell) -> None:
    for name in ("deviation", "failure"):
        if cell.get(name, 0) >= 1:
            raise ValueError(f"{name} must be below 1")


def _check_gram_is_affordable(cell: Cell) -> None:
    d, n_centres, rank = cell["d"], cell["n_centres"], cell["rank_factor"] * cell["k"]
    directions = promised_directions(cell["delta"], rank, d, n_centres, cell["failure"])
    if (products := directions * (d * n_centres) ** 2) > _MOST_PRODUCTS:
        raise ValueError(
            f"Φ*Φ needs {products:.1e} products and the limit is {_MOST_PRODUCTS:.0e}; "
            "lower d, k or n_centres, or raise delta"
        )


def _directions(cell: Cell) -> int:
    """The m_Φ to reserve memory for."""
    return int(cell["oversampling"] * cell["k"] * (cell["d"] + cell["n_centres"] + 1)) + 1


EXPERIMENT = Experiment(
    title="The restricted isometry property",
    about=(
        "The isometry constant of drawn designs is set beside its law, and certified at the sizes "
        "at which the bound has force."
    ),
    statement=Statement(
        place="Equation (4.9)",
        tag="restated",
        text=(
            "(1−δ) ‖W‖_F² ≤ |Φ(W)|² ≤ (1+δ) ‖W‖_F² for all W of rank at most k, with probability "
            f"at least {show(rip_probability)}, where {show(concentration_rate)} and "
            f"{show(covering_rate)}."
        ),
        hypotheses=("Φ has independent entries ±1/√m_Φ.", "0 < δ < 1."),
    ),
    opening=Opening(
        claim=(
            "The random design Φ, with m_Φ directions at each of m_X centres, keeps the squared "
            "norm of every matrix of rank k to within a factor of 1 ± δ. The chance of that is at "
            "least the first of these:"
        ),
        formulas=(rip_probability, concentration_rate, covering_rate),
        runs=(
            Runs(
                "promised",
                "probability_k probability_4k",
                "Designs are drawn with as many directions as the bound asks for, and ‖Φ*Φ − I‖ "
                "is computed, which bounds the distortion at every rank. No reward is played.",
            ),
            Runs(
                "chance",
                "probability_at_transition",
                "Far smaller designs are drawn, and searched for the matrix that they distort "
                "most.",
            ),
            Runs(
                "concentration",
                "concentration",
                "Designs are drawn, and the distortion of one fixed matrix is measured.",
            ),
        ),
        figure=(
            "The points lie just under the law's solid lines. The bound is dashed, and needs far "
            "more directions for the same δ."
        ),
    ),
    studies={
        "promised": sized_study(
            lambda cell: cell["block"], _check_below_one, _check_gram_is_affordable
        ),
        "concentration": sized_study(
            lambda cell: cell["n_directions"], _check_below_one, gram=False
        ),
        "scaling": sized_study(_directions),
        "chance": sized_study(_directions, function="trials.scaling"),
    },
    figures={
        "isometry": (
            "How far a design distorts matrices of rank k. Points are what a search for the worst "
            "matrix finds, which is at most δ_k. (a) Its median, with the law as a "
            "solid line, and nothing fitted. "
            "Dashed, the δ that (4.9) promises with probability ½. (b) The share of designs in "
            "which the search finds no distortion above δ. The law's δ_k passes δ at the solid "
            "line, and the dashed curve is the probability (4.9). Bars are confidence intervals."
        )
    },
)
