"""Proposition 3's rate, its constants, and the cases in which it fails."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from cablp.audit.axes import EITHER, Shape, axis_findings, sizes
from cablp.audit.evidence import Evidence
from cablp.audit.findings import Check, Entry, Finding, Number, Ruling, Table
from cablp.audit.notation import show
from cablp.bounds.conditioning import (
    conditioning_exponent,
    limiting_constant,
    quadratic_alpha,
    quadratic_remainder,
)

CASES = {
    "centred": "y²/2",
    "sloped": "y + y²/2",
    "cubic": "y₁ + y₂³/3",
    "quartic": "y₁ + y₂⁴/4",
}


def with_theory(evidence: Evidence, study: str) -> pd.DataFrame:
    """Adds whether the hypotheses are `met`, and what g's derivatives at 0 predict."""
    frame, negligible = evidence.trials(study), evidence.threshold("negligible")
    return frame.join(pd.DataFrame([_theory(row, negligible) for row in frame.itertuples()]))


def _theory(row: Any, negligible: float) -> dict[str, Any]:
    slope, hessian = np.array(json.loads(row.slope)), np.array(json.loads(row.hessian))
    flat = bool(np.linalg.norm(slope) <= negligible)
    curvatures = np.linalg.svd(hessian, compute_uv=False)
    limit = limiting_constant(0 * slope if flat else slope, hessian)
    return {
        "met": bool(curvatures[-1] > negligible and (row.k >= 2 or flat)),
        "closed_form": quadratic_alpha(slope, hessian, row.d),
        "least": curvatures[-1] ** 2 / row.d,
        "most": curvatures[0] ** 2 / row.d,
        "over_limit": row.d * row.alpha / limit if limit > 0 else np.nan,
    }


def judge(evidence: Evidence) -> Iterator[Finding]:
    frame, edges = with_theory(evidence, "families"), with_theory(evidence, "edge_cases")
    real, faulty = frame[frame.fault == "none"], frame[(frame.fault != "none") & frame.met]
    every = pd.concat([real, edges], ignore_index=True)
    met, quadratics = every[every.met], every[every.quadratic]

    about = "Quadratic g: σ_min(Q)² ≤ d α ≤ σ_max(Q)² at every d"
    yield Check("two_sided", about, _two_sided(evidence, met[met.quadratic]), "inside", "step")
    yield _near_quadratic(evidence, met[~met.quadratic])
    smooth = _large(evidence, real[real.met & ~real.quadratic & (real.k > 1)])
    shape = Shape("the closed form, on other g", smooth, "alpha", "closed_form", {"d": EITHER})
    by_rank = shape._replace(rows=smooth[smooth.d == smooth.d.max()], axes={"k": EITHER})
    yield from axis_findings(evidence, shape, by_rank)
    # The rate is a limit, and no hypothesis says that these d are large enough.
    for name, about, rows in (
        ("rate", "α goes as 1/d, other smooth g", met[~met.quadratic]),
        ("rate_quadratic", "α goes as 1/d, quadratic g", met[met.quadratic]),
    ):
        yield Check(name, about, _rate(evidence, rows), "unknown")
    errors = (quadratics.alpha / quadratics.closed_form - 1) / np.sqrt(2 / quadratics.samples)
    ruling = evidence.rules.identity(errors, evidence.threshold("standard_errors"))
    about = "Quadratic g: α = λ_k(bbᵀ + Q²/d), in standard errors"
    yield Check("closed_form", about, ruling, "inside", "sharper")
    last = real[real.met & (real.d == real.d.max())]
    ratio, tolerance = evidence.rules.median(last.over_limit), evidence.threshold("ratio_tolerance")
    ruling = evidence.rules.compare(ratio, "equal to", 1, len(last), tolerance)
    about = "At the largest d, d α is min |Qv|² over unit v ⊥ b"
    yield Check("limit", about, ruling, "unknown", "sharper")
    for case, rows in edges[~edges.met].groupby("case", sort=False):
        about = f"α goes as 1/d for g = {CASES[str(case)]}, which misses a hypothesis"
        yield Check(f"rate_{case}", about, _rate(evidence, rows), "outside")
    if len(faulty):
        about = "The rate, with centres drawn inside the true subspace"
        yield Check("centres_in_subspace", about, _rate(evidence, faulty), "outside", control=True)
    if len(faulty := _large(evidence, faulty[faulty.quadratic])):
        about = "The two-sided bound, with the same fault"
        yield Check(
            "two_sided_control", about, _two_sided(evidence, faulty), "outside", control=True
        )
    yield from _exponents(evidence, real, edges)


def _near_quadratic(evidence: Evidence, rows: pd.DataFrame) -> Check:
    """Θ(1/d) with constants, from both sides. It is vacuous where it would allow α = 0."""
    root = np.sqrt(rows.closed_form)
    sampling = root * evidence.threshold("standard_errors") * np.sqrt(0.5 / rows.samples)
    bound = np.array(list(map(quadratic_remainder, rows.lipschitz, rows.k, rows.d))) + sampling
    ruling = evidence.rules.always_below((np.sqrt(rows.alpha) - root).abs(), bound, root)
    about = f"Other smooth g: {show(quadratic_remainder)}, up to sampling error"
    return Check("near_quadratic", about, ruling, "inside", sizes=sizes(rows, "d", "k"))


def _large(evidence: Evidence, rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows.d >= evidence.threshold("large_dimension")]


def _rate(evidence: Evidence, rows: pd.DataFrame) -> Ruling:
    large = _large(evidence, rows)
    return evidence.rules.trial_rate(large, "d", "alpha", "equal to", conditioning_exponent())


def _two_sided(evidence: Evidence, rows: pd.DataFrame) -> Ruling:
    """Θ(1/d) with constants. By interlacing, λ_k(bbᵀ + Q²/d) is within the spectrum of Q²/d."""
    excess = np.maximum(rows.alpha / rows.most, rows.least / rows.alpha)
    allowance = evidence.threshold("standard_errors") * np.sqrt(2 / rows.samples)
    return evidence.rules.always_below(excess, np.exp(allowance))


def _exponents(evidence: Evidence, real: pd.DataFrame, edges: pd.DataFrame) -> Iterator[Finding]:
    named = pd.concat([real.assign(g=real.reward), edges.assign(g=edges.case.map(CASES))])
    table: list[list[Entry]] = []
    for _, rows in named.groupby(["g", "k", "met"], sort=False):
        first, slope = rows.iloc[0], evidence.rules.slope(_large(evidence, rows), "d", "alpha")
        table.append([str(first.g), int(first.k), "met" if first.met else "not met", slope])
    caption = "The exponent of α in d, which Proposition 3 puts at −1 under its hypotheses."
    yield Table("exponents", caption, ("g", "k", "hypotheses", "exponent"), table)
    slope = evidence.rules.slope(_large(evidence, real[real.met]), "d", "alpha")
    yield Number(
        "exponent", "Exponent of α in d, over all families that meet the hypotheses", slope
    )
