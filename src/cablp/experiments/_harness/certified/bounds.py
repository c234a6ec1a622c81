"""Puts the steps of Theorems 3 and 5 together, for each run and each scale of the safety net."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from cablp.audit.findings import Check, Ruling
from cablp.audit.frames import per_row
from cablp.audit.rules import Rules
from cablp.theory.bounds import price
from cablp.theory.bounds.certified_parameters import (
    BALANCE,
    CENTRES_PER_AXIS,
    epoch_failure,
    net_centres,
    net_length,
    net_share,
    net_weight,
    noise_edge,
    phase1_cap,
)

_SCALES = range(24)
# Where smoothing may erase the reward, this stands for α_j = 0, and makes every bound vacuous.
_NO_SIGNAL = 1e-100


def at_scale(runs: pd.DataFrame) -> pd.DataFrame:
    """Adds what follows from each row's `scale`, under the formulas' names for it."""
    rows = runs.assign(budget=runs.n.astype(float), margin=runs.radius - 1, balance=BALANCE)
    rows = rows.assign(
        centres=per_row(net_centres, rows),
        length=per_row(net_length, rows),
        share=per_row(net_share, rows),
        weight=per_row(net_weight, rows),
        cap=per_row(phase1_cap, rows),
        # No epoch's m_Z is above 3k + d.
        edge=per_row(
            noise_edge,
            rows,
            columns=CENTRES_PER_AXIS * rows.k + rows.d,
            failure=per_row(epoch_failure, rows),
        ),
    )
    return rows.assign(
        spread=per_row(price.probe_spread, rows), factor=per_row(price.deviation_factor, rows)
    )


def with_conditioning(rows: pd.DataFrame, **constants: "pd.Series[float] | float") -> pd.DataFrame:
    """Adds p_j as `risk`, α_j and κ to `at_scale`'s rows. `constants` replace α, L and L₂."""
    smoothed = per_row(price.smoothed_conditioning, rows, **constants).clip(lower=_NO_SIGNAL)
    rows = rows.assign(
        risk=per_row(price.unlucky_centres, rows, **constants), smoothed_alpha=smoothed
    )
    return rows.assign(hardness=per_row(price.difficulty, rows))


def with_price_steps(runs: pd.DataFrame) -> pd.DataFrame:
    """Adds Theorem 3's Q as `decay`, U₀, its bound `longest` on n₁, and `bound` on the price."""
    rows = with_conditioning(at_scale(runs))
    rows["decay"] = per_row(price.certificate_scale, rows)
    rows["burn_in"] = per_row(price.burn_in_pairs, rows)
    # Below n = 24 k d the first epoch passes the cap, and the theorem says nothing.
    most = rows.cap.where(rows.n >= 24 * rows.k * rows.d, rows.budget)
    rows["longest"] = np.minimum(per_row(price.longest_phase1, rows), most)
    return rows.assign(bound=per_row(price.price_bound, rows))


def at_every_scale(runs: pd.DataFrame) -> pd.DataFrame:
    """Each run once for each `scale`. `run` is its place among the runs."""
    return runs.assign(run=range(len(runs))).merge(pd.DataFrame({"scale": _SCALES}), how="cross")


def at_best_scale(rows: pd.DataFrame) -> pd.DataFrame:
    """Of the rows from `at_every_scale`, each run's with the least `bound`."""
    return rows.loc[rows.bound.fillna(np.inf).groupby(rows.run).idxmin()].reset_index(drop=True)


def with_price_bound(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs with Theorem 3's steps at their best scale, and their `price` R₁ + R₃."""
    constants = ["d", "k", "n", "sigma", "radius", "alpha", "largest", "lipschitz", "curvature"]
    distinct = runs[constants].drop_duplicates()
    best = at_best_scale(with_price_steps(at_every_scale(distinct)))
    rows = runs.merge(best, on=constants, how="left")
    return rows.assign(price=rows.r1 + rows.r3)


def term(bound: Callable[..., float], rows: pd.DataFrame, **without: float) -> "pd.Series[float]":
    """One term of a bound: how much it falls if the arguments `without` take these values.

    A loose term can cover for a missing one, so each is compared with its own part of the regret.
    """
    return per_row(bound, rows) - per_row(bound, rows, **without)


def mean_within_bound(rules: Rules, runs: pd.DataFrame, column: str) -> Ruling:
    """Whether the mean of `column` is within the column `bound`, wherever that is finite."""
    rows = runs[np.isfinite(runs.bound)]
    cell = ["reward", "shape", "slope", "d", "k", "n", "sigma", "height_factor"]
    cells = rows.groupby(list(rows.columns.intersection(cell)), dropna=False).ngroup()
    return rules.mean_below(rows[column], rows.bound, cells, trivial=2 * rows.largest * rows.n)


def orthogonal_control(rules: Rules, runs: pd.DataFrame, name: str = "orthogonal") -> Check:
    """The control of a bound on the mean regret: it must fail if the subspace is useless.

    R₁ and the R₃ that such a subspace would have are enough for that, so R₂ is left out.
    """
    ruling = mean_within_bound(rules, runs.assign(spoilt=runs.r1 + runs.r3_orthogonal), "spoilt")
    about = "The same for a subspace at right angles to the estimate"
    return Check(name, about, ruling, scope="inside", control=True)
