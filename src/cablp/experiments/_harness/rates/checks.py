"""Fitted exponents of regret in n, explicit bounds on its mean, and the rulings on both."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from cablp.audit.axes import sizes
from cablp.audit.findings import RATE, Check, Finding, Number, Quantity, Ruling, Scope
from cablp.audit.frames import Statistic, table_by
from cablp.audit.rules import Rules, Side, weakest
from cablp.numerics.arrays import Floats

# From k to the exponents of n and of log n.
Rate = Callable[[int], tuple[float, float]]
# The parameters on which a control must agree with its check.
SETTING = ("reward", "d", "k", "n", "sigma", "margin", "index", "bandit", "height")
# At short horizons, the first pull of each arm is much of the regret.
_LONGEST_HORIZONS = 3
_REGRET_NAMES = {"r2": "R₂", "total": "R₁ + R₂ + R₃"}


def with_sums(frame: pd.DataFrame) -> pd.DataFrame:
    """The rows with the columns `r2_plus_r3` and `total`, which is R₁ + R₂ + R₃."""
    return frame.assign(r2_plus_r3=frame.r2 + frame.r3, total=frame.r1 + frame.r2 + frame.r3)


def each_k(frame: pd.DataFrame) -> list[tuple[int, pd.DataFrame]]:
    """Each k that was run, in rising order, with its rows."""
    return [(int(k), frame[frame.k == k]) for k in np.unique(frame.k)]


def at_largest_n(frame: pd.DataFrame) -> pd.DataFrame:
    """The rows of the longest horizon."""
    return frame[frame.n.eq(frame.n.max())]


def schedule_imposes(rows: pd.DataFrame, column: str) -> bool:
    """Whether R₁ and R₃, whose exponents the schedule sets, are most of `column` at the last n."""
    return _r2_share(rows, column) < 1 / 2


def _r2_share(rows: pd.DataFrame, column: str) -> float:
    last = at_largest_n(rows)
    return float(last.r2.mean() / last[column].mean())


def fitted_exponent(rules: Rules, rows: pd.DataFrame, column: str, rate: Rate) -> Quantity:
    """The exponent in n of mean `column`, less the rate's log factor, over rows of one k."""
    return rules.exponent(rows.n, _without_log(rows, column, rate))


def _without_log(rows: pd.DataFrame, column: str, rate: Rate) -> Floats:
    _, log_exponent = rate(int(rows.k.iloc[0]))
    return np.asarray(rows[column] / np.log(rows.n.to_numpy(float)) ** log_exponent)


def exponent_within_rate(rules: Rules, frame: pd.DataFrame, column: str, rate: Rate) -> Ruling:
    """Whether the fitted exponent of `column` is at most the rate's, at every k.

    The numbers shown are those of the k that comes nearest to breaking it.
    """
    rulings = [
        rules.rate(rows.n, _without_log(rows, column, rate), "at most", rate(k)[0])
        for k, rows in each_k(frame)
    ]
    if not rulings:
        return Ruling("inconclusive", 0, "exponent at most the prediction")
    nearest = max(rulings, key=_excess_over_prediction)
    return replace(nearest, outcome=weakest(rulings).outcome, trials=len(frame))


def _excess_over_prediction(ruling: Ruling) -> float:
    assert ruling.measured is not None and ruling.predicted is not None
    return float(np.nan_to_num(ruling.measured.value - ruling.predicted, nan=-np.inf))


def mean_r2_within_bound(rules: Rules, frame: pd.DataFrame) -> Ruling:
    """Whether mean R₂ is within the column `bound`, in each cell where that is finite.

    The column `c1` bounds |g|. No round loses over twice that, so a higher bound is vacuous.
    """
    rows = frame[np.isfinite(frame.bound)]
    cell = [name for name in ("reward", "k", "n", "sigma", "index") if name in rows]
    groups = rows.groupby(cell).ngroup()
    return rules.mean_below(rows.r2, rows.bound, groups, trivial=2 * rows.c1 * rows.n)


def as_control_of(checked: pd.DataFrame, planted: pd.DataFrame, ruling: Ruling) -> Ruling:
    """The `ruling` on the `planted` rows, if each of their cells is among the `checked` rows'.

    A config can move a check and leave its control behind, which then shows nothing of its power.
    """
    columns = [name for name in SETTING if name in checked and name in planted]
    cells, planted_cells = (set(f[columns].itertuples(index=False)) for f in (checked, planted))
    if planted_cells <= cells:
        return ruling
    return Ruling("inconclusive", 0, "not judged, since its check didn't run on these cells")


