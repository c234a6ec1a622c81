"""Theorem 5 [ours]: a weak or missing direction costs the certified algorithm n^(2/3), not n.

If k is too large, or one direction hardly matters, α is 0 or tiny, and Theorem 3 says nothing. But
a direction that is hard to find is also cheap to miss, so Phase 1 has a *cap* of about n^(2/3)
rounds.

The rewards are *troughs*, g(y) = −c (y₁ − 0.3)² + b y₂ with k = 2. With b = 0 the second direction
is missing, and with a small b it is weak. `config.yaml` explains each study.
"""

from cablp.audit.spec import Cell, Experiment, Opening, Runs, Statement, Study
from cablp.experiments._harness.certified import REWARD_CONSTANTS, check_probes
from cablp.theory.bounds.certified_parameters import phase1_cap
from cablp.theory.bounds.weak_direction import capped_exponent, capped_price, missed_loss
from cablp.theory.notation import show


def _check_trough(cell: Cell) -> None:
    check_probes({**cell, "k": 2})


_PHASE1 = Study(
    function="trials.phase1",
    paired=("n", "slope"),
    check=_check_trough,
    unverified=(*REWARD_CONSTANTS, "relative"),
)

EXPERIMENT = Experiment(
    title="A weak or missing direction",
    about=(
        "The certified algorithm's Phase 1, told k = 2, on rewards whose second direction is "
        "weak or missing: with its cap, and without it."
    ),
    statement=Statement(
        place="Theorem 5",
        tag="ours",
        text=(
            f"{show(capped_exponent)}, however small α is. With constants, {show(capped_price)}, "
            f"where {show(phase1_cap)} and {show(missed_loss)}."
        ),
        hypotheses=(
            "|g| ≤ B and |∇g| ≤ L. Along every direction, the first and second derivatives are at "
            "most Λ times the root mean square of the slope on the unit sphere.",
            "k < d, n ≥ 24 k d, and the noise is Gaussian with deviation σ.",
            "The cap is long enough for the safety net's scale j to run.",
        ),
        rests_on=("price",),
    ),
    opening=Opening(
        claim=(
            "If the certified algorithm is told too large a k, or one direction hardly matters, "
            "learning the subspace (R₁ + R₃) still costs only the order below, and not a share of "
            "every round. In the explicit bound, n_cap caps the rounds of learning, Δ_cap is what "
            "a missed direction loses in a round, p_j is the chance of bad luck, and B and L bound "
            "g and its slope."
        ),
        formulas=(capped_price, capped_exponent),
        runs=(
            Runs(
                "uncapped",
                "sublinear",
                "Phase 1 looks for two directions, on troughs whose second is weak or missing.",
            ),
            Runs("linear", "*", "Phase 1 looks for two directions, on a linear reward with one."),
        ),
        figure="The loss in a round falls as the budget grows, but only with the cap.",
    ),
    studies={"linear": _PHASE1, "uncapped": _PHASE1},
    figures={
        "loss": (
            "What Phase 1 costs in a round on troughs, for each slope of the second direction: "
            "means with bootstrap confidence bands, with the cap (solid) and without it (dotted)."
        )
    },
)
