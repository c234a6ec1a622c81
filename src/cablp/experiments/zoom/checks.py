"""Compares the zooming search's regret with Theorem 8's bound, in all and level by level."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from cablp.audit.axes import sizes
from cablp.audit.evidence import Evidence, without_faults
from cablp.audit.findings import BOUND, RATE, Check, Finding, Ruling
from cablp.audit.frames import per_row
from cablp.audit.rules import Rules, weakest
from cablp.stages.bandits.zoom import RIM_FACTOR
from cablp.theory.bounds.zoom import (
    level_regret,
    survivor_gap,
    whole_zoom_rate,
    zoom_bound,
    zoom_rate,
)
from cablp.theory.bounds.zoom_parameters import cube_allowance
from cablp.theory.notation import show


def judge(evidence: Evidence) -> Iterator[Finding]:
    """Theorem 8's checks: the bound, the steps of its proof, and the rate."""
    rules, rows = evidence.rules, evidence.trials("levels")
    rows = rows.assign(rounds=rows.n.astype(float), allowance=per_row(cube_allowance, rows))
    runs, levels = rows[rows.level == 0], without_faults(rows[rows.cubes > 0])

    yield from within_the_bound(rules, runs)

    yield best_cube_is_kept(rules, levels)
    yield split_cubes_are_nearly_best(rules, levels)
    yield levels_within_their_bound(rules, levels)

    yield from regret_grows_at_the_stated_rate(rules, without_faults(runs))
    yield from whole_regret_grows_at_that_rate(rules, evidence.trials("learnt"))


def within_the_bound(rules: Rules, every: pd.DataFrame) -> Iterator[Check]:
    """The explicit bound; and its control, a search that never splits a cube."""
    for fault, runs in every.groupby("fault", sort=False):
        cells = runs.groupby(["reward", "k", "n", "sigma"]).ngroup()
        trivial = 2 * runs.largest * runs.n
        bound = per_row(zoom_bound, runs, cubes=runs.arms, first_allowance=runs.allowance)
        ruling = rules.mean_below(runs.total, bound, cells, trivial)
        if fault == "none":
            about, ran = "Mean regret is within the explicit bound", sizes(runs, "k", "n")
            yield Check("bound", about, ruling, "inside", part=BOUND, sizes=ran, headline=True)
        else:
            about = "The same if the search is told that g has no curvature"
            yield Check("no_allowance", about, ruling, scope="inside", control=True)


def best_cube_is_kept(rules: Rules, levels: pd.DataFrame) -> Check:
    """The cube that holds the best arm is never dropped, and its own arm is nearly as good."""
    about = (
        f"The best arm's cube is kept. Its arm is within {show(cube_allowance)}, or 4 b on the rim"
    )
    allowed = levels.allowance * np.where(levels.on_rim, RIM_FACTOR, 1)
    ruling = _nearly_always(rules, levels, levels.best_gap.fillna(np.inf) / allowed)
    return Check("allowance", about, ruling, scope="inside", role="step")


def split_cubes_are_nearly_best(rules: Rules, levels: pd.DataFrame) -> Check:
    """So few cubes reach the next level."""
    about = f"The arm of a cube that is split has {show(survivor_gap)}"
    ruling = _nearly_always(rules, levels, levels.worst_gap / per_row(survivor_gap, levels))
    return Check("survivors", about, ruling, scope="inside", role="step")


def levels_within_their_bound(rules: Rules, levels: pd.DataFrame) -> Check:
    """The theorem's bound is the sum of these."""
    about = f"A level that begins with K cubes loses at most {show(level_regret)}"
    bound = per_row(level_regret, levels, arms=levels.cubes)
    ruling = _nearly_always(rules, levels, levels.regret / bound)
    return Check("level", about, ruling, scope="inside", role="step")


def _nearly_always(rules: Rules, levels: pd.DataFrame, share: "pd.Series[float]") -> Ruling:
    """Whether `share` ≤ 1 at every level of a run, but for chance 1 / √n₂."""
    worst_of_run = share.groupby([levels.instance, levels.n]).max()
    return rules.usually_below(worst_of_run, 1, 1 - levels.rounds.min() ** -0.5)


def regret_grows_at_the_stated_rate(rules: Rules, runs: pd.DataFrame) -> Iterator[Check]:
    """The exponent on each reward, with no logarithm removed."""
    for reward, own in runs.groupby("reward", sort=False):
        ruling = weakest(
            rules.rate(rows.n, rows.total, "at most", zoom_rate(k)[0])
            for k, rows in own.groupby("k")
        )
        about = f"On {reward}, the exponent in n₂ is at most the stated one, logarithm and all"
        yield Check(f"rate_{reward}", about, ruling, scope="unknown", part=RATE)


def whole_regret_grows_at_that_rate(rules: Rules, every: pd.DataFrame) -> Iterator[Check]:
    """The exponent of both phases. A search that never splits a cube must fail."""
    for fault, runs in every.groupby("fault", sort=False):
        ruling = weakest(
            rules.rate(rows.n, rows.total, "at most", whole_zoom_rate())
            for _, rows in runs.groupby(["reward", "k"])
        )
        if fault == "none":
            about = "With Phase 1, the whole regret's exponent in n is at most the stated one"
            yield Check("whole", about, ruling, scope="unknown", part="the rate with Phase 1")
        else:
            about = "The same for whole runs that are told that g has no curvature"
            yield Check("whole_no_allowance", about, ruling, scope="unknown", control=True)
