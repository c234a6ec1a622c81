"""Total regret against Theorem 1's finite form and its rate, and each part against its law.

The finite form adds up Proposition 1, Lemma 4 and Proposition 2. Unlike the theorem's O(·), it has
constants, so its checks can fail. The rate is measured under a schedule that isn't the theorem's,
so it is at best `consistent`.
"""

import math
from collections.abc import Iterator

import numpy as np
import pandas as pd

from cablp.audit.axes import GROWS, SHRINKS, Shape, axis_findings, sizes
from cablp.audit.evidence import Evidence
from cablp.audit.findings import RATE, Check, Finding, Number, Quantity, Scope
from cablp.audit.frames import per_row
from cablp.audit.rules import Rules
from cablp.experiments._harness.laws.checks import law_check
from cablp.experiments._harness.phase1.checks import lambda_check, with_constants, with_window
from cablp.experiments._harness.rates.checks import (
    as_control_of,
    each_k,
    exponent_within_rate,
    fitted_exponent,
    schedule_imposes,
    with_sums,
    worst_findings,
)
from cablp.theory.bounds.phase1_parameters import (
    least_repeats,
    stated_centres,
    stated_directions,
    stated_lambda,
)
from cablp.theory.bounds.regret import finite_bound, phase1_factor, phase1_growth, phase2_rate
from cablp.theory.bounds.run_parameters import grid_resolution, theorem_accuracy
from cablp.theory.bounds.stand_ins import EDITED

_FINITE = "the bound without noise"


def judge(evidence: Evidence) -> Iterator[Finding]:
    """The finite form under the theorem's own schedule, the rate, the first term, and the laws."""
    rules, planned = evidence.rules, with_constants(evidence.trials("own_schedule"))
    yield from _own_schedule_checks(rules, _with_bound(planned[planned.played]))
    yield from _schedule_checks(rules, planned)
    plateaus = with_sums(evidence.trials("worst"))
    yield from worst_findings(rules, plateaus, "total", phase2_rate, scope="outside")
    yield from _rate_on_a_fixed_reward(evidence)
    yield from _first_term_axes(evidence)
    yield from _least_budgets(evidence.trials("stated"))
    yield from _agreement_with_the_laws(evidence)


def runs_beside_law(evidence: Evidence, study: str) -> pd.DataFrame:
    """The study's runs with their `total` regret, its forecast and its `bound`."""
    rows = evidence.trials(study).rename(columns={"R1": "r1", "R2": "r2", "R3": "r3"})
    rows = rows.rename(columns={f"law_R{part}": f"law_r{part}" for part in "123"})
    return _with_bound(rows).assign(law_total=rows.law_r1 + rows.law_r2 + rows.law_r3)


def _with_bound(rows: pd.DataFrame) -> pd.DataFrame:
    rows = with_sums(rows).assign(rounds=rows.n - rows.phase1_rounds)
    accuracy = per_row(theorem_accuracy, rows, log_n_over_n=np.log(rows.n) / rows.n)
    bound = per_row(
        finite_bound, rows, resolution=per_row(grid_resolution, rows), accuracy=accuracy
    )
    return rows.assign(bound=bound, trivial=2 * rows.c2 * rows.n)


def _own_schedule_checks(rules: Rules, own: pd.DataFrame) -> Iterator[Check]:
    """Regret is within the finite form, and the referee's score agrees with a log of the plays."""
    claim = "Without noise, under the theorem's own schedule, regret is within the finite form"
    for name, about, fault in (
        ("own_schedule", claim, "none"),
        ("random_subspace", "The same with a random subspace", "random_subspace"),
    ):
        if len(rows := own[own.fault == fault]):
            yield Check(
                name,
                about,
                rules.usually_below(rows.total, rows.bound, rows.promised.min(), rows.trivial),
                scope="inside",
                control=fault != "none",
                failed_solves=int(rows.failed.sum()),
                part=_FINITE,
                sizes=sizes(rows, "d", "k", "sigma", "centres", "directions", "n"),
                headline=True,
            )
    about = "R₁, R₂, R₃ and the rounds agree with a log of the plays"
    ruling = rules.identity(own.ledger_error, tolerance=1e-3)
    yield Check("ledger", about, ruling, scope="inside", role="step")


