"""Compares the price R₁ + R₃ on troughs with Theorem 5's bound, whole and term by term."""

from collections.abc import Iterator

import pandas as pd

from cablp.audit.axes import sizes
from cablp.audit.evidence import Evidence, without_faults
from cablp.audit.findings import BOUND, RATE, Check, Finding
from cablp.audit.frames import per_row
from cablp.audit.rules import Rules, weakest
from cablp.experiments._harness.certified import bounds
from cablp.theory.bounds.weak_direction import capped_exponent, capped_price, missed_loss


def judge(evidence: Evidence) -> Iterator[Finding]:
    """Theorem 5's checks: the bound, the steps of its proof, and the rate."""
    rules, linear, troughs = evidence.rules, evidence.trials("linear"), evidence.trials("uncapped")
    every = pd.concat([linear, without_faults(troughs)], ignore_index=True)
    linear, bounded = _with_bound(linear), _with_bound(every)

    yield within_the_bound(rules, linear)
    yield bounds.orthogonal_control(rules, linear)

    yield phase1_keeps_its_cap(rules, bounded)
    yield plays_within_their_term(rules, bounded)
    yield missed_direction_within_its_term(rules, bounded)

    yield from price_grows_at_the_stated_rate(rules, troughs)


def _with_bound(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs with their `price`, and its `bound` at the best scale that the cap lets run."""
    rows = bounds.at_scale(bounds.at_every_scale(runs))
    rows = rows[rows.share * rows.cap / (24 * rows.centres) >= rows.d + 4 * rows.factor**2 + 1]
    rows = bounds.with_conditioning(rows, alpha=1, lipschitz=rows.relative, curvature=rows.relative)
    rows = rows.assign(missed=per_row(missed_loss, rows), price=rows.r1 + rows.r3)
    return bounds.at_best_scale(rows.assign(bound=per_row(capped_price, rows)))


def within_the_bound(rules: Rules, runs: pd.DataFrame) -> Check:
    """The explicit bound, on the linear reward."""
    about, ran = "Mean R₁ + R₃ is within the explicit bound", sizes(runs, "d", "k", "n")
    ruling = bounds.mean_within_bound(rules, runs, "price")
    return Check("bound", about, ruling, "inside", part=BOUND, sizes=ran, headline=True)


def phase1_keeps_its_cap(rules: Rules, runs: pd.DataFrame) -> Check:
    """n₁ ≤ n_cap, in every run."""
    ruling = rules.always_below(runs.phase1_rounds, runs.cap)
    return Check("cap", "Phase 1 never passes its cap", ruling, scope="inside", role="step")


def plays_within_their_term(rules: Rules, runs: pd.DataFrame) -> Check:
    """The first term, against R₁."""
    bound = bounds.term(capped_price, runs.assign(lipschitz=0.0), cap=0)
    about = "R₁ is within the bound's term for Phase 1's plays"
    return Check("plays", about, rules.always_below(runs.r1, bound), scope="inside", role="step")


def missed_direction_within_its_term(rules: Rules, runs: pd.DataFrame) -> Check:
    """n Δ_cap against R₃, in the runs that certified nothing, where unlucky centres are rare."""
    capped = runs[(runs.certificate == 1) & (runs.risk < 0.01)]
    bound = bounds.term(capped_price, capped.assign(lipschitz=0.0), missed=0)
    about = "If the cap stops Phase 1, R₃ is within the bound's term for that"
    ruling = rules.usually_below(capped.r3, bound, 0.98, trivial=2 * capped.largest * capped.n)
    return Check("missed", about, ruling, scope="inside", role="step")


def price_grows_at_the_stated_rate(rules: Rules, troughs: pd.DataFrame) -> Iterator[Check]:
    """At every slope. Without the cap, that must fail."""
    for fault, runs in troughs.groupby("fault", sort=False):
        ruling = weakest(
            rules.rate(rows.n, rows.r1 + rows.r3, "at most", capped_exponent())
            for _, rows in runs.groupby("slope")
        )
        if fault == "none":
            about = "The exponent of R₁ + R₃ in n is at most the stated one"
            # The cap sets R₁'s exponent, so the fit is no evidence if R₁ is most of the price.
            last = runs[runs.n == runs.n.max()]
            imposed = bool(last.r1.mean() > last.r3.mean())
            yield Check("sublinear", about, ruling, "unknown", part=RATE, built_in=imposed)
        else:
            yield Check("no_cap", "The same without the cap", ruling, "unknown", control=True)
