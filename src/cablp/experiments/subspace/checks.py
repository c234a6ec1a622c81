"""Phase 1's subspace error E against Lemma 3's bound, each step of its proof, and the law."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from cablp.audit.axes import sizes
from cablp.audit.evidence import Evidence, without_faults
from cablp.audit.findings import Check, Entry, Finding, Number, Quantity, Ruling, Scope, Table
from cablp.audit.frames import median_of, per_row, table_by
from cablp.experiments._harness.laws.checks import law_check
from cablp.experiments._harness.phase1.checks import (
    as_if_stated,
    promise_checks,
    ran_as_stated,
    selector_check,
    stated_runs,
    stated_sizes,
)
from cablp.theory.bounds.dantzig import recovery_bound
from cablp.theory.bounds.phase1_parameters import largest_lambda, least_repeats, recovery_constant
from cablp.theory.bounds.stand_ins import only_ours
from cablp.theory.bounds.subspace import (
    ill_conditioned_probability,
    largest_subspace_error,
    least_singular_value,
    perturbation_bound,
    subspace_bound,
)
from cablp.theory.notation import show

_BOUND, _FLOOR = show(subspace_bound), show(least_singular_value)


def judge(evidence: Evidence) -> Iterator[Finding]:
    """The bound, the steps of its proof, the runs behind it, the law, and the slack."""
    stated, compressive = stated_runs(evidence, "stated"), stated_runs(evidence, "compressive")
    certified = _with_floor(without_faults(stated))
    inside = certified[certified.inside]
    about = f"{_BOUND}, as often as promised"
    yield from promise_checks(
        evidence, stated, "bound", about, measured="error", trivial="trivial_error", headline=True
    )
    yield from _bound_given_both_events(evidence, inside)
    yield from _bound_on_compressive_designs(evidence, compressive)
    yield from chernoff_checks(evidence)
    yield from _perturbation_checks(evidence)
    yield _chain_check(evidence, inside)
    yield from ran_as_stated(evidence, stated)
    yield from _error_was_computed_rightly(evidence, certified[certified.resolved])
    yield from _agreement_with_the_law(evidence)
    yield ledger(practical_runs(evidence, "ledger"))
    yield _table_of_runs(evidence, certified, compressive)


def practical_runs(evidence: Evidence, *studies: str) -> pd.DataFrame:
    """The runs of these studies at real sizes, with the columns that the bounds need."""
    runs = pd.concat(map(evidence.trials, studies), ignore_index=True)
    return as_if_stated(runs, runs.E)


def least_accuracy(runs: pd.DataFrame) -> "pd.Series[float]":
    """The least f for which each run's N is enough, since our least N goes as f⁻⁴."""
    return (per_row(least_repeats, runs, accuracy=1.0) / runs.repeats) ** 0.25


def _every_run_within_bound(
    evidence: Evidence, runs: pd.DataFrame, name: str, about: str, *, scope: Scope
) -> Check:
    ruling = evidence.rules.always_below(
        runs.error, runs.bound, trivial=runs.trivial_error, instances=runs.instance
    )
    return Check(name, about, ruling, scope=scope, failed_solves=int(runs.failed.sum()))


def _bound_given_both_events(evidence: Evidence, inside: pd.DataFrame) -> Iterator[Check]:
    """The proof leaves only two events to chance. Where both occurred, one miss refutes it."""
    lambda_is_valid = inside.least_level <= inside.level
    if len(runs := inside[lambda_is_valid & inside.floor_held]):
        about = f"{_BOUND} whenever λ ≥ ‖Φ*(noise + H)‖ and {_FLOOR}"
        yield _every_run_within_bound(evidence, runs, "sure_part", about, scope="inside")


def _bound_on_compressive_designs(evidence: Evidence, runs: pd.DataFrame) -> Iterator[Finding]:
    """The bound holds with as few directions as the lemma means, and is looser there."""
    about = f"{_BOUND} with m_Φ < m_X d, where δ_4k is unknown"
    check = _every_run_within_bound(evidence, runs, "compressive", about, scope="unknown")
    yield replace(check, sizes=stated_sizes(runs))
    factor = Quantity(recovery_constant(float(runs.delta.median())) ** 0.5, exact=True)
    yield Number("slack_from_our_constant", "The factor of the slack that our C₀ makes", factor)


