"""Theorem 1: CAB-LP's whole regret is of order n^((k+1)/(k+2)), up to a logarithm and Phase 1.

The theorem has two parts here. Its finite form is its bound with our constants. We hold runs to
that under the theorem's own schedule, which fits a budget only without noise, on g = sin. Its rate
is measured under the calibrated schedule, which has the theorem's exponents and a pilot's
constants, on a quadratic and on the plateau of `_harness/rates`. Each part of the regret is also
set beside its law. `config.yaml` explains each study.
"""

from dataclasses import replace

from cablp.algorithms.schedules.calibrated import CALIBRATED
from cablp.audit.spec import Cell, Experiment, Opening, Runs, Statement, Study
from cablp.experiments._harness.rates.studies import (
    NOISY_IF_SHORT,
    OVER_HEIGHTS,
    OVER_HORIZONS,
    WORST_CAPTION,
    check_both_phases,
    control_study,
    few_arms,
    whole_run_study,
)
from cablp.theory.bounds.regret import (
    finite_bound,
    phase1_factor,
    phase1_growth,
    phase2_factor,
    phase2_rate,
)
from cablp.theory.bounds.run_parameters import theorem_accuracy
from cablp.theory.notation import show


def _check_split(cell: Cell) -> None:
    if cell["share"] > CALIBRATED.largest_share:
        raise ValueError(f"share must be at most {CALIBRATED.largest_share}")
    check_both_phases(cell)


_CONSTANTS = ("c2", "radius", "arms")
_HORIZONS = whole_run_study("trials.calibrated_run", **OVER_HORIZONS)

EXPERIMENT = Experiment(
    title="The regret of the whole algorithm",
    about=(
        "CAB-LP from end to end. The theorem's own schedule is run in the corner where it fits: "
        "no noise, k = 1 and d = 2. With noise it fits no budget that can be simulated, so the "
        "rate is measured under the calibrated schedule, on the worst plateau for each n."
    ),
    statement=Statement(
        place="Theorem 1",
        tag="restated",
        text=(
            f"With {show(theorem_accuracy)}, regret is O({show(phase1_factor)} · "
            f"{show(phase1_growth)} + {show(phase2_factor)} {show(phase2_rate)}), with high "
            "probability over Phase 1 and in expectation over Phase 2. The second term's rate is "
            "in the prose, and its factor is ours. With our constants, the finite form is "
            f"{show(finite_bound)}."
        ),
        hypotheses=(
            "g is C² with derivatives bounded by C₂, and α > 0.",
            "Phase 1 has Proposition 1's m_X, m_Φ and N, and Lemma 3's ε and λ, and n₁ < n.",
        ),
        aliases=("theorem1",),
        rests_on=("averaging", "grid_bandit", "mismatch", "conditioning"),
        dropped=("m_Φ < m_X d",),
    ),
    opening=Opening(
        claim=(
            "Over n rounds, CAB-LP's regret grows at most at the rate below, plus a term for Phase "
            "1 that is smaller if k ≥ 3. We test that rate, and also the finite form under it, "
            "which adds up the lemmas' bounds with our constants: R₁ for Phase 1's n₁ rounds, R₂ "
            "for n₂ rounds on a grid of K arms that lie 1/M apart, and R₃ for a subspace of "
            "accuracy f. The finite form can be run only without noise, at d = 2 and k = 1."
        ),
        formulas=(phase2_rate, finite_bound),
        runs=(
            Runs(
                "worst",
                "worst_k*",
                "CAB-LP is run from end to end on the worst plateau for each n. It has the "
                "calibrated schedule, whose Phase 1 is short at every k. Under noise, the "
                "theorem's own schedule needs more rounds than can be simulated.",
            ),
            Runs(
                "own_schedule",
                "own_schedule schedule_runs parameters lambda_fits",
                "CAB-LP is run with the theorem's own schedule, in the one corner where that "
                "fits: no noise, d = 2, k = 1 and g = sin.",
            ),
            Runs(
                "horizons",
                "rate_k*",
                "CAB-LP is run from end to end with the calibrated schedule.",
            ),
        ),
        figure=(
            "Each part of the regret lies on its law's solid line. The theorem's finite form is "
            "dashed, above them."
        ),
    ),
    studies={
        "own_schedule": Study(
            memory_mb=lambda cell: 900, unverified=("ledger_error", "c2", "alpha", "step", "level")
        ),
        "worst": whole_run_study("trials.worst", **OVER_HEIGHTS, **NOISY_IF_SHORT),
        "horizons": _HORIZONS,
        "planted": replace(control_study("trials.planted", _HORIZONS), any_noise=True),
        "by_budget": whole_run_study(
            "trials.beside_law", keep=few_arms, unverified=_CONSTANTS, **NOISY_IF_SHORT
        ),
        "by_share": whole_run_study(
            "trials.beside_law",
            paired=("share",),
            check=_check_split,
            unverified=_CONSTANTS,
            **NOISY_IF_SHORT,
        ),
        "first_term": Study(deterministic=True, one_at_a_time=("d", "k", "sigma", "alpha", "n")),
        "stated": Study(deterministic=True),
    },
    figures={
        "parts": (
            "CAB-LP's regret under the calibrated schedule: R₁ from Phase 1, R₂ from the bandit, "
            "R₃ from the subspace's error, and their sum. Points are medians of runs, with "
            "confidence intervals, and solid lines are the laws, with nothing fitted. Dashed, "
            "Theorem 1's finite form for the sum, at the n₁ that was played. (a) Against the "
            "budget. (b) Against the share of the budget that Phase 1 gets: a longer one costs "
            "more R₁ and saves R₃."
        ),
        "worst": f"The whole algorithm, under the calibrated schedule. {WORST_CAPTION}",
    },
)
