"""Judging runs with the stated constants: which met Lemma 3's hypotheses, and what held in them."""

from collections.abc import Iterator, Mapping
from dataclasses import MISSING, fields, replace
from typing import Any

import numpy as np
import pandas as pd

from cablp.algorithms.schedules.theorem import ROUND_OFF
from cablp.audit.axes import sizes
from cablp.audit.evidence import Evidence, without_faults
from cablp.audit.findings import Check, Ruling
from cablp.audit.frames import per_row
from cablp.audit.rules import Rules
from cablp.theory.bounds.dantzig import uncovered_noise_probability
from cablp.theory.bounds.phase1_parameters import (
    ProofConstants,
    discriminant,
    largest_delta,
    largest_lambda,
    least_gamma,
    least_repeats,
    stated_centres,
    stated_lambda,
    step_window,
)
from cablp.theory.bounds.run_parameters import longest_step
from cablp.theory.bounds.stand_ins import EDITED, only_ours
from cablp.theory.bounds.subspace import (
    ill_conditioned_probability,
    largest_subspace_error,
    subspace_bound,
)
from cablp.theory.notation import show

_MACHINE_EPSILON = float(np.finfo(float).eps)


def constants_of(run: Mapping[str, Any]) -> ProofConstants:
    """The d, k, α, C₂, σ, δ, ρ, γ and p of one run."""
    return ProofConstants(**{each.name: run[each.name] for each in fields(ProofConstants)})


def with_constants(runs: pd.DataFrame) -> pd.DataFrame:
    """Adds `s`, each run's `ProofConstants`, and m_X and m_Φ under the formulas' names."""
    records: list[Any] = runs.to_dict("records")
    constants = pd.Series(list(map(constants_of, records)), index=runs.index, dtype=object)
    return runs.assign(s=constants, n_centres=runs.centres, n_directions=runs.directions)


def as_if_stated(runs: pd.DataFrame, error: "pd.Series[float]") -> pd.DataFrame:
    """Practical runs with the columns of stated ones, and the default δ, ρ, γ and p.

    Their `accuracy` is the f at which our Lemma 3 promises this `error`.
    """
    free = {f.name: f.default for f in fields(ProofConstants) if f.default is not MISSING}
    return with_constants(runs.assign(error=error, accuracy=error / (2 + error), **free))


def within_limits(runs: pd.DataFrame) -> "pd.Series[bool]":
    """Whether each run's δ and γ are within Lemma 2's limits. A study need not have γ."""
    return (runs.delta < largest_delta()) & (runs.get("gamma", np.inf) > least_gamma())


def stated_runs(evidence: Evidence, study: str) -> pd.DataFrame:
    """A study's runs with the stated constants, and the columns that `with_hypotheses` adds."""
    return with_hypotheses(evidence.trials(study))


def with_window(runs: pd.DataFrame) -> pd.DataFrame:
    """Adds the window (4.11), from `least_step` to `most_step`, or NaN if it is empty.

    `in_window` says that ε is in it, and keeps the plays in the ball.
    """
    low, high = np.array([window or (np.nan, np.nan) for window in per_row(step_window, runs)]).T
    longest = per_row(longest_step, runs, margin=runs.radius - 1) * (1 + ROUND_OFF)
    in_window = (low <= runs.step) & (runs.step <= np.minimum(high, longest))
    return runs.assign(least_step=low, most_step=high, in_window=in_window)


def with_hypotheses(runs: pd.DataFrame) -> pd.DataFrame:
    """Adds what Lemma 3 asks of each run, and what it promises in return.

    Columns, beside those of `with_window`:
        resolved: The window stays open if float64's round-off counts as noise. No N averages
            round-off away.
        inside: The design is certified, ε is in the window, and the run is resolved. An entered N
            claims to be enough, so it is judged even where the window is empty.
        promised: The lemma's probability. A certified design leaves two risks: that λ is below
            the least valid one, and that σ_k(X) is too small.
        bound: The lemma's bound on E.
        trivial_error: The largest E there is. A bound above it says nothing.
    """
    runs = with_window(with_constants(runs))
    only_round_off = runs.s.map(lambda constants: replace(constants, sigma=_MACHINE_EPSILON))
    with only_ours():
        resolved = per_row(discriminant, runs, s=only_round_off, repeats=1) > 0
    risk = per_row(uncovered_noise_probability, runs) + per_row(ill_conditioned_probability, runs)
    return runs.assign(
        resolved=resolved,
        inside=(runs.certified_delta < runs.delta)
        & within_limits(runs)
        & (runs.in_window | _has_entered_repeats())
        & resolved,
        promised=1 - risk,
        bound=per_row(subspace_bound, runs),
        trivial_error=per_row(largest_subspace_error, runs),
    )


def _has_entered_repeats() -> bool:
    return least_repeats in EDITED.get()


def promise_ruling(
    evidence: Evidence, runs: pd.DataFrame, *, measured: str, trivial: str
) -> Ruling:
    """Whether the column `measured` is within `bound` on as many instances as `promised` says.

    An instance is run at several f, so it counts once, by the run nearest to its bound. Instances
    that are promised less than the rule `least_promise` are left out; without others, the ruling
    is vacuous. So it is where `bound` isn't below the column `trivial`.
    """
    says_something = runs.bound < runs[trivial]
    share_of_bound = (runs[measured] / runs.bound).where(says_something, -1).fillna(np.inf)
    worst = runs.loc[share_of_bound.groupby(runs.instance).idxmax()]
    promising = worst[worst.promised >= evidence.threshold("least_promise")]
    rows, promised = (promising, promising.promised.mean()) if len(promising) else (worst, 0)
    return evidence.rules.usually_below(rows[measured], rows.bound, promised, trivial=rows[trivial])


