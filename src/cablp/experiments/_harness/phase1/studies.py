"""Declares the studies of Phase 1 and the sizes at which they can run. Keep its imports light."""

import math
from collections.abc import Callable
from typing import Any

from cablp.audit.spec import Cell, Study
from cablp.experiments._harness.laws import most_plays
from cablp.experiments._harness.losses import check_room
from cablp.theory.bounds.phase1_parameters import (
    least_gamma,
    promised_directions,
    recovery_constant,
)

_MOST_ENTRIES = 1e8
_MOST_MB = 8000


def _design_entries(cell: Cell) -> float:
    unknowns = cell["d"] * cell.get("n_centres", cell.get("most_centres"))
    return float(cell["oversampling"] * unknowns**2)


def design_memory_mb(cell: Cell) -> float:
    """The memory for a design of `oversampling` × d m_X directions."""
    return 32 * _design_entries(cell) / 1e6


def check_design(cell: Cell) -> None:
    """Refuses a design of `oversampling` × d m_X directions that is too small or too large."""
    check_room(cell)
    centres = "n_centres" if "n_centres" in cell else "most_centres"
    if cell[centres] < cell["k"]:
        raise ValueError(f"{centres} must be at least k = {cell['k']}")
    if _design_entries(cell) > _MOST_ENTRIES:
        raise ValueError(f"oversampling × (d × {centres})² must be at most {_MOST_ENTRIES:g}")
    if cell["oversampling"] * cell[centres] <= 1:
        raise ValueError(f"oversampling × {centres} must be above 1, for more directions than d")


def check_constants(cell: Cell) -> None:
    """Refuses a δ, γ or p outside Lemma 2's limits. A study need not have γ or p."""
    recovery_constant(cell["delta"])
    if cell.get("gamma", math.inf) <= least_gamma():
        raise ValueError(f"gamma must be above {least_gamma():.4f}")
    if cell.get("failure", 0) >= 1:
        raise ValueError("failure must be below 1")


def _check_stated(cell: Cell) -> None:
    check_design(cell)
    check_constants(cell)
    if cell["alpha_share"] > 1:
        raise ValueError("alpha_share must be at most 1")
    if not 1e-6 <= cell["least_accuracy"] <= cell["most_accuracy"] < 1:
        raise ValueError("accuracies must rise, from at least 0.000001 to below 1")


# Phase 1 with the stated constants, with a row for each accuracy f.
STATED = Study(
    keys=("accuracy",),
    unverified=(
        *("trivial_loss", "reach", "c2", "radius"),
        *("alpha", "centres", "directions", "step", "level", "repeats", "rounds", "r1"),
        *("longest_step", "kth_singular_value"),
        *("noise_deviation", "angle_error", "constraint_share", "nuclear_share"),
    ),
    check=_check_stated,
    any_noise=True,
    # The stated N is known only in the trial, and is too large to draw or to count.
    can_draw=lambda cell: most_plays(cell["noise"]) == math.inf,
    memory_mb=design_memory_mb,
)


def sized_study(
    directions_held: Callable[[Cell], int],
    *limits: Callable[[Cell], object],
    gram: bool = True,
    **declared: Any,
) -> Study:
    """A study of one design a trial, which declares its memory and refuses a cell too large.

    Args:
        directions_held: How many directions of Φ a trial keeps in memory at once.
        limits: Further checks of a cell, each of which raises ValueError to refuse it.
        gram: Whether a trial also decomposes Φ*Φ.
        declared: The other fields of the `Study`.
    """

    def memory_mb(cell: Cell) -> float:
        unknowns = cell["d"] * cell["n_centres"]
        return float(8e-6 * unknowns * (4 * directions_held(cell) + 6 * gram * unknowns))

    def check(cell: Cell) -> None:
        if cell["n_centres"] < cell["k"]:
            raise ValueError(f"n_centres must be at least k = {cell['k']}")
        if cell.get("step_share", 0) > 1:
            raise ValueError("step_share must be at most 1, or the plays leave the ball")
        for limit in limits:
            limit(cell)
        if (needed := memory_mb(cell)) > _MOST_MB:
            raise ValueError(
                f"a trial needs {needed:,.0f} MB and the limit is {_MOST_MB:,}; "
                "lower d, n_centres or the number of directions"
            )

    return Study(check=check, memory_mb=memory_mb, **declared)


def can_draw_recovery(cell: Cell) -> bool:
    """Whether the cell's Phase 1, with the m_Φ of `recovery_directions`, suits its noise."""
    plays = cell["repeats"] * cell["n_centres"] * recovery_directions(cell)
    return bool(plays <= most_plays(cell["noise"]))


def recovery_directions(cell: Cell) -> int:
    """The m_Φ of a cell: Lemma 2's own if the cell has a `failure` p, or else the one it sets."""
    d, n_centres = cell["d"], cell["n_centres"]
    if "failure" in cell:
        return promised_directions(cell["delta"], 4 * cell["k"], d, n_centres, cell["failure"])
    return int(cell.get("n_directions") or math.ceil(cell["directions_per_entry"] * d * n_centres))
