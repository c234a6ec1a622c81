"""The share of designs with δ_k ≤ δ, against the probability that (4.9) promises.

A design is *certified* if ‖Φ*Φ − I‖ ≤ δ, which proves δ_k ≤ δ, and *refuted* if a search finds a
matrix of rank k that it distorts by more than δ. It may be neither.
"""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from cablp.audit.axes import sizes
from cablp.audit.evidence import Evidence
from cablp.audit.findings import Check, Finding, Number, Quantity, Ruling
from cablp.audit.frames import per_row
from cablp.audit.rules import Rules, weakest
from cablp.experiments._harness.laws.checks import law_check
from cablp.theory.bounds.phase1_parameters import promised_directions
from cablp.theory.bounds.rip import deviation_probability, rip_probability
from cablp.theory.laws.widths import isometry_constant


def judge(evidence: Evidence) -> Iterator[Finding]:
    """(4.9) itself, the first step of its proof, and the law."""
    yield from _probability_as_promised(evidence)
    yield from _one_matrix_concentrates(evidence)
    yield from _agreement_with_the_law(evidence)


def with_promise(evidence: Evidence, study: str) -> pd.DataFrame:
    """The trials, with (4.9)'s probability `promise`, and which are `unrefuted`."""
    rows = evidence.trials(study)
    rank = rows.get("rank_factor", 1) * rows.k
    promise = per_row(rip_probability, rows, rank=rank).clip(lower=0)
    return rows.assign(promise=promise, unrefuted=rows.lower <= rows.delta)


def _with_tail_bound(evidence: Evidence) -> pd.DataFrame:
    """The `concentration` trials: whether |Φ(W)|² `strayed` from 1, and that chance's `bound`."""
    rows = evidence.trials("concentration")
    return rows.assign(
        strayed=(rows.energy - 1).abs() > rows.deviation,
        strayed_wrong_scale=(rows.energy_wrong_scale - 1).abs() > rows.deviation,
        bound=per_row(deviation_probability, rows),
    )


def _probability_as_promised(evidence: Evidence) -> Iterator[Finding]:
    """No more designs are refuted than (4.9) allows, at its own m_Φ and at far smaller ones."""
    rules, frame = evidence.rules, with_promise(evidence, "promised")
    for factor, rows in frame.groupby("rank_factor"):
        rank = "k" if factor == 1 else f"{factor}k"
        yield Check(
            f"probability_{rank}",
            f"δ_{rank} ≤ δ is proved as often as (4.9) promises, at the m_Φ that it asks for",
            _promise_ruling(rules, rows),
            scope="inside",
            sizes=sizes(rows, "d", "k", "n_centres", "n_directions", "delta"),
        )

    faulty = frame.assign(lower=frame.lower_wrong_scale, upper=frame.upper_wrong_scale)
    about = "The same, with Φ wrongly doubled"
    yield Check("wrong_scale", about, _promise_ruling(rules, faulty), scope="inside", control=True)

    ruling = replace(_promise_ruling(rules, with_promise(evidence, "chance")), slack=None)
    about = "δ_k ≤ δ as often as (4.9) promises, at the far smaller m_Φ where that sets in"
    yield Check("probability_at_transition", about, ruling, scope="inside")


def _promise_ruling(rules: Rules, frame: pd.DataFrame) -> Ruling:
    """It holds if enough designs are certified, and fails only if too many are refuted."""
    groups = frame.groupby("promise")
    rules, rulings = rules.jointly(groups.ngroups), []
    for _, rows in groups:
        certified = rules.usually_below(rows.upper, rows.delta, promised=rows.promise.iloc[0])
        unrefuted = rules.usually_below(rows.lower, rows.delta, promised=rows.promise.iloc[0])
        if unrefuted.outcome == "fails":
            rulings.append(unrefuted)
        elif certified.outcome == "fails":
            rulings.append(replace(certified, outcome="inconclusive"))
        else:
            rulings.append(certified)
    return weakest(rulings)


def _one_matrix_concentrates(evidence: Evidence) -> Iterator[Finding]:
    """One fixed matrix is distorted no more often than the rate q allows."""
    by_bound = {rows.bound.iloc[0]: rows for _, rows in _with_tail_bound(evidence).groupby("bound")}
    rules = evidence.rules.jointly(len(by_bound))

    def seldom(strayed: str) -> Ruling:
        return weakest(
            rules.probability_at_least(~rows[strayed], promised=1 - bound)
            for bound, rows in by_bound.items()
        )

    ruling = seldom("strayed")
    if bounds := [bound for bound in by_bound if bound < 1]:
        slack = rules.slack([by_bound[bound].strayed.mean() for bound in bounds], bounds)
        ruling = replace(ruling, slack=Quantity(slack.value))
    about = "One fixed matrix keeps its norm as often as the rate q promises"
    yield Check("concentration", about, ruling, scope="inside", role="step")
    yield Check(
        "concentration_wrong_scale",
        "The same, with Φ wrongly doubled",
        seldom("strayed_wrong_scale"),
        scope="inside",
        role="step",
        control=True,
    )


def _agreement_with_the_law(evidence: Evidence) -> Iterator[Finding]:
    """The search's δ_k is near the law's at every size, which (4.9) reaches only much later."""
    rows = evidence.trials("scaling")
    rows["law_lower"] = per_row(isometry_constant, rows)
    about = "The δ_k that a search finds agrees with the law"
    yield law_check(evidence, "law", about, rows, "lower", by="oversampling")

    rows = rows[rows.lower < 1]
    asked = per_row(promised_directions, rows, delta=rows.lower, rank=rows.k, failure=1)
    about = "The m_Φ from which (4.9) promises the δ_k that was found, over the m_Φ that was drawn"
    yield Number("size_slack", about, evidence.rules.slack(rows.n_directions, asked))
