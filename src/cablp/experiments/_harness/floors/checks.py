"""Mean regret against an explicit lower bound, and each player's worst regret."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from cablp.audit.axes import sizes
from cablp.audit.findings import RATE, Check, Ruling
from cablp.audit.frames import per_row
from cablp.audit.rules import Rules, weakest
from cablp.experiments._harness.rates.checks import edges_could_tilt, worst_rows, worst_within_rate
from cablp.theory.bounds.lower_bound import needle_regret

_HEIGHTS, _HORIZONS = np.geomspace(1e-13, 0.04, 400), (1e20, 1e30)


def with_floor(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows, with the lower bound on mean regret for a peak at one of `places` as `bound`."""
    return rows.assign(bound=per_row(needle_regret, rows, budget=rows.n))


def sizes_with_a_floor(runs: pd.DataFrame) -> str:
    """The sizes at which the bound is above 0."""
    return sizes(runs[runs.bound > 0], "d", "k", "n") if (runs.bound > 0).any() else ""


def above_floor(rules: Rules, runs: pd.DataFrame) -> Ruling:
    """Mean regret over the bound is at least 1 in every cell. The least such ratio is shown."""
    cells = [rows for _, rows in runs[runs.bound > 0].groupby(["player", "d", "k", "n", "height"])]
    ratios = [rules.jointly(len(cells)).mean(rows.total / rows.bound) for rows in cells]
    least_first = sorted(ratios, key=lambda ratio: ratio.value)
    rulings = [rules.compare(ratio, "at least", 1, len(cells[0])) for ratio in least_first]
    return weakest(rulings or [Ruling("vacuous", 0, "at least the prediction")])


def control_above_floor(rules: Rules, runs: pd.DataFrame, planted: pd.DataFrame) -> Ruling:
    """`above_floor` for a control, on the cells that it shares with the `runs` of its check."""
    cells = runs[["d", "k", "n", "sigma", "height"]].drop_duplicates()
    return above_floor(rules, planted.merge(cells))


def floor_rate(
    rules: Rules,
    runs: pd.DataFrame,
    stated: Callable[[int, int], float],
    places: Callable[[float, int, int], float],
) -> Check:
    """The check that the explicit bound, at its best height, has the `stated` exponent in n.

    It is computed at long horizons, for the runs' d and k. `places` gives K_h from h, d and k.
    """
    rulings = []
    for d, k in sorted(set(zip(runs.d, runs.k, strict=True))):
        best = [max(needle_regret(n, h, places(h, d, k), 1) for h in _HEIGHTS) for n in _HORIZONS]
        exponent = replace(rules.exponent(_HORIZONS, best), exact=True)
        rulings.append(rules.compare(exponent, "equal to", stated(d, k), 1, tolerance=0.01))
    about = "At its best height for each n, the explicit lower bound has the stated exponent"
    return Check("rate", about, weakest(rulings), scope="inside", role="step")


def worst_by_player(runs: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Each player's rows at the height that costs it most, for each d, k and n."""
    return {
        str(player): pd.concat(worst_rows(own, "total", "height") for _, own in rows.groupby("d"))
        for player, rows in runs.groupby("player", sort=False)
    }


def no_player_beats_the_rate(
    rules: Rules, runs: pd.DataFrame, stated: Callable[[int, int], float]
) -> Iterator[Check]:
    """Each player's worst regret has at least the exponent that is `stated` for its d and k.

    A fit is left out if a height beyond the sweep could lower it. The control claims too much.
    """
    fits = [
        rows
        for worst in worst_by_player(runs).values()
        for _, rows in worst.groupby(["d", "k"])
        if not edges_could_tilt(rows, "at least")
    ]

    def at_least(rows: pd.DataFrame, exponent: float) -> Ruling:
        return worst_within_rate(rules, rows, "total", lambda k: (exponent, 0), "at least")

    rulings = [at_least(rows, stated(rows.d.iloc[0], rows.k.iloc[0])) for rows in fits]
    ruling = weakest(rulings or [Ruling("inconclusive", 0, "no sweep found the worst height")])
    about = "Where the sweep found a player's worst regret, that has at least the stated exponent"
    yield Check("worst_rate", about, ruling, scope="unknown", part=RATE)
    if fits:
        about = "The false claim that every player's worst regret grows as fast as n"
        ruling = weakest(at_least(rows, 1) for rows in fits)
        yield Check("linear", about, ruling, scope="unknown", control=True, plants_fault=False)