def promise_checks(
    evidence: Evidence,
    runs: pd.DataFrame,
    name: str,
    about: str,
    *,
    measured: str,
    trivial: str,
    headline: bool = False,
) -> Iterator[Check]:
    """`promise_ruling` on the runs inside the hypotheses, on any outside, and as a control.

    The control repeats the first check's runs, with each arm played once.
    """

    def check(name: str, about: str, rows: pd.DataFrame, **standing: Any) -> Check:
        return Check(
            name,
            about,
            promise_ruling(evidence, rows, measured=measured, trivial=trivial),
            failed_solves=int(rows.failed.sum()),
            **standing,
        )

    sound, faulty = without_faults(runs), runs[runs.fault == "no_averaging"]
    if len(inside := sound[sound.inside]):
        judged = inside[inside.promised >= evidence.threshold("least_promise")]
        sizes_run = stated_sizes(judged if len(judged) else inside)
        yield check(name, about, inside, scope="inside", sizes=sizes_run, headline=headline)
    if len(outside := sound[~sound.inside]):
        yield check(
            f"{name}_outside", f"{about}, on runs that miss a hypothesis", outside, scope="outside"
        )
    # `inside` is read from the planned N, so the fault doesn't change it.
    if len(faulty := faulty[faulty.inside] if len(inside) else faulty):
        about = "Each arm is played once, not N times"
        yield check("no_averaging", about, faulty, scope="outside", control=True)


def stated_sizes(runs: pd.DataFrame) -> str:
    """The ranges of d, k, m_X, m_Φ and N that were run, as text for the card."""
    return sizes(runs, "d", "k", "centres", "directions", "repeats")


def selector_check(evidence: Evidence, rows: pd.DataFrame) -> Check:
    """The check that the estimate solves (4.10), for runs in which the true X is feasible.

    A minimiser other than 0 lies on the constraint, and its nuclear norm is at most X's.
    """
    off = np.maximum((rows.constraint_share - 1).abs(), rows.nuclear_share - 1)
    ruling = evidence.rules.identity(off, evidence.threshold("constraint_tolerance"))
    about = "The estimate lies on (4.10)'s constraint, with no more nuclear norm than X"
    return Check("solves_selector", about, ruling, scope="inside", role="step")


def _parameter_checks(evidence: Evidence, runs: pd.DataFrame) -> Iterator[Check]:
    rules, least = evidence.rules, per_row(least_repeats, runs)
    centres = np.minimum(per_row(stated_centres, runs), runs.most_centres)
    ruling = rules.always(
        (least < runs.repeats)
        & (runs.repeats <= least * (1 + 2 * ROUND_OFF) + 1)
        & np.isclose(runs.level, per_row(stated_lambda, runs), rtol=ROUND_OFF, atol=0)
        & (runs.centres >= centres)
    )
    about = "The runs have the first whole N above the least, the stated λ, and m_X up to its cap"
    yield Check("parameters", about, ruling, scope="inside", role="step")

    about, empty = "The window (4.11) holds a step ε that stays in the ball", ~runs.in_window
    meaning = "the window (4.11) for ε is empty at this N, so they are outside the lemma"
    yield Check(
        "window_open",
        about,
        rules.always(runs.in_window),
        scope="inside",
        role="statement" if len(runs) and empty.all() and not _has_entered_repeats() else "step",
        about_running="" if _has_entered_repeats() else meaning,
    )
    yield lambda_check(rules, runs)


def lambda_check(rules: Rules, runs: pd.DataFrame) -> Check:
    """The check that N, ε and λ fit together, for runs from `with_constants`."""
    about = f"The λ of each run has {show(largest_lambda)}, as the proof needs"
    ruling = rules.always(runs.level <= per_row(largest_lambda, runs) * (1 + ROUND_OFF))
    return Check("lambda_fits", about, ruling, scope="inside", role="step")


def ran_as_stated(evidence: Evidence, runs: pd.DataFrame) -> Iterator[Check]:
    """Checks that Phase 1 had the stated parameters and plays. A loose bound would hold anyway."""
    rules, sound = evidence.rules, without_faults(runs)
    yield from _parameter_checks(evidence, sound[np.isfinite(sound.c2)])
    # In the other runs, these would measure only round-off.
    rows = sound[sound.resolved]

    stated_rounds = rows.repeats * rows.centres * (rows.directions + 1)
    ruling = rules.identity(rows.rounds / stated_rounds - 1, tolerance=1e-9)
    about = "Phase 1 is charged N m_X (m_Φ + 1) rounds"
    yield Check("rounds", about, ruling, scope="inside", role="step")

    stated_noise = rows.sigma / np.sqrt(rows.repeats)
    ratios = (rows.noise_deviation / stated_noise)[stated_noise > 100 * _MACHINE_EPSILON]
    by_instance = ratios.groupby(rows.instance).mean()
    ruling = rules.compare(
        rules.mean(by_instance), "equal to", 1, len(by_instance), tolerance=rules.exponent_tolerance
    )
    about = "The mean of an arm's N plays has noise σ / √N"
    yield Check("mean_noise", about, ruling, scope="inside", role="step")
