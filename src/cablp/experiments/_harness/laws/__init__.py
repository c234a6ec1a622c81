"""Runs of CAB-LP beside the laws' forecast of them, by `cablp.measure` and `cablp.forecast`.

A trial's columns are those of `measure`, and the forecast's have "law_" in front. Both meet the
same reward and the same centres. A study of Phase 1 has m_X = `centres_per_rank` × k and
m_Φ = `directions_per_entry` × d m_X, so its design is compressive if that is below 1.
"""

import math
from typing import Any

import numpy as np

from cablp import plugins
from cablp.audit.spec import Cell, Study

_MOST_ENTRIES = 1e8
# The plays that take a few seconds if each is drawn, and those that fit in an int64.
_MOST_DRAWN, _MOST_COUNTED = 1e8, 1e18
# The N from which a study that has no `repeats` starts its search.
FIRST_GUESS = 10_000


def most_plays(noise: str) -> float:
    """The longest Phase 1 that a study draws under this law of noise."""
    if (average := getattr(plugins.load_module("noise", noise), "average", None)) is None:
        return _MOST_DRAWN
    try:
        average(np.array([0.5]), np.array([1e30]), 1.0, np.random.default_rng(0))
    except (TypeError, ValueError):
        return _MOST_COUNTED
    return math.inf


def _can_draw(cell: Cell) -> bool:
    plays = cell.get("repeats", FIRST_GUESS) * _entries(cell) / cell["d"]
    return bool(plays <= most_plays(cell["noise"]))


def _entries(cell: Cell) -> float:
    unknowns = cell["d"] * cell["centres_per_rank"] * cell["k"]
    return float(cell["directions_per_entry"] * unknowns**2)


def _check_sizes(cell: Cell) -> None:
    if cell["k"] >= cell["d"]:
        raise ValueError(f"k must be below d = {cell['d']}, or no subspace is wrong")
    if _entries(cell) > _MOST_ENTRIES:
        raise ValueError(f"d m_X m_Φ must be at most {_MOST_ENTRIES:g}")
    if cell.get("step_share", 0) > 1:
        raise ValueError("step_share must be at most 1, or the plays leave the ball")


def phase1_study(**declared: Any) -> Study:
    """A study of Phase 1 with these sizes. `declared` are the other fields of the `Study`."""
    usual: dict[str, Any] = {"check": _check_sizes, "any_noise": True, "can_draw": _can_draw}
    return Study(memory_mb=lambda cell: 40e-6 * _entries(cell), **usual | declared)
