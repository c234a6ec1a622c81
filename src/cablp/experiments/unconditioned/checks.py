"""Compares mean regret on cones with Theorem 7's lower bound, and random points' with its upper."""

from collections.abc import Iterator

import pandas as pd

from cablp.audit.axes import sizes
from cablp.audit.evidence import Evidence
from cablp.audit.findings import Check, Finding
from cablp.audit.frames import per_row
from cablp.audit.rules import Rules
from cablp.experiments._harness.floors import checks as floors
from cablp.experiments._harness.rates.checks import edges_could_tilt, worst_rows, worst_within_rate
from cablp.theory.bounds.unconditioned import (
    cone_chance,
    nearest_point_loss,
    random_points_bound,
    unconditioned_rate,
)
from cablp.theory.bounds.unconditioned_parameters import random_points
from cablp.theory.notation import show


def judge(evidence: Evidence) -> Iterator[Finding]:
    """Theorem 7's checks: the two bounds, the rate from each side, and the proofs' steps."""
    rules, runs = evidence.rules, with_floor(evidence, "cones")
    yield no_player_beats_the_lower_bound(rules, runs)
    yield told_the_subspace_control(rules, runs, with_floor(evidence, "planted"))
    yield random_points_keep_the_upper_bound(rules, evidence.trials("wide"))
    yield from floors.no_player_beats_the_rate(rules, runs, unconditioned_rate)
    yield from random_points_attain_the_rate(rules, runs[runs.player == "random_points"])

    yield cones_are_seldom_met(rules, evidence.trials("geometry"))
    yield some_point_is_near_the_tip(rules, evidence.trials("geometry"))
    yield floors.floor_rate(rules, runs, unconditioned_rate, _places)


def with_floor(evidence: Evidence, study: str) -> pd.DataFrame:
    """A study's rows, with the explicit lower bound on mean regret as `bound`."""
    rows = evidence.trials(study)
    return floors.with_floor(rows.assign(places=1 / per_row(cone_chance, rows)))


def no_player_beats_the_lower_bound(rules: Rules, runs: pd.DataFrame) -> Check:
    """In every cell where the bound is positive."""
    about = "Every player's mean regret is at least the explicit lower bound"
    ruling, ran = floors.above_floor(rules, runs), floors.sizes_with_a_floor(runs)
    return Check("bound", about, ruling, "inside", part="the lower bound", sizes=ran, headline=True)


def told_the_subspace_control(rules: Rules, runs: pd.DataFrame, planted: pd.DataFrame) -> Check:
    """A player that is told A must beat the lower bound."""
    about = "The same for a player that is told the subspace"
    ruling = floors.control_above_floor(rules, runs, planted)
    return Check("told_the_subspace", about, ruling, scope="inside", control=True)


def random_points_keep_the_upper_bound(rules: Rules, runs: pd.DataFrame) -> Check:
    """The theorem's other part, on a cone that fills the ball."""
    arms = per_row(random_points, runs, budget=runs.n)
    bound = per_row(random_points_bound, runs, rounds=runs.n, arms=arms)
    cells, ran = runs.groupby(["d", "k", "n", "sigma"]).ngroup(), sizes(runs, "d", "k", "n")
    ruling = rules.mean_below(runs.total, bound, cells, trivial=2 * runs.largest * runs.n)
    about = "The mean regret of MOSS on random points is within the explicit upper bound"
    return Check("upper", about, ruling, scope="inside", part="the upper bound", sizes=ran)


def random_points_attain_the_rate(rules: Rules, runs: pd.DataFrame) -> Iterator[Check]:
    """On the worst cone for each n, at the least d and k."""
    if runs.empty:
        return
    d, k = int(runs.d.min()), int(runs.k.min())
    worst = worst_rows(runs[(runs.d == d) & (runs.k == k)], "total", "height")
    yield Check(
        "attained",
        "The worst regret of MOSS on random points has at most the stated exponent in n",
        worst_within_rate(rules, worst, "total", lambda k: (unconditioned_rate(d, k), 0)),
        scope="unknown",
        part="the rate from above",
        built_in=edges_could_tilt(worst, "at most"),
    )


def cones_are_seldom_met(rules: Rules, rows: pd.DataFrame) -> Check:
    """The fact of geometry that the lower bound rests on."""
    cells = rows.groupby(["d", "k", "height"]).ngroup()
    ruling = rules.mean_below(rows.meets, per_row(cone_chance, rows), cells, trivial=1)
    about = f"A random point meets the cone with a chance of at most {show(cone_chance)}"
    return Check("chance", about, ruling, scope="inside", role="step")


def some_point_is_near_the_tip(rules: Rules, rows: pd.DataFrame) -> Check:
    """The fact of geometry that the upper bound rests on."""
    cells = rows.groupby(["d", "k", "height"]).ngroup()
    bound = per_row(nearest_point_loss, rows, lipschitz=1)
    ruling = rules.mean_below(rows.nearest, bound, cells, trivial=2 * rows.radius)
    about = f"On average, the best of K random points loses at most {show(nearest_point_loss)}"
    return Check("nearest", about, ruling, scope="inside", role="step")


def _places(height: float, d: int, k: int) -> float:
    """The lower bound's K_h: one over the chance that an arm meets the cone."""
    return 1 / cone_chance(height, 1, d, k)
