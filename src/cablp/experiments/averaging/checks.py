"""Proposition 1's N against what Phase 1 achieves with it, and against the N that it needs."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from cablp.audit.axes import sizes
from cablp.audit.evidence import Evidence, without_faults
from cablp.audit.findings import Check, Finding, Number, Ruling
from cablp.audit.frames import per_row
from cablp.experiments._harness.laws.checks import law_check
from cablp.experiments._harness.phase1.checks import (
    as_if_stated,
    promise_checks,
    ran_as_stated,
    stated_runs,
)
from cablp.theory.bounds.averaging import phase1_bound
from cablp.theory.bounds.phase1_parameters import (
    ProofConstants,
    discriminant,
    least_repeats,
    stated_centres,
    stated_directions,
)
from cablp.theory.bounds.rip import rip_probability
from cablp.theory.bounds.stand_ins import in_run
from cablp.theory.bounds.subspace import ill_conditioned_probability, subspace_bound
from cablp.theory.notation import show


def judge(evidence: Evidence) -> Iterator[Finding]:
    """That the stated N is enough, what it costs, the runs behind that, and the N needed."""
    stated = stated_runs(evidence, "stated")
    sound = without_faults(stated)
    about = f"The least N gives {show(subspace_bound)}, as often as promised"
    yield from promise_checks(
        evidence, stated, "enough", about, measured="error", trivial="trivial_error"
    )
    yield _regret_of_phase1(evidence, sound[np.isfinite(sound.c2)])
    yield from ran_as_stated(evidence, stated)
    yield _stated_sizes(evidence, sound[np.isfinite(sound.c2)])
    yield from _shortcut_against_real_plays(evidence)
    yield from _repeats_needed(evidence)


def needed_runs(evidence: Evidence) -> pd.DataFrame:
    """The trials of `needed`, with Proposition 1's least N for the same error as `stated`."""
    runs = evidence.trials("needed")
    runs = as_if_stated(runs, runs.target)
    return runs.assign(stated=per_row(least_repeats, runs))


def _regret_of_phase1(evidence: Evidence, runs: pd.DataFrame) -> Check:
    """R₁ is within its bound in every run."""
    bound = per_row(phase1_bound, runs, phase1_rounds=runs.rounds)
    about = f"{show(phase1_bound)}, which is true of any plays"
    ruling = evidence.rules.always_below(runs.r1, bound)
    return Check("phase1_regret", about, ruling, scope="inside", role="step", built_in=True)


def _stated_sizes(evidence: Evidence, runs: pd.DataFrame) -> Check:
    """The formulas for N, m_X and m_Φ solve the conditions that they come from."""
    errors = per_row(_error_of_the_formulas, runs[runs.sigma > 0])
    ruling = evidence.rules.identity(errors, evidence.threshold("round_off"))
    about = "D = 0 at the least N, and the stated m_X and m_Φ bring each risk down to p"
    return Check("sizes_follow", about, ruling, scope="inside", role="step")


def _error_of_the_formulas(s: ProofConstants, accuracy: float, n_centres: int) -> float:
    """How far D is from 0 at the least N, or a risk above p at the stated sizes, relatively."""
    at_least_n, without_noise = (
        discriminant(s, accuracy, n_centres, repeats)
        for repeats in (least_repeats(s, accuracy, n_centres), np.inf)
    )
    centres = stated_centres(s)
    with in_run({"n_centres": centres}):
        risk = max(
            ill_conditioned_probability(s.rho, centres, s.alpha, s.k, s.c2),
            1 - rip_probability(s.delta, 4 * s.k, s.d, centres, stated_directions(s, centres)),
        )
    return max(abs(at_least_n / without_noise), risk / s.failure - 1)


def _shortcut_against_real_plays(evidence: Evidence) -> Iterator[Check]:
    """One Gaussian draw for the mean of N plays, on which the other runs rest, is as good."""
    rules, plays = evidence.rules, evidence.trials("plays")
    sound, faulty = without_faults(plays), plays[plays.fault == "no_averaging"]

    def same_variance(rows: pd.DataFrame) -> Ruling:
        ratio = rules.ratio(rows.real_variance, rows.shortcut_variance, paired=True)
        return rules.compare(ratio, "equal to", 1, len(rows), evidence.threshold("ratio_tolerance"))

    about = "The mean of N real plays has the variance of the one draw that stands for it"
    yield Check("shortcut_variance", about, same_variance(sound), scope="inside", role="step")
    about = "N real plays cost the R₁ that the one draw is charged"
    ruling = rules.identity(sound.real_r1 / sound.shortcut_r1 - 1, evidence.threshold("round_off"))
    yield Check("shortcut_regret", about, ruling, scope="inside", role="step")
    if len(faulty):
        about, ruling = "One real play in place of N", same_variance(faulty)
        yield Check("single_play", about, ruling, scope="outside", role="step", control=True)


def _repeats_needed(evidence: Evidence) -> Iterator[Finding]:
    """The N that is really needed is as the law predicts, and below the formula's."""
    rules, runs = evidence.rules, needed_runs(evidence)
    found = runs.dropna(subset=["needed", "law_needed"])
    about = "The N that reaches a target error agrees with the law"
    check = law_check(evidence, "law", about, found, "needed")
    yield replace(check, failed_solves=len(runs) - len(found))
    yield Check(
        "needed",
        "With the library's ε and λ, the N needed is below the formula's",
        rules.always_below(found.needed, found.stated),
        scope="outside",
        sizes=sizes(found, "d", "k", "centres", "accuracy"),
    )
    about = "The formula's N is typically that many times the N that reaches the same error"
    yield Number("own_slack", about, rules.slack(found.needed, found.stated))
    slack = rules.mean(np.log10(found.stated / found.needed))
    yield Number("log10_slack", "log₁₀ of the formula's N over the N needed", slack)
