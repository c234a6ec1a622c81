"""The proved gain in variance, and the measured gain over the selector."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from cablp.audit.axes import sizes
from cablp.audit.evidence import Evidence, weakest_scope
from cablp.audit.findings import Check, Finding, Number, Quantity, Ruling, Table
from cablp.audit.rules import Rules, weakest
from cablp.bounds.unsummed import least_variance_gain, separate_variance, summed_variance
from cablp.result import OK

_PROBLEM = ["reward", "design", "d", "k", "n_centres", "oversampling", "repeats", "sigma", "margin"]
_SETTING = ["step_factor", "level_factor"]


def with_variances(evidence: Evidence) -> pd.DataFrame:
    f = evidence.trials("variance")
    noise = (f.sigma, f.repeats, f.step)
    return f.assign(
        # What is left of the control's noise in the sum is round-off.
        summed_cancelling=f.summed_cancelling.where(f.summed_cancelling > 1e-20 * f.summed, 0),
        separate_exact=list(map(separate_variance, *noise, f.separate_inverse_trace)),
        summed_exact=list(map(summed_variance, *noise, f.summed_inverse_trace, f.n_centres)),
        least_gain=list(map(least_variance_gain, f.n_centres)),
        scope=np.where(f.full_rank, "inside", "outside"),
    )


def variance_ratio(rules: Rules, summed: pd.Series, separate: pd.Series) -> Quantity:
    return rules.bootstrap(
        lambda a, b: a.mean(axis=-1) / b.mean(axis=-1), summed, separate, paired=True
    )


def tuned(evidence: Evidence) -> pd.DataFrame:
    """The scoring trials at the setting with the least mean log error in the tuning trials."""
    frame, task = evidence.trials("comparison"), [*_PROBLEM, "estimator"]
    tuning = frame[frame.purpose == "tuning"]
    logs = tuning.assign(loss=np.log(tuning.error.clip(lower=np.finfo(float).tiny)))
    losses = logs.groupby([*task, *_SETTING], as_index=False).loss.mean()
    chosen = pd.DataFrame(losses).sort_values(by="loss", kind="stable").drop_duplicates(task)
    # The longest step is the problem's own limit, so it is no edge of the grid.
    ends = (frame.step_factor.min(), frame.step_factor.max())
    scored = frame[frame.purpose == "scoring"].merge(chosen[[*task, *_SETTING]])
    return scored.assign(at_edge=scored.step_factor.isin(ends) & (scored.step_share < 1))


def paired_errors(evidence: Evidence) -> pd.DataFrame:
    """One row for each scored instance, with the selector's columns beside the regression's."""
    frame = tuned(evidence)
    selector, regression = (frame[frame.estimator == name] for name in ("dantzig", "regression"))
    pairs = selector.merge(regression, on=[*_PROBLEM, "trial"], suffixes=("", "_regression"))
    return pairs.assign(gain=pairs.error / pairs.error_regression)


def judge(evidence: Evidence) -> Iterator[Finding]:
    yield from _proved(evidence)
    yield from _empirical(evidence)


def _proved(evidence: Evidence) -> Iterator[Finding]:
    rules, frame = evidence.rules, with_variances(evidence)
    scope, groups = weakest_scope(frame), [rows for _, rows in frame.groupby("n_centres")]

    def agreement(fit: str, fault: str = "") -> Ruling:
        ratio = rules.mean(frame[fit + fault] / frame[f"{fit}_exact"].where(frame.sigma > 0))
        tolerance = evidence.threshold("variance_tolerance")
        return rules.compare(ratio, "equal to", 1, len(frame), tolerance)

    def gain(fault: str = "") -> Ruling:
        joint, rulings = rules.jointly(len(groups)), []
        for g in groups:
            ratio = variance_ratio(joint, g["summed" + fault], g["separate" + fault])
            rulings.append(joint.compare(ratio, "at least", g.least_gain.iloc[0], len(g)))
        return weakest(rulings)

    about = "The unsummed fit's variance, over its formula"
    yield Check("separate_variance", about, agreement("separate"), scope, part="the covariances")
    about = "The summed fit's variance, over its formula"
    yield Check("summed_variance", about, agreement("summed"), scope, part="the covariances")
    yield Check(
        "gain",
        "Summing multiplies the variance by m_X or more, at each m_X",
        gain(),
        scope,
        part="the gain",
        sizes=sizes(frame, "d", "k", "n_centres"),
    )
    ruling = rules.always_below(
        frame.least_gain * frame.separate_inverse_trace,
        frame.n_centres * frame.summed_inverse_trace,
    )
    yield Check(
        "schur", "The exact variances obey this for every design drawn", ruling, scope, "step"
    )
    if frame.n_centres.min() > 1:
        about = "The gain, when the noise cancels over the centres"
        yield Check("cancelling", about, gain("_cancelling"), scope, control=True)
    about, ruling = "The summed fit's formula, under that noise", agreement("summed", "_cancelling")
    yield Check("cancelling_variance", about, ruling, scope, control=True)
    about = "The exact ratio of the variances, over m_X"
    ratios = frame.summed_exact / frame.separate_exact / frame.least_gain
    yield Number("gain_over_centres", about, rules.median(ratios))


def _empirical(evidence: Evidence) -> Iterator[Finding]:
    rules, pairs = evidence.rules, paired_errors(evidence)
    if pairs.empty:
        return
    groups = [rows for _, rows in pairs.groupby(["n_centres", "repeats"])]
    joint = rules.jointly(len(groups))
    ruling = weakest(joint.compare(joint.median(g.gain), "at least", 1, len(g)) for g in groups)
    failed = int((pairs.status != OK).sum() + (pairs.status_regression != OK).sum())
    about = "Empirical: the tuned selector's error over the regression's"
    yield Check("beats_selector", about, ruling, "outside", "sharper", failed_solves=failed)
    # The values of N share their instances, so one of them stands for the rest.
    last = pairs[pairs.repeats == pairs.repeats.max()]
    about = "Empirical: the selector's error over the regression's, at the largest N"
    yield Number("error_ratio", about, rules.median(last.gain))
    about = "Empirical: that ratio's fourth power, its worth in rounds if E falls as N^(−1/4)"
    yield Number(
        "rounds_ratio", about, rules.bootstrap(lambda g: np.median(g, axis=-1) ** 4, last.gain)
    )
    about = "Empirical: that ratio's exponent in m_X"
    yield Number("ratio_exponent", about, rules.exponent(last.n_centres, last.gain, "median"))
    edges = sum(int(g.at_edge.any()) + int(g.at_edge_regression.any()) for g in groups)
    yield Number("steps_at_edge", "Tuned steps at an end of their grid", Quantity(edges))
    yield Table(
        "comparison",
        "Empirical: median subspace errors on the same instances, with each estimator's step "
        "and the selector's multiple of its usual λ chosen on separate trials.",
        ("centres", "N", "step factors", "λ factor", "selector", "regression", "ratio"),
        [
            (
                int(g.n_centres.iloc[0]),
                float(g.repeats.iloc[0]),
                f"{g.step_factor.median():g}, {g.step_factor_regression.median():g}",
                f"{g.level_factor.median():g}",
                float(g.error.median()),
                float(g.error_regression.median()),
                rules.median(g.gain),
            )
            for g in groups
        ],
    )
