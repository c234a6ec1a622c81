"""The probability bound, its concentration step, and where the property really sets in."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from cablp.audit.axes import GROWS, Shape, axis_findings, sizes
from cablp.audit.evidence import Evidence
from cablp.audit.findings import Check, Finding, Number, Quantity, Ruling, Table
from cablp.audit.rules import Rules, weakest
from cablp.bounds.phase1_parameters import promised_directions
from cablp.bounds.rip import deviation_probability, rip_probability


def tails(evidence: Evidence) -> pd.DataFrame:
    f = evidence.trials("concentration")
    return f.assign(
        strayed=(f.energy - 1).abs() > f.deviation,
        strayed_wrong_scale=(f.energy_wrong_scale - 1).abs() > f.deviation,
        bound=list(map(deviation_probability, f.deviation, f.n_directions)),
    )


def with_promise(evidence: Evidence, study: str) -> pd.DataFrame:
    f = evidence.trials(study)
    promises = map(rip_probability, f.delta, f.rank_factor * f.k, f.d, f.n_centres, f.n_directions)
    return f.assign(
        promise=np.maximum(list(promises), 0),
        certified=f.upper <= f.delta,
        unrefuted=f.lower <= f.delta,
    )


def transitions(evidence: Evidence) -> pd.DataFrame:
    """For each trial and shape, the m_Φ at which the search's value is δ, along m_Φ^(−1/2)."""
    f = evidence.trials("scaling")
    f = f.assign(transition=f.n_directions * (f.lower / f.delta) ** 2)
    found = f.groupby(["trial", "d", "k", "n_centres", "delta"], as_index=False).transition.mean()
    vacuous = map(
        promised_directions, found.delta, found.k, found.d, found.n_centres, [1] * len(found)
    )
    freedom = found.k * (found.d + found.n_centres + 1)
    return pd.DataFrame(found).assign(freedom=freedom, vacuous=list(vacuous))


def judge(evidence: Evidence) -> Iterator[Finding]:
    yield from _probability(evidence)
    yield from _concentration(evidence)
    yield from _brackets(evidence)
    yield from _scaling(evidence)


def _bracketed(rules: Rules, frame: pd.DataFrame, suffix: str = "") -> Ruling:
    """Only the upper end of the bracket can make the bound hold, and only the lower end fail."""
    groups = frame.groupby("promise")
    rules, rulings = rules.jointly(groups.ngroups), []
    for _, rows in groups:
        certified, unrefuted = (
            rules.usually_below(rows[end + suffix], rows.delta, rows.promise.iloc[0])
            for end in ("upper", "lower")
        )
        if certified.outcome == "fails" and unrefuted.outcome != "fails":
            certified = replace(certified, outcome="inconclusive")
        rulings.append(unrefuted if unrefuted.outcome == "fails" else certified)
    return weakest(rulings)


def _probability(evidence: Evidence) -> Iterator[Finding]:
    rules, frame = evidence.rules, with_promise(evidence, "promised")
    for factor, rows in frame.groupby("rank_factor"):
        rank = "k" if factor == 1 else f"{factor}k"
        about = f"δ_{rank} ≤ δ is certified as often as promised, at (4.9)'s own m_Φ"
        yield Check(
            f"probability_{rank}",
            about,
            _bracketed(rules, rows),
            "inside",
            sizes=sizes(rows, "d", "k", "n_centres", "n_directions", "delta"),
        )
        size = Quantity(int(rows.n_directions.max()), exact=True)
        yield Number(f"promised_directions_{rank}", f"The m_Φ that (4.9) asks at rank {rank}", size)
        about = f"‖Φ*Φ − I‖ at the m_Φ that (4.9) asks at rank {rank}"
        yield Number(f"certified_delta_{rank}", about, rules.median(rows.upper))
    ruling = _bracketed(rules, frame, "_wrong_scale")
    yield Check(
        "wrong_scale", "The promise, with a wrong scale on Φ", ruling, "inside", control=True
    )
    ruling = replace(_bracketed(rules, with_promise(evidence, "brackets")), slack=None)
    about = "The promise, at the sizes where the property sets in"
    yield Check("probability_at_transition", about, ruling, "inside")


def _concentration(evidence: Evidence) -> Iterator[Finding]:
    groups = [rows for _, rows in tails(evidence).groupby("bound")]
    rules = evidence.rules.jointly(len(groups))

    def within_bound(strayed: str) -> Ruling:
        each = (rules.probability_at_least(~g[strayed], 1 - g.bound.iloc[0]) for g in groups)
        return weakest(each)

    informative = [rows for rows in groups if rows.bound.iloc[0] < 1]
    slack = rules.slack(
        [g.strayed.mean() for g in informative], [g.bound.iloc[0] for g in informative]
    )
    ruling = replace(within_bound("strayed"), slack=Quantity(slack.value) if informative else None)
    about = "One fixed matrix keeps its norm as often as q promises"
    yield Check("concentration", about, ruling, "inside", "step")
    about, ruling = "Concentration, with a wrong scale on Φ", within_bound("strayed_wrong_scale")
    yield Check("concentration_wrong_scale", about, ruling, "inside", "step", control=True)


def _brackets(evidence: Evidence) -> Iterator[Finding]:
    rules, frame = evidence.rules, evidence.trials("brackets")
    narrow, wide = frame[frame.rank_factor == 1], frame[frame.rank_factor == 4]
    about = "The search's δ_k over the best random matrix's"
    yield Number("search_over_probes", about, rules.median(narrow.lower / narrow.probed))
    about = "The upper end of δ_4k's bracket over its lower end"
    yield Number("bracket_width_4k", about, rules.median(wide.upper / wide.lower))
    medians = [
        rows.groupby("n_directions")[column].median()
        for rows, column in (
            (narrow, "probed"),
            (narrow, "lower"),
            (wide, "lower"),
            (wide, "upper"),
        )
    ]
    yield Table(
        "brackets",
        "Median bounds on the isometry constants. The upper bound serves every rank.",
        ("directions", "random, rank k", "search, rank k", "search, rank 4k", "upper bound"),
        [(int(size), *(float(m[size]) for m in medians)) for size in medians[0].index],
    )


def _scaling(evidence: Evidence) -> Iterator[Finding]:
    frame = transitions(evidence)
    rules = replace(evidence.rules, exponent_tolerance=evidence.threshold("scaling_tolerance"))
    # The search only bounds δ_k from below, and (4.9) gives no exponent at finite sizes.
    for name, about, exponent in (
        ("scaling", "The m_Φ at which the search finds δ grows as k (d + m_X + 1)", 1),
        ("scaling_too_good", "That m_Φ grows only as the square root of k (d + m_X + 1)", 0.5),
    ):
        ruling = rules.rate(frame.freedom, frame.transition, "equal to", exponent, "median")
        yield Check(
            name, about, ruling, "unknown", "sharper", control=exponent < 1, plants_fault=False
        )
    about = "The m_Φ at which the search finds δ_k = δ, over k (d + m_X + 1)"
    yield Number("transition", about, rules.median(frame.transition / frame.freedom))
    about = "The m_Φ from which (4.9) is positive, over the m_Φ at which the search finds δ"
    yield Number("size_slack", about, rules.slack(frame.transition, frame.vacuous))
    axes = dict.fromkeys(("d", "k", "n_centres"), GROWS)
    yield from axis_findings(
        evidence, Shape("the m_Φ that it asks", frame, "transition", "vacuous", axes)
    )