def index_ratio(rules: Rules, frame: pd.DataFrame) -> Number:
    """The median over instances of R₂ with the fixed-horizon index over UCB-1's, at the last n."""
    last = at_largest_n(frame)
    fixed, anytime = (last.r2[last["index"] == i].to_numpy() for i in ("fixed-horizon", "ucb1"))
    ratio = rules.median(fixed / anytime if len(fixed) == len(anytime) else [])
    return Number("index_ratio", "R₂ with the fixed-horizon index over R₂ with UCB-1", ratio)


def worst_rows(frame: pd.DataFrame, column: str, height: str = "height_factor") -> pd.DataFrame:
    """At each k and n, the rows of the height with the largest mean `column`; the lowest in a tie.

    The new column `at_edge` says that no lower or no higher one was tried, so a worse may exist.
    """
    means = frame.groupby(["k", "n", height])[column].transform("mean")
    heights = frame[height].where(means == means.groupby([frame.k, frame.n]).transform("max"))
    worst = frame[height] == heights.groupby([frame.k, frame.n]).transform("min")
    tried = frame.groupby(["k", "n"]).height
    ends = (frame.height == tried.transform("min")) | (frame.height == tried.transform("max"))
    return frame.assign(at_edge=ends)[worst]


def sweep_missed_worst(rows: pd.DataFrame) -> bool:
    """Whether a fitted horizon is `at_edge`. The sweep, not the method, then sets the exponent."""
    return bool(_longest_horizons(rows).at_edge.any())


def edges_could_tilt(rows: pd.DataFrame, side: Side) -> bool:
    """Whether a worse height, beyond the sweep, could put the exponent on the other `side`.

    More regret at a long horizon raises the exponent, and more at a short one lowers it.
    """
    fitted = _longest_horizons(rows)
    logs = np.log(fitted.n.to_numpy(float))
    lever = (logs - logs.mean()) * (1 if side == "at most" else -1)
    return bool((fitted.at_edge & (lever > 1e-9)).any())


def worst_exponent(rules: Rules, rows: pd.DataFrame, column: str, rate: Rate) -> Quantity:
    """The exponent of mean `column` over the three longest horizons of one k's `worst_rows`."""
    return fitted_exponent(rules, _longest_horizons(rows), column, rate)


def _longest_horizons(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows.n.isin(sorted(rows.n.unique())[-_LONGEST_HORIZONS:])]


def worst_within_rate(
    rules: Rules, rows: pd.DataFrame, column: str, rate: Rate, side: Side = "at most"
) -> Ruling:
    """Whether the `worst_exponent` is at most the rate's, or on the other `side` of it."""
    exponent, stated = worst_exponent(rules, rows, column, rate), rate(int(rows.k.iloc[0]))[0]
    return rules.compare(exponent, side, stated, rows.trial.nunique(), rules.exponent_tolerance)


def worst_findings(
    rules: Rules,
    frame: pd.DataFrame,
    column: str,
    rate: Rate,
    scope: Scope,
    reward: str = "plateau",
) -> Iterator[Finding]:
    """At each k, whether `column` has at most the rate's exponent at the worst height; and a table.

    Args:
        column: "r2" for Phase 2 alone, or "total" for whole runs.
        reward: What the rewards of the sweep are called.
    """
    worst, what = worst_rows(frame, column), f"{_REGRET_NAMES[column]} on the worst {reward}"
    for k, rows in each_k(worst):
        yield Check(
            f"worst_k{k}",
            f"k = {k}: the exponent of {what} is at most the stated one",
            worst_within_rate(rules, rows, column, rate),
            scope=scope,
            part=RATE,
            failed_solves=int(rows.get("failed", pd.Series()).sum()),
            built_in=schedule_imposes(rows, column) or edges_could_tilt(rows, "at most"),
            sizes=sizes(_longest_horizons(rows), *rows.columns.intersection(["d", "k", "n"])),
        )
    columns: dict[str, Statistic] = {
        "largest n": lambda rows: float(rows.n.max()),
        "stated": lambda rows: rate(int(rows.k.iloc[0]))[0],
        "fitted": lambda rows: worst_exponent(rules, rows, column, rate),
        "on all n": lambda rows: fitted_exponent(rules, rows, column, rate),
        "at an edge": lambda rows: int(rows.groupby("n").at_edge.any().sum()),
    }
    if column == "total":
        columns["R₂'s share"] = lambda rows: _r2_share(rows, column)
    caption = (
        f"The exponent of {what}, with any stated logarithmic factor removed, fitted to the three "
        "longest horizons and to all. “At an edge” counts the horizons whose worst height was the "
        "lowest or the highest that was tried."
    )
    yield table_by("worst", caption, worst, by={"k": "k"}, columns=columns)
