"""The Monte Carlo estimate of α, against what ∇g(0) and ∇²g(0) predict.

For a quadratic g, α is exactly `quadratic_alpha`: the *closed form*. The checks inside the
hypotheses allow the estimate `standard_errors` of sampling error.
"""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from cablp.audit.axes import sizes
from cablp.audit.evidence import Evidence, without_faults
from cablp.audit.findings import BOUND, RATE, Check, Finding, Ruling
from cablp.audit.frames import per_row
from cablp.theory.bounds.conditioning import (
    conditioning_exponent,
    quadratic_alpha,
    quadratic_remainder,
)
from cablp.theory.notation import show

# Each edge case's g, as it is printed.
CASES = {
    "centred": "y²/2",
    "sloped": "y + y²/2",
    "cubic": "y₁ + y₂³/3",
    "quartic": "y₁ + y₂⁴/4",
}


def judge(evidence: Evidence) -> Iterator[Finding]:
    """α against its closed form at every d, its exponent, and where both fail."""
    frame, edge_cases = with_theory(evidence, "families"), with_theory(evidence, "edge_cases")
    every = pd.concat([without_faults(frame), edge_cases], ignore_index=True)
    yield _near_the_closed_form(evidence, every[every.met & ~every.quadratic])
    yield _quadratics_have_the_closed_form(evidence, every[every.quadratic])
    yield from _rate_within_hypotheses(evidence, every[every.met])
    yield from _rate_outside_hypotheses(evidence, edge_cases[~edge_cases.met])
    yield from _controls(evidence, frame[(frame.fault != "none") & frame.met])


def with_theory(evidence: Evidence, study: str) -> pd.DataFrame:
    """The trials, with whether the hypotheses are `met`, and the `closed_form` of α."""
    rows = evidence.trials(study)
    added = per_row(_theory, rows, negligible=evidence.threshold("negligible"))
    return rows.join(pd.DataFrame(added.tolist()))


def _theory(slope: str, hessian: str, k: int, d: int, negligible: float) -> dict[str, Any]:
    b, q = np.array(json.loads(slope)), np.array(json.loads(hessian))
    full_rank = np.linalg.svd(q, compute_uv=False)[-1] > negligible
    return {
        "met": bool(full_rank and (k >= 2 or np.linalg.norm(b) <= negligible)),
        "closed_form": quadratic_alpha(b, q, d),
    }


def _near_the_closed_form(evidence: Evidence, rows: pd.DataFrame) -> Check:
    about = f"Other smooth g: {show(quadratic_remainder)}, up to sampling error"
    ruling = _within_remainder(evidence, rows)
    return Check("near_quadratic", about, ruling, "inside", part=BOUND, sizes=sizes(rows, "d", "k"))


def _quadratics_have_the_closed_form(evidence: Evidence, rows: pd.DataFrame) -> Check:
    about = f"Quadratic g: α is {show(quadratic_alpha)}, with the error in standard errors"
    return Check("closed_form", about, _exact(evidence, rows), scope="inside", role="step")


def _rate_within_hypotheses(evidence: Evidence, met: pd.DataFrame) -> Iterator[Finding]:
    """The scope is unknown: the rate is a limit, and nothing says that these d are large enough."""
    about = "Other smooth g: α falls as 1/d"
    yield Check("rate", about, _rate(evidence, met[~met.quadratic]), scope="unknown", part=RATE)
    about = "Quadratic g: α falls as 1/d"
    yield Check(
        "rate_quadratic", about, _rate(evidence, met[met.quadratic]), scope="unknown", part=RATE
    )


def _rate_outside_hypotheses(evidence: Evidence, unmet: pd.DataFrame) -> Iterator[Finding]:
    """These are expected to fail, which shows that neither hypothesis can be dropped."""
    for case, rows in unmet.groupby("case", sort=False):
        about = f"α falls as 1/d for g = {CASES[str(case)]}, which misses a hypothesis"
        yield Check(f"rate_{case}", about, _rate(evidence, rows), scope="outside")


def _controls(evidence: Evidence, faulty: pd.DataFrame) -> Iterator[Finding]:
    """Each takes its check's kind of g through its check's rule."""
    quadratic, other = faulty[faulty.quadratic], faulty[~faulty.quadratic]
    for name, claim, rule, rows in (
        ("centres_in_subspace", "Other smooth g: α falls as 1/d", _rate, other),
        ("rate_quadratic_control", "Quadratic g: α falls as 1/d", _rate, quadratic),
        ("closed_form_control", "Quadratic g: α is its closed form", _exact, quadratic),
        (
            "near_quadratic_control",
            "Other smooth g: α is near its closed form",
            _within_remainder,
            other,
        ),
    ):
        # If d is never far above k, the subspace is nearly everything, and the fault is no fault.
        if len(_at_large_d(evidence, rows)):
            about = f"{claim}, with the centres drawn inside the true subspace"
            yield Check(name, about, rule(evidence, rows), scope="outside", control=True)


def _exact(evidence: Evidence, rows: pd.DataFrame) -> Ruling:
    """α is the closed form, up to sampling error."""
    errors = (rows.alpha / rows.closed_form - 1) / _standard_error(rows)
    return evidence.rules.identity(errors, evidence.threshold("standard_errors"))


def _within_remainder(evidence: Evidence, rows: pd.DataFrame) -> Ruling:
    """√α is within the remainder of the closed form's root. That is vacuous if it allows α = 0."""
    root = np.sqrt(rows.closed_form)
    # A square root has half the relative error.
    allowance = root * evidence.threshold("standard_errors") * _standard_error(rows) / 2
    bound = per_row(quadratic_remainder, rows, hessian_lipschitz=rows.lipschitz) + allowance
    return evidence.rules.always_below((np.sqrt(rows.alpha) - root).abs(), bound, trivial=root)


def _rate(evidence: Evidence, rows: pd.DataFrame) -> Ruling:
    """The exponent of α in d is Proposition 3's."""
    large = _at_large_d(evidence, rows)
    return evidence.rules.trial_rate(large, "d", "alpha", "equal to", conditioning_exponent())


def _at_large_d(evidence: Evidence, rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows.d >= evidence.threshold("large_dimension")]


def _standard_error(rows: pd.DataFrame) -> "pd.Series[float]":
    """The relative error of the estimate of α, taken as that of a Gaussian's sample variance."""
    return (2 / rows.samples) ** 0.5
