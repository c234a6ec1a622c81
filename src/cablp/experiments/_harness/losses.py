"""The wrong subspaces that Lemma 1's and Proposition 2's studies and searches may have."""

import math

from cablp.audit.spec import Cell

_MOST_LEVELS = 100
# What the searches for the worst loss let vary, beside the error.
WORST_LOSSES: dict[str, tuple[float, float]] = {
    "d": (2, 10_000),
    "k": (1, 1000),
    "c2": (1e-6, 1e6),
    "margin": (1e-4, 1e4),
}


def with_error(values: Cell, error: float) -> Cell:
    """An instance with k < d, its `radius`, and the `error` nearest to this that it can have."""
    d, k = values["d"], min(values["k"], values["d"] - 1)
    error = min(error, math.sqrt(2 * min(k, d - k)))
    return {**values, "k": k, "radius": 1 + values["margin"], "error": error}


def linear_loss(*, k: int, c2: float, radius: float, error: float, **_: float) -> float:
    """The loss C₂ √k (1+ν)(1 − cos θ) of a linear g, if the best arm's axis turns all it can."""
    squared_sine = min(error**2 / 2, 1)
    return c2 * math.sqrt(k) * radius * squared_sine / (1 + math.sqrt(1 - squared_sine))


def check_room(cell: Cell) -> None:
    """Refuses k = d, where no subspace is wrong, and too long a sweep within one trial."""
    if cell["k"] >= cell["d"]:
        raise ValueError(f"k must be below d = {cell['d']}, or no subspace is wrong")
    if cell.get("levels", 1) > _MOST_LEVELS:
        raise ValueError(f"levels must be at most {_MOST_LEVELS}")
