"""Compares the certified algorithm's regret with Theorem 4's bounds, whole and term by term."""

import math
from collections.abc import Iterator

import numpy as np
import pandas as pd

from cablp.audit.axes import sizes
from cablp.audit.evidence import Evidence, without_faults
from cablp.audit.findings import BOUND, Check, Finding, Ruling
from cablp.audit.frames import per_row
from cablp.audit.rules import Rules
from cablp.experiments._harness.certified.bounds import (
    mean_within_bound,
    orthogonal_control,
    term,
    with_price_bound,
)
from cablp.experiments._harness.rates.checks import (
    exponent_within_rate,
    worst_findings,
    worst_rows,
)
from cablp.theory.bounds.projection import angle_bound
from cablp.theory.bounds.run_bound import (
    ESTIMATE_RANGE,
    certified_rate,
    curved_gap,
    estimate_cost,
    every_k_rate,
    expected_bound,
    run_bound,
    stray_estimate,
)
from cablp.theory.notation import show


def judge(evidence: Evidence) -> Iterator[Finding]:
    """Theorem 4's checks: the two bounds, the steps of their proof, and the rate."""
    rules, holes = evidence.rules, evidence.trials("holes")
    gentle, families, rings, long = (
        with_bound(evidence, study) for study in ("gentle", "runs", "worst", "planted")
    )
    explicit, worst = _with_explicit_bound(gentle), worst_rows(rings, "total")
    every = pd.concat([gentle, families, rings, without_faults(long)], ignore_index=True)
    smooth = every[np.isfinite(every.curvature)]

    yield within_the_explicit_bound(rules, explicit)
    yield orthogonal_control(rules, explicit)
    yield from within_the_runs_own_bound(rules, families, worst, long)
    yield from sigma_may_be_estimated(rules, with_bound(evidence, "untold"))

    yield both_bounds_have_the_same_terms(rules, explicit)
    yield phase1_within_its_term(rules, smooth)
    yield mismatch_within_its_term(rules, smooth)
    yield from best_arm_within_its_term(rules, smooth, holes)
    yield from moss_within_its_term(rules, smooth, long[long.fault == "greedy"])
    yield phases_spend_the_budget(rules, smooth)

    yield from worst_findings(rules, rings, "total", certified_rate, "unknown", reward="ring")
    yield theorem1_rate_for_every_k(rules, worst)
    yield even_play_control(rules, rings, with_bound(evidence, "even_play"))


def with_bound(evidence: Evidence, study: str) -> pd.DataFrame:
    """The study's runs, with their `total` regret and their own `bound`.

    `sine` is then the certificate, as in the bound, and `right` says whether that was right.
    """
    runs = evidence.trials(study)
    runs = runs.assign(
        total=runs.r1 + runs.r2 + runs.r3,
        rounds=(runs.n - runs.phase1_rounds).astype(float),
        right=runs.sine <= runs.certificate,
        sine=runs.certificate,
    )
    return runs.assign(bound=per_row(run_bound, runs))


