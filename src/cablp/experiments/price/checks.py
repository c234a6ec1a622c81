"""Compares the mean price R₁ + R₃ with Theorem 3's bound, and tests each step of its proof."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from cablp.audit.axes import sizes
from cablp.audit.evidence import Evidence, without_faults
from cablp.audit.findings import BOUND, RATE, Check, Finding, Number, Quantity, Ruling
from cablp.audit.frames import per_row
from cablp.audit.rules import Rules, weakest
from cablp.experiments._harness.certified.bounds import (
    at_scale,
    mean_within_bound,
    orthogonal_control,
    term,
    with_conditioning,
    with_price_bound,
    with_price_steps,
)
from cablp.problem import DEFAULT_MARGIN
from cablp.theory.bounds import price
from cablp.theory.bounds.certified_parameters import CENTRES_PER_AXIS
from cablp.theory.notation import show


def judge(evidence: Evidence) -> Iterator[Finding]:
    """Theorem 3's checks: the bound, the steps in the order of its proof, and the rate."""
    rules = evidence.rules
    gentle, horizons = (with_price_bound(evidence.trials(name)) for name in ("gentle", "horizons"))
    runs = pd.concat([gentle, without_faults(horizons)], ignore_index=True)
    epochs = with_price_steps(evidence.trials("epochs"))

    yield within_the_bound(rules, gentle)
    yield orthogonal_control(rules, gentle)

    yield from epochs_follow_the_schedule(rules, epochs)
    yield from centres_span_the_subspace(rules, evidence.trials("centres"))
    yield from columns_stay_near_their_means(rules, at_scale(evidence.trials("columns")))
    yield from certificate_falls(rules, epochs)
    yield phase1_ends_in_time(rules, runs)
    yield from each_part_within_its_term(rules, runs)
    yield from net_finds_the_wave(rules, evidence.trials("unseen"))

    yield from price_grows_at_the_stated_rate(rules, stopped_by_rule(horizons))
    yield leading_term_has_the_stated_order(rules)
    yield first_informative_budget()
    yield from error_exponents(evidence)