def _with_floor(frame: pd.DataFrame) -> pd.DataFrame:
    """Adds the `floor` under σ_k(X), whether `floor_held`, and Chernoff's `floor_probability`."""
    floor = per_row(least_singular_value, frame, n_centres=frame.centres)
    return frame.assign(
        floor=floor,
        floor_held=frame.kth_singular_value >= floor,
        floor_probability=1 - per_row(ill_conditioned_probability, frame, n_centres=frame.centres),
    )


def _at_stated_centres(draws: pd.DataFrame) -> pd.DataFrame:
    """Each instance at the fewest centres run for which Chernoff's bound promises 1 − p."""
    return draws[draws.floor_probability >= 1 - draws.failure].groupby("instance").head(1)


def chernoff_checks(evidence: Evidence) -> Iterator[Check]:
    """The proof's first step: σ_k(X) reaches its floor as often as promised."""
    draws = _with_floor(evidence.trials("gradients"))
    rows = _at_stated_centres(draws)
    promised = rows.floor_probability.mean() if len(rows) else 0
    rows = rows if len(rows) else draws.groupby("instance").tail(1)
    about = f"{_FLOOR}, at the least m_X for which that is promised with probability 1 − p"
    # An infinite C₂ promises nothing, so such rows can only make the check vacuous.
    smooth = np.isfinite(draws.c2).any()
    ruling = evidence.rules.usually_below(rows.floor, rows.kth_singular_value, promised)
    yield Check("chernoff", about, ruling, scope="inside" if smooth else "outside", role="step")

    factor = evidence.threshold("alpha_overstated")
    too_high = _with_floor(rows.assign(alpha=factor * rows.alpha)).floor
    ruling = evidence.rules.usually_below(too_high, rows.kth_singular_value, promised)
    about = f"The same σ_k(X), against an α overstated {factor:g} times"
    yield Check("overstated_alpha", about, ruling, scope="outside", role="step", control=True)


def _perturbation_checks(evidence: Evidence) -> Iterator[Check]:
    """The second step: the error in X bounds E. It has no hypotheses, so practical runs count."""
    runs = practical_runs(evidence, "by_dimension")
    runs = runs[(runs.kth_singular_value > 0) & runs.matrix_error.notna()]
    bound, trivial = per_row(perturbation_bound, runs), per_row(largest_subspace_error, runs)

    def within_bound(errors: "pd.Series[float]") -> Ruling:
        tolerance = evidence.threshold("round_off")
        return evidence.rules.always_below(errors, bound, trivial, tolerance=tolerance)

    about, ruling = f"{show(perturbation_bound)}, in every run", within_bound(runs.E)
    failed = int(runs.failed.sum())
    yield Check("perturbation", about, ruling, scope="inside", role="step", failed_solves=failed)
    about, ruling = "A random subspace in place of X̂_k's", within_bound(runs.random_error)
    yield Check("random_subspace", about, ruling, scope="outside", role="step", control=True)


def _proved_error(runs: pd.DataFrame, lam: "pd.Series[float]") -> "pd.Series[float]":
    """The E that the second step makes of Lemma 2's bound at this λ, and of the floor."""
    lemma2, floor = per_row(recovery_bound, runs, lam=lam), np.maximum(runs.floor, 1e-300)
    return per_row(perturbation_bound, runs, matrix_error=lemma2, kth_singular_value=floor)


def _chain_check(evidence: Evidence, inside: pd.DataFrame) -> Check:
    """The last step, which compares formulas: it fails if the stated λ is too large."""
    ruling = evidence.rules.always_below(_proved_error(inside, inside.level), inside.bound)
    about = "Lemma 2 and the proof's two steps, at the λ that was used, give the bound"
    return Check("chain", about, ruling, scope="inside", role="step")


