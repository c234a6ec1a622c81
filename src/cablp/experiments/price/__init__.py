"""Theorem 3 [ours]: not knowing the subspace costs the certified algorithm about √n.

The *price* is R₁ + R₃: what Phase 1's plays lose, and what its subspace loses in all later rounds.
The claim is an explicit bound on its mean, under the paper's own hypotheses. It grows as √n.

Phase 1 settles the price, so most trials run only that. The bound's constants are large, so it says
something only on gentle rewards in few dimensions. Each step of its proof is therefore checked
alone too. config.yaml describes the studies.
"""

from dataclasses import replace

from cablp.audit.spec import Cell, Experiment, Opening, Runs, Statement, Study
from cablp.experiments._harness.certified import REWARD_CONSTANTS, check_probes
from cablp.experiments._harness.phase1.studies import check_design, design_memory_mb
from cablp.theory.bounds import price
from cablp.theory.notation import show


def _check_best_steps(cell: Cell) -> None:
    check_design(cell)
    if not cell["least_repeats"] <= cell["most_repeats"] <= 1e30:
        raise ValueError("most_repeats must be from least_repeats to 1e30")
    if cell["step_ratio"] < 1.05:
        raise ValueError("step_ratio must be at least 1.05")


_PHASE1 = Study(paired=("n", "d", "sigma"), check=check_probes, unverified=REWARD_CONSTANTS)
_STEPS = Study(check=check_probes, unverified=REWARD_CONSTANTS)

EXPERIMENT = Experiment(
    title="The price of not knowing the subspace",
    about=(
        "The certified algorithm's Phase 1: on gentle rewards, where the bound says something; on "
        "quadratics, for its exponent; and on a wave that only the safety net can see. Its error "
        "is set beside that of the paper's Phase 1."
    ),
    statement=Statement(
        place="Theorem 3",
        tag="ours",
        text=(
            f"{show(price.price_exponent)} for every k, with a leading term of order "
            f"{show(price.price_order)}. With constants, at any scale j of the "
            f"safety net, {show(price.price_bound)}, where n_max is the smaller of the cap n_cap "
            f"and the bound in {show(price.longest_phase1)}. The rest is in docs/formulas.md."
        ),
        hypotheses=(
            "The paper's: |g| ≤ B, |∇g| ≤ L, ‖∇²g‖ ≤ L₂ and α > 0. The algorithm is told none.",
            "k < d, n ≥ 24 k d, and the noise is Gaussian with deviation σ.",
        ),
        rests_on=("certificate", "projection"),
    ),
    opening=Opening(
        claim=(
            "Our certified algorithm first learns the subspace. What that costs, in its plays (R₁) "
            "and in the subspace's remaining error (R₃), grows as √n up to logarithmic factors, on "
            "every reward of the paper's class. In the explicit bound, B and L bound g and its "
            "slope, and 1+ν is the ball's radius. n_max bounds the rounds of learning, n_cap is "
            "their cap, and U₀ is how many it takes before the certificate says anything. β is "
            "the stopping rule's constant, Ξ² a logarithm of n, and p_j the chance that the random "
            "centres miss a direction."
        ),
        formulas=(price.price_bound, price.price_exponent),
        runs=(
            Runs("horizons", "rate_k*", "Phase 1 is run on quadratics, at ever larger budgets."),
            Runs(
                "gentle",
                "*",
                "Phase 1 is run on g(y) = y and on g(y) = sin y, until its own rule stops it.",
            ),
        ),
        figure="The rate is measured on quadratics. Each exponent in the legend should be near ½.",
    ),
    studies={
        "gentle": _PHASE1,
        "horizons": _PHASE1,
        "unseen": _PHASE1,
        "centres": replace(_STEPS, paired=("scale",)),
        "columns": _STEPS,
        "epochs": replace(_STEPS, keys=("rounds", "scale")),
        "errors": Study(keys=("rounds",), check=check_probes),
        "best_steps": Study(
            keys=("repeats",),
            paired=("d", "sigma"),
            unverified=("alpha", "c2", "sine", "rounds"),
            check=_check_best_steps,
            memory_mb=design_memory_mb,
        ),
    },
    figures={
        "price": (
            "What Phase 1 costs, R₁ + R₃, at the budgets that were long enough for its stopping "
            "rule: means with bootstrap confidence bands. The legend gives fitted exponents."
        ),
        "error": (
            "The subspace error against the plays spent on it, on a quadratic. Solid lines are "
            "measured medians with confidence bands, and dashed lines are guarantees. "
            "CAB-LP's Phase 1 has the practical λ, and the best step for each length, found "
            "with hindsight. Lemma 3's bound has the stated constants. Note the break in the axis."
        ),
    },
)