def _with_explicit_bound(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs with Theorem 3's bound as `price`, and Theorem 4's first as `bound`."""
    runs = with_price_bound(runs.drop(columns="bound"))
    runs = runs.assign(price=runs.bound)
    return runs.assign(bound=per_row(expected_bound, runs))


def within_the_explicit_bound(rules: Rules, runs: pd.DataFrame) -> Check:
    """The first bound, on the gentle rewards."""
    about, ran = "Mean regret is within the explicit bound", sizes(runs, "d", "k", "n")
    ruling = mean_within_bound(rules, runs, "total")
    return Check("expected", about, ruling, "inside", part=BOUND, sizes=ran, headline=True)


def within_the_runs_own_bound(
    rules: Rules, families: pd.DataFrame, worst: pd.DataFrame, long: pd.DataFrame
) -> Iterator[Check]:
    """The second bound, on the runs whose certificate is right. A random subspace must break it."""

    def ruling(runs: pd.DataFrame) -> Ruling:
        return mean_within_bound(rules, runs[runs.right], "total")

    about, ran = "Mean regret is within each run's own bound", sizes(families, "d", "k", "n")
    yield Check("bound", about, ruling(families), scope="inside", sizes=ran)
    yield Check("bound_worst", "The same on the worst ring", ruling(worst), scope="inside")
    about = "The same at a long budget"
    yield Check("bound_long", about, ruling(without_faults(long)), scope="inside")
    about, spoilt = f"{about}, with a random subspace", long[long.fault == "random_subspace"]
    yield Check("random_subspace", about, ruling(spoilt), scope="inside", control=True)


def sigma_may_be_estimated(rules: Rules, runs: pd.DataFrame) -> Iterator[Check]:
    """The second bound with the estimate's cost, its control, and two steps behind that cost."""
    runs = runs.assign(budget=runs.n.astype(float))
    right = runs.assign(bound=runs.bound + per_row(estimate_cost, runs))[runs.right]
    about = "If σ is estimated, mean regret is within each run's own bound and the estimate's cost"
    yield Check("bound_untold", about, mean_within_bound(rules, right, "total"), scope="inside")
    yield orthogonal_control(rules, right, "orthogonal_untold")
    about = "The estimate takes at most 4 √n rounds"
    ruling = rules.always_below(runs.ledger_error, 4 * np.sqrt(runs.budget))
    yield Check("estimate_plays", about, ruling, scope="inside", role="step")
    low, high = ESTIMATE_RANGE
    about = f"But for chance {show(stray_estimate)}, it lies between {low} σ and {high} σ"
    promised = max(1 - per_row(stray_estimate, runs).max(), 0)
    ruling = rules.probability_at_least((runs.estimate / runs.sigma).between(low, high), promised)
    yield Check("estimate_range", about, ruling, scope="inside", role="step")


def both_bounds_have_the_same_terms(rules: Rules, runs: pd.DataFrame) -> Check:
    """So the steps below, which check the second bound's terms, check the first one's too."""
    about = "The explicit bound is at least Theorem 3's, plus the run's own terms for Phase 2"
    phase2 = per_row(run_bound, runs, phase1_rounds=0, sine=0)
    ruling = rules.always_below(runs.price + phase2, runs.bound, tolerance=1e-3)
    return Check("same_terms", about, ruling, scope="inside", role="step")


def phase1_within_its_term(rules: Rules, runs: pd.DataFrame) -> Check:
    """The first term, against R₁."""
    about = "R₁ is within the bound's term for Phase 1"
    ruling = rules.always_below(runs.r1, term(run_bound, runs, phase1_rounds=0))
    return Check("plays", about, ruling, scope="inside", role="step")


def mismatch_within_its_term(rules: Rules, runs: pd.DataFrame) -> Check:
    """The second term, against R₃."""
    about, right = f"If the certificate s is right, {show(angle_bound)}", runs[runs.right]
    ruling = rules.always_below(right.r3, term(run_bound, right, sine=0), tolerance=1e-3)
    return Check("mismatch", about, ruling, scope="inside", role="step")


def best_arm_within_its_term(
    rules: Rules, runs: pd.DataFrame, holes: pd.DataFrame
) -> Iterator[Check]:
    """The third term, against the grid's best arm. A grid with none on the sphere must break it."""

    def ruling(grids: pd.DataFrame) -> Ruling:
        bound = term(run_bound, grids, resolution=math.inf) / grids.rounds
        return rules.always_below(grids.gap, bound, trivial=2 * grids.largest)

    # A hole's row stands for one round of Phase 2 alone.
    holes = holes.assign(rounds=1.0, phase1_rounds=0, sine=0.0, sigma=0.0, arms=0)
    sound = pd.concat([runs, without_faults(holes)], ignore_index=True)
    about = f"In a round, the grid's best arm loses at most {show(curved_gap)}"
    yield Check("gap", about, ruling(sound), scope="inside", role="step")
    about, spoilt = "The same with no arms on the sphere", holes[holes.fault == "no_sphere"]
    yield Check("no_sphere", about, ruling(spoilt), scope="inside", role="step", control=True)


def moss_within_its_term(rules: Rules, runs: pd.DataFrame, greedy: pd.DataFrame) -> Iterator[Check]:
    """The last two terms, against the rest of R₂. A Phase 2 that never explores must break them."""

    def ruling(rows: pd.DataFrame) -> Ruling:
        against_best = rows.r2 - rows.rounds * rows.gap
        rows = rows.assign(learning=against_best, bound=term(run_bound, rows, arms=0))
        return mean_within_bound(rules, rows, "learning")

    about = "Against the best arm, MOSS loses no more on average than the bound's term for it"
    yield Check("learning", about, ruling(runs), scope="inside", role="step")
    about = "The same at a long budget, with a greedy Phase 2"
    yield Check("greedy", about, ruling(greedy), scope="inside", role="step", control=True)


def phases_spend_the_budget(rules: Rules, runs: pd.DataFrame) -> Check:
    """No round escapes both phases' terms."""
    ruling = rules.identity(runs.ledger_error, tolerance=0.5)
    return Check("rounds", "The two phases spend the budget", ruling, scope="inside", role="step")


def theorem1_rate_for_every_k(rules: Rules, worst: pd.DataFrame) -> Check:
    """The corollary, on the same runs."""
    about = f"{sizes(worst, 'k')}: less its logarithm, that exponent is at most Theorem 1's"
    ruling = exponent_within_rate(rules, worst, "total", every_k_rate)
    return Check("every_k", about, ruling, scope="unknown", part="the corollary's rate")


def even_play_control(rules: Rules, rings: pd.DataFrame, planted: pd.DataFrame) -> Check:
    """The control of both rates: even the weaker one must fail if all arms are played alike."""
    planted = planted.merge(rings[["d", "k", "n", "sigma", "height"]].drop_duplicates())
    ruling = exponent_within_rate(rules, planted, "total", every_k_rate)
    about = "The same if Phase 2 never settles on an arm"
    return Check("even_play", about, ruling, scope="unknown", control=True)