def _error_was_computed_rightly(evidence: Evidence, runs: pd.DataFrame) -> Iterator[Check]:
    """An upper bound can't notice an E that is too small. These checks can."""
    # Well above the least valid λ, X is feasible beyond the solver's tolerance.
    yield selector_check(evidence, runs[runs.in_window & (runs.level > 2 * runs.least_level)])
    errors = (runs.error - runs.angle_error) / (runs.error + 1e-6)
    about, ruling = "E agrees with SciPy's principal angles", evidence.rules.identity(errors, 1e-6)
    yield Check("principal_angles", about, ruling, scope="inside", role="step")


def _agreement_with_the_law(evidence: Evidence) -> Iterator[Finding]:
    """E is as predicted where noise rules and where curvature does, and at each k."""
    steps, dimensions = evidence.trials("by_step"), evidence.trials("by_dimension")
    best = steps.groupby("step_share").law_E.median().idxmin()
    steps["long"] = steps.step_share > best
    about = "E agrees with the law, at short steps and at long ones"
    yield law_check(evidence, "law_steps", about, steps, "E", by="long")
    about = "E agrees with the law at each k, over d and the rewards"
    yield law_check(evidence, "law_dimensions", about, dimensions, "E", by="k")
    about = "‖X̂_k − X‖_F agrees with the law. Unlike E, it shows a wrong scale"
    yield law_check(evidence, "law_gradients", about, dimensions, "matrix_error")
    largest = evidence.trials("largest")
    about = f"E over the law's, at {sizes(largest, 'd')}"
    yield Number("law_largest", about, evidence.rules.median(largest.E / largest.law_E))


@only_ours()
def ledger(runs: pd.DataFrame) -> Table:
    """From a run's E to Lemma 3's bound, and from its N to Proposition 1's, an inequality a line.

    Each line is the bound on E once that inequality is used too. A bound that is c times too large
    asks for c⁴ times the repeats. Geometric means over the runs keep the products exact.
    """
    runs, accuracy = _with_floor(runs), least_accuracy(runs)
    bounds = {
        "the run": runs.E,
        "E from ‖X̂_k − X‖_F": per_row(perturbation_bound, runs),
        "the floor under σ_k(X)": per_row(perturbation_bound, runs, kth_singular_value=runs.floor),
        "Lemma 2, at the least valid λ": _proved_error(runs, runs.least_level),
        "the stated λ, at its best ε": _proved_error(
            runs, per_row(largest_lambda, runs, accuracy=accuracy)
        ),
        "from λ to f, which gives 2f": 2 * accuracy,
        # The bound of the f whose N is asked for is E, and not quite 2f.
        "from 2f to 2f / (1 − f)": 2 * accuracy / (1 - runs.accuracy),
    }
    errors = [float(np.exp(np.log(bound).mean())) for bound in bounds.values()]
    repeats = float(np.exp(np.log(runs.repeats).mean()))

    def line(step: str, error: float, before: float | None) -> list[Entry]:
        factor = before and error / before
        return [step, factor, error, factor and factor**4, repeats * (error / errors[0]) ** 4]

    lines = [*map(line, bounds, errors, [None, *errors]), line("all", errors[-1], errors[0])]
    caption = (
        "The ledger of the slack, for runs with the library's ε and λ "
        f"({sizes(runs, 'd', 'k', 'centres', 'directions', 'sigma')}). Each line adds one "
        "inequality of the proof. It gives the bound on E at the N that was played, and the N at "
        "which that bound falls to the E that was measured; the last N is Proposition 1's. "
        "Entries are geometric means over runs, so the factors multiply to the whole."
    )
    return Table("ledger", caption, ("step", "factor on E", "E", "factor on N", "N"), lines)


def _table_of_runs(evidence: Evidence, certified: pd.DataFrame, compressive: pd.DataFrame) -> Table:
    return table_by(
        "runs",
        "Runs with the stated constants: medians over instances.",
        pd.concat([certified.assign(kind="certified"), compressive.assign(kind="compressive")]),
        by={"design": "kind", "k": "k", "f": "accuracy"},
        columns={
            "N": median_of("repeats"),
            "E": median_of("error"),
            "bound": median_of("bound"),
            "slack": lambda runs: evidence.rules.slack(runs.error, runs.bound),
        },
    )
