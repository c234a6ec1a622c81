"""Each part of y = Φ(X) + w + H, as played, against the same part computed without the plays."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from cablp.audit.axes import sizes
from cablp.audit.evidence import Evidence, by_scope, weakest_scope, without_faults
from cablp.audit.findings import Check, Finding, Ruling
from cablp.audit.frames import per_row
from cablp.theory.bounds.measurement import noise_covariance, taylor_bound
from cablp.theory.bounds.run_parameters import longest_step
from cablp.theory.notation import show

_TAYLOR = "the Taylor bound"
_SIZES = ("d", "k", "n_centres", "n_directions")


def judge(evidence: Evidence) -> Iterator[Finding]:
    """The four parts of (4.6), and the design that it assumes."""
    terms = terms_with_bound(evidence)
    yield from _taylor_on_random_rewards(evidence, terms)
    yield from _terms_add_up(evidence, terms)
    yield from _rank_is_at_most_k(evidence)
    yield from _noise_has_its_covariance(evidence)
    yield from _design_is_as_stated(evidence, terms)


def terms_with_bound(evidence: Evidence) -> pd.DataFrame:
    """The `terms` trials, with the `bound` on their Taylor term and their `scope`."""
    rows = _with_scope(evidence.trials("terms"))
    return rows.assign(bound=per_row(taylor_bound, rows))


def with_covariances(evidence: Evidence) -> pd.DataFrame:
    """The `covariance` trials, with (4.6)'s `formula` for the mean `product` w_i w_(i+lag)."""
    rows = evidence.trials("covariance")
    return rows.assign(formula=per_row(noise_covariance, rows) * np.where(rows.lag == 0, 2, 1))


def _with_scope(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(scope=np.where(np.isfinite(rows.c2), "inside", "outside"))


def _taylor_on_random_rewards(evidence: Evidence, terms: pd.DataFrame) -> Iterator[Finding]:
    """The deciding check. A wrongly scaled Φ leaves part of Φ(X) in H, which must break it."""
    rules = evidence.rules
    for name, scope, rows in by_scope("taylor_bound", terms):
        ruling = rules.always_below(rows.taylor, rows.bound, instances=rows.instance)
        about = "|H_i| is within its bound on random rewards"
        run = sizes(rows, *_SIZES)
        yield Check(name, about, ruling, scope=scope, part=_TAYLOR, sizes=run, headline=True)
    ruling = rules.always_below(terms.taylor_wrong_scale, terms.bound, instances=terms.instance)
    about = "The same, when the plays use a wrongly scaled Φ"
    yield Check("taylor_wrong_scale", about, ruling, scope=weakest_scope(terms), control=True)


def _terms_add_up(evidence: Evidence, terms: pd.DataFrame) -> Iterator[Finding]:
    rules, tolerance = evidence.rules, evidence.threshold("identity_tolerance")
    for name, scope, rows in by_scope("identity", terms):
        yield Check(
            name,
            "y = Φ(X) + w + H, with each term computed apart from the plays",
            rules.identity(rows.identity_error, tolerance),
            scope=scope,
            part="the identity",
            sizes=sizes(rows, *_SIZES),
        )
    ruling = rules.identity(terms.identity_error_wrong_scale, tolerance)
    about = "The same, when the plays use a wrongly scaled Φ"
    yield Check("wrong_scale", about, ruling, scope=weakest_scope(terms), control=True)


def _rank_is_at_most_k(evidence: Evidence) -> Iterator[Finding]:
    rules, tolerance = evidence.rules, evidence.threshold("rank_tolerance")
    frame = _with_scope(evidence.trials("rank"))
    # A matrix with only k rows or columns can't have a higher rank.
    frame = frame[np.minimum(frame.d, frame.n_centres) > frame.k]
    for name, scope, rows in by_scope("rank", without_faults(frame)):
        about = "X, from finite differences, has rank at most k"
        ruling = rules.identity(rows.beyond_rank, tolerance)
        yield Check(name, about, ruling, scope=scope, part="the rank")
    for name, scope, rows in by_scope("full_rank", frame[frame.fault == "full_rank"]):
        about = "The same, when the reward has a small term of full rank"
        ruling = rules.identity(rows.beyond_rank, tolerance)
        yield Check(name, about, ruling, scope=scope, part="the rank", control=True)


def _noise_has_its_covariance(evidence: Evidence) -> Iterator[Finding]:
    rules, frame = evidence.rules, with_covariances(evidence)
    tolerance = evidence.threshold("covariance_tolerance")

    def equals_formula(rows: pd.DataFrame, column: str) -> Ruling:
        # The lags of one trial share their noise, so a trial counts once.
        ratios = (rows[column] / rows.formula).groupby(rows.trial).mean()
        return rules.compare(rules.mean(ratios), "equal to", 1, len(ratios), tolerance)

    diagonal, off_diagonal = frame[frame.lag == 0], frame[frame.lag > 0]
    about = "The variance of each w_i, over its formula, is 1"
    ruling = equals_formula(diagonal, "product")
    yield Check("noise_variance", about, ruling, scope="inside", part="the noise")
    about = "The covariance of two different w_i, over its formula, is 1"
    ruling = equals_formula(off_diagonal, "product")
    yield Check("noise_covariance", about, ruling, scope="inside", part="the noise")
    about = "The same, when the centres are played afresh for each measurement"
    ruling = equals_formula(off_diagonal, "product_fresh_centres")
    yield Check("fresh_centres", about, ruling, scope="inside", control=True)


def _design_is_as_stated(evidence: Evidence, terms: pd.DataFrame) -> Iterator[Check]:
    longest_of_design = terms.step / terms.step_share
    allowed, tolerance = per_row(longest_step, terms), evidence.threshold("identity_tolerance")
    ruling = evidence.rules.always_below(allowed, longest_of_design, tolerance=tolerance)
    about = f"Every {show(longest_step)} keeps the plays in the ball"
    yield Check("stays_in_ball", about, ruling, scope="inside", role="step")

    errors = np.maximum(terms.off_sphere, (longest_of_design / allowed - 1).abs())
    ruling = evidence.rules.identity(errors, tolerance)
    about = f"The centres are on the unit sphere, and the ball allows exactly {show(longest_step)}"
    yield Check("design", about, ruling, scope="inside", role="step")