def stopped_by_rule(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs at each k and n where every Phase 1 ended well short of its cap."""
    largest_share = (runs.phase1_rounds / runs.cap).groupby([runs.k, runs.n]).transform("max")
    return runs[largest_share < 1 / 3]


def within_the_bound(rules: Rules, runs: pd.DataFrame) -> Check:
    """The explicit bound, on the gentle rewards."""
    about, ran = "Mean R₁ + R₃ is within the explicit bound", sizes(runs, "d", "k", "n")
    ruling = mean_within_bound(rules, runs, "price")
    return Check("bound", about, ruling, "inside", part=BOUND, sizes=ran, headline=True)


def epochs_follow_the_schedule(rules: Rules, rows: pd.DataFrame) -> Iterator[Check]:
    """Each scale of the net gets its share of the pairs, and plays them where the proof needs."""
    u = rows.adaptive_pairs
    in_step = (
        (np.abs(rows.pairs + 1 / 2 - u * rows.share / (2 * rows.centres)) <= 1 / 2 + 1e-9)
        & (rows.rounds >= 2 * u)
        & (rows.rounds < 6 * u)
        & (rows["size"] <= CENTRES_PER_AXIS * rows.k + rows.d)
    )
    about = "In every epoch, T = ⌊ψ_j U / (2 m_j)⌋, 2 U ≤ n₁ < 6 U, and m_Z ≤ 3 k + d"
    yield Check("schedule", about, rules.always(in_step), scope="inside", role="step")
    about = "A scale's centres lie on the unit sphere, and its probes have the length ε_j"
    errors = rows.off_sphere + (rows.played_length - rows.length).abs()
    yield Check("placement", about, rules.identity(errors, 1e-6), scope="inside", role="step")


def centres_span_the_subspace(rules: Rules, trials: pd.DataFrame) -> Iterator[Check]:
    """Their gradients do so before averaging over a probe's ball, and after."""
    # No budget or noise enters these steps.
    rows = with_conditioning(at_scale(trials.assign(n=2, sigma=0)))

    def but_for_bad_luck(met: "pd.Series[bool]") -> Ruling:
        cells = [cell for _, cell in rows.assign(met=met).groupby(["frequency", "d", "scale"])]
        jointly = rules.jointly(len(cells))
        return weakest(jointly.probability_at_least(c.met, 1 - c.risk.max()) for c in cells)

    about = "But for chance p_j, the gradients at a scale's centres have σ_k² ≥ m_j α / 2"
    ruling = but_for_bad_luck(rows.true_strength >= rows.alpha / 2)
    yield Check("centres", about, ruling, scope="inside", role="step")
    about = f"Averaging over a ball moves a gradient by at most {show(price.smoothing_shift)}"
    ruling = rules.always_below(rows["shift"], per_row(price.smoothing_shift, rows))
    yield Check("shift", about, ruling, scope="inside", role="step")
    about = "But for chance p_j, the averaged gradients have σ_k² ≥ m_j α_j"
    ruling = but_for_bad_luck(rows.smoothed_strength >= rows.smoothed_alpha)
    yield Check("smoothed", about, ruling, scope="inside", role="step")


def columns_stay_near_their_means(rules: Rules, rows: pd.DataFrame) -> Iterator[Check]:
    """And their differences of rewards aren't too long."""
    for name, formula, counted in (
        ("deviation", price.column_deviation, rows),
        ("differences", price.longest_differences, rows[rows.pairs >= 4 * rows.factor**2]),
    ):
        ruling = _nearly_always(rules, counted, counted[name] / per_row(formula, counted))
        yield Check(name, show(formula), ruling, scope="inside", role="step")


def certificate_falls(rules: Rules, rows: pd.DataFrame) -> Iterator[Check]:
    """σ_k(Z) grows, and so s falls, at least as fast as the proof says."""
    ready = rows[rows.pairs >= per_row(price.enough_pairs, rows)]
    about = f"Once {show(price.enough_pairs)}, {show(price.least_strength)}"
    share = per_row(price.least_strength, ready) / ready.strength
    ruling = _nearly_always(rules, ready, share, ready.risk)
    yield Check("strength", about, ruling, scope="inside", role="step")
    ready = rows[rows.adaptive_pairs >= rows.burn_in]
    share = ready.certificate**2 / (ready.decay / ready.adaptive_pairs)
    ruling = _nearly_always(rules, ready, share, ready.risk)
    yield Check("decay", "Once U ≥ U₀, s² ≤ Q / U", ruling, scope="inside", role="step")


def _nearly_always(
    rules: Rules, rows: pd.DataFrame, share: "pd.Series[float]", risk: "pd.Series[float] | int" = 0
) -> Ruling:
    """Whether `share` ≤ 1, but for chance 1 / √n and `risk` more. Each run counts its worst row."""
    chance = risk + 1 / np.sqrt(rows.budget)
    likely = rows.assign(share=share, chance=chance)[chance < 0.01 + chance.min()]
    runs = likely.groupby(["instance", "trial"]).agg({"share": "max", "chance": "sum"})
    return rules.usually_below(runs.share, 1, 1 - runs.chance.mean())


def phase1_ends_in_time(rules: Rules, runs: pd.DataFrame) -> Check:
    """n₁ against its bound, in the runs where unlucky centres are rare."""
    about, likely = f"Phase 1 ends in time: {show(price.longest_phase1)}", runs[runs.risk < 0.01]
    bound = per_row(price.longest_phase1, likely)
    ruling = rules.usually_below(likely.phase1_rounds, bound, 0.98, trivial=likely.n)
    return Check("length", about, ruling, scope="inside", role="step")


def each_part_within_its_term(rules: Rules, runs: pd.DataFrame) -> Iterator[Check]:
    """R₁, and R₃ after either kind of stop, each against its own term at the run's own n₁."""
    runs = runs.assign(risk=0.0, longest=runs.phase1_rounds)
    bound = term(price.price_bound, runs.assign(lipschitz=0.0), longest=0)
    about = "R₁ is within the bound's term for Phase 1's plays, at the run's own n₁"
    yield Check("plays", about, rules.always_below(runs.r1, bound), scope="inside", role="step")

    by_rule = (runs.certificate < 1) & (runs.phase1_rounds < runs.cap / 3)
    for name, rows, stopper in (
        ("balance", runs[by_rule].assign(burn_in=0.0), "its rule"),
        ("capped", runs[~by_rule].assign(longest=0), "its cap"),
    ):
        about = f"If {stopper} stops Phase 1, R₃ is within the bound's term for that"
        bound = term(price.price_bound, rows.assign(largest=0.0), lipschitz=0)
        ruling = rules.usually_below(rows.r3, bound, 0.98)
        yield Check(name, about, ruling, scope="inside", role="step")


def net_finds_the_wave(rules: Rules, unseen: pd.DataFrame) -> Iterator[Check]:
    """The safety net shows what the adaptive probes can't see. Without it, Phase 1 must fail."""
    for fault, runs in unseen.groupby("fault", sort=False):
        ruling, sound = rules.always(runs.certificate < 1), fault == "none"
        about = "On the wave, Phase 1 ends with a certificate below 1"
        name, about = ("wave_found", about) if sound else ("no_net", "The same without the net")
        yield Check(name, about, ruling, scope="unknown", role="sharper", control=not sound)


def price_grows_at_the_stated_rate(rules: Rules, runs: pd.DataFrame) -> Iterator[Check]:
    """The exponent at each k. A Phase 1 that stops at once must fail."""

    def ruling(rows: pd.DataFrame) -> Ruling:
        return rules.rate(rows.n, rows.price, "at most", price.price_exponent())

    for k, rows in without_faults(runs).groupby("k"):
        about = f"k = {k}: the exponent of R₁ + R₃ in n is at most the stated one"
        ran = sizes(rows, "d", "k", "n")
        yield Check(f"rate_k{k}", about, ruling(rows), scope="unknown", part=RATE, sizes=ran)
    spoilt = runs[(runs.fault == "stops_at_once") & (runs.k == runs.k.min())]
    about = "The same at the least k, if Phase 1 stops after one epoch"
    yield Check("stops_at_once_rate", about, ruling(spoilt), scope="unknown", control=True)


def _unit_class(rows: pd.DataFrame) -> pd.DataFrame:
    """Adds σ = 0.1, the default ν, and the B, L and L₂ that C₂ = 1 allows."""
    bounds = {"largest": 1.0, "lipschitz": np.sqrt(rows.k), "curvature": rows.k}
    return rows.assign(sigma=0.1, radius=1 + DEFAULT_MARGIN, **bounds)


def leading_term_has_the_stated_order(rules: Rules) -> Check:
    """√(n Q) at the proof's scale, less the logarithm 1 / ψ_j. Nothing is simulated for this."""
    cells = [(2.0**i, 2.0 ** (-i * power)) for i in range(4, 17, 4) for power in (0.5, 1, 2)]
    rows = _unit_class(pd.DataFrame(cells, columns=["d", "alpha"]).assign(k=1, n=1e30))
    enough_centres = 8 * np.log(np.sqrt(rows.n)) / rows.alpha
    rows = with_price_steps(rows.assign(scale=np.ceil(np.log2(enough_centres))))
    ratios = rows.share * np.sqrt(rows.n * rows.decay) / per_row(price.price_order, rows)
    about = f"As d and 1/α grow, ψ_j √(n Q) stays within a multiple of {show(price.price_order)}"
    ruling = rules.always_below(ratios, 2 * ratios[rows.d == rows.d.min()].max())
    return Check("order", about, ruling, scope="inside", role="step")


def first_informative_budget() -> Number:
    """Where the explicit bound first falls below the trivial 2 B n, to a tenth of a decade."""
    digits = np.arange(40, 401) / 10
    rows = _unit_class(pd.DataFrame({"d": 20, "k": 3, "alpha": 0.05, "n": 10.0**digits}))
    rows = with_price_bound(rows.assign(r1=0.0, r3=0.0))
    first = min(digits[rows.bound < 2 * rows.largest * rows.n], default=np.inf)
    about = "log₁₀ of the first n at which the bound says something (d = 20, k = 3, α = 0.05)"
    return Number("budget_digits", about, Quantity(float(first), exact=True))


def error_exponents(evidence: Evidence) -> Iterator[Number]:
    """How sin θ_max falls with n₁. No stopping rule acts here, so none imposes the exponents."""
    for name, whose, runs in (
        ("error_rate", "our", evidence.trials("errors")),
        ("paper_error_rate", "the paper's", evidence.trials("best_steps")),
    ):
        typical = runs.groupby("rounds").sine.transform("median")
        rows = runs[typical < evidence.threshold("small_error")]
        about = f"The exponent in n₁ of the median error of {whose} Phase 1"
        yield Number(name, about, evidence.rules.exponent(rows.rounds, rows.sine, "median"))