def _schedule_checks(rules: Rules, runs: pd.DataFrame) -> Iterator[Check]:
    """Whether the theorem's own schedule could be run, and is the one that the formulas give."""
    accuracy = per_row(theorem_accuracy, runs, log_n_over_n=np.log(runs.n) / runs.n)
    can_run = runs.played & with_window(runs).in_window
    yield Check(
        "schedule_runs",
        "The theorem's own schedule has a step in its window, and fits the budget and the memory",
        rules.always(can_run),
        scope="inside",
        role="step" if can_run.any() else "statement",
        part=_FINITE,
        about_running="the window for ε is empty, or Phase 1 is beyond the budget or the memory",
    )
    ruling = rules.always(
        np.isclose(runs.accuracy, accuracy)
        & (runs.centres == per_row(stated_centres, runs))
        & (runs.directions == per_row(stated_directions, runs))
        & (runs.repeats > per_row(least_repeats, runs))
        & np.isclose(runs.level, per_row(stated_lambda, runs), atol=0)
    )
    about = "Those runs have the stated f, m_X, m_Φ, N and λ"
    yield Check("parameters", about, ruling, scope="inside", role="step")
    yield lambda_check(rules, runs)


def _rate_on_a_fixed_reward(evidence: Evidence) -> Iterator[Finding]:
    """The exponent of R₂ + R₃ at each k. A Phase 1 that never repeats a play must break it."""
    rules, runs, planted = evidence.rules, evidence.trials("horizons"), evidence.trials("planted")
    for k, rows in each_k(with_sums(runs)):
        yield Check(
            f"rate_k{k}",
            f"k = {k}: the exponent of R₂ + R₃ in n is at most the stated one",
            exponent_within_rate(rules, rows, "r2_plus_r3", phase2_rate),
            scope="outside",
            part=RATE,
            failed_solves=int(rows.failed.sum()),
            built_in=schedule_imposes(rows, "r2_plus_r3"),
        )
        exponent = fitted_exponent(rules, rows, "r2", phase2_rate)
        yield Number(f"exponent_r2_k{k}", f"k = {k}: exponent in n of R₂", exponent)
    ruling = exponent_within_rate(rules, with_sums(planted), "r2_plus_r3", phase2_rate)
    yield Check(
        "no_averaging",
        f"{sizes(planted, 'k')}: the same when Phase 1 never repeats a play",
        as_control_of(runs, planted, ruling),
        scope="outside",
        control=True,
        failed_solves=int(planted.failed.sum()),
    )


def _first_term_axes(evidence: Evidence) -> Iterator[Finding]:
    """The first term grows as fast as Proposition 1's n₁, and a table of their exponents.

    n₁ is computed, and R₁ is in proportion to it, so no constant mends a term that grows slower.
    """
    rows = evidence.trials("first_term")
    growth = (rows.n / np.log(rows.n)) ** per_row(phase1_growth, rows)
    rows["term"] = per_row(phase1_factor, rows) * growth
    axes = {"d": GROWS, "k": GROWS, "sigma": GROWS, "alpha": SHRINKS, "n": GROWS}
    shape = Shape("n₁ and the first term", rows, "rounds", "term", axes, exact=True)
    # These n₁ are those of our own sizes, which say nothing of a term that goes with entered ones.
    resized = any(f is theorem_accuracy or f.file == least_repeats.file for f in EDITED.get())
    for found in axis_findings(evidence, shape):
        if isinstance(found, Check):
            about = "The first term grows as fast as Phase 1's n₁, in d, k, σ, 1/α and n"
            scope: Scope = "unknown" if resized else "inside"
            yield Check("first_term", about, found.ruling, scope, role="step")
        else:
            yield found


def _least_budgets(frame: pd.DataFrame) -> Iterator[Number]:
    """The budget at which the theorem's own Phase 1, with α = 1/d, first takes fewer rounds."""
    for k, rows in each_k(frame.sort_values("d")):
        if k >= 3 and math.isfinite(digits := float(rows.budget_digits.iloc[0])):
            about = f"k = {k}: log₁₀ of the least budget that the theorem's Phase 1 fits into"
            yield Number(f"budget_digits_k{k}", about, Quantity(digits, exact=True))


def _agreement_with_the_laws(evidence: Evidence) -> Iterator[Check]:
    """R₁, R₂ and the whole regret are as predicted."""
    runs = runs_beside_law(evidence, "by_budget")
    for part, name in (("r1", "R₁"), ("r2", "R₂"), ("total", "The whole regret")):
        about = f"{name} agrees with the law for each reward, over k and n"
        yield law_check(evidence, f"law_{part}", about, runs, part, by="reward", limits=part)
    about = "The whole regret agrees with the law, over Phase 1's shares of the budget"
    runs = runs_beside_law(evidence, "by_share")
    yield law_check(evidence, "law_shares", about, runs, "total", limits="total")
