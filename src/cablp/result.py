"""What a run returns."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from cablp.numerics.arrays import Floats

OK = "ok"
# A longer x is printed with only its ends.
_MOST_SHOWN = 50


class History(NamedTuple):
    """Every play in order: an arm a row, and the value that it was given."""

    arms: Floats
    values: Floats


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Result:
    """The outcome of a run.

    Attributes:
        x: The recommended arm.
        value: The mean at x: exact without noise, and otherwise an estimate from plays at x or
            near it. None if there is none yet.
        subspace: Orthonormal rows, one for each direction that was found, and at most k.
        scaled_subspace: The same for the box scaled to a cube. It shows which inputs matter.
        status: "ok", "rank-deficient" (fewer than k directions were found), "not-converged"
            (the solver gave up), "unsettled" (too few rare large values came to place x) or
            "unfinished" (rounds remain).
        spectrum: Singular values of the estimated gradients, largest first. Their units depend on
            the method.
        sigma: The noise level that the run used, given or estimated.
        warnings: Doubts about the run, in words.
        certificate: A bound on the sine of the largest angle between `subspace` and A's row
            space. For an exact ridge it is wrong with probability 0.05 at most. It is 1.0 if
            there is none. If k wasn't given, it is about the directions found, and a weaker one
            may be missing.
        history: The plays, if they were asked for.
        guesses: How many last rows of `subspace` an algorithm searched without having found them.
            `maximize` and `Optimizer` leave those out, so there it is 0.
    """

    x: Floats
    subspace: Floats
    value: float | None = None
    scaled_subspace: Floats = field(default_factory=lambda: np.empty((0, 0)))
    status: str = OK
    spectrum: Floats = field(default_factory=lambda: np.empty(0))
    sigma: float | None = None
    warnings: tuple[str, ...] = ()
    certificate: float = 1.0
    history: History | None = None
    guesses: int = 0

    def __repr__(self) -> str:
        (k, d), unknown = self.subspace.shape, "not known"
        worth = f"; guesses among them: {self.guesses}" if self.guesses else ""
        if self.certificate < 0.995:
            worth += f", off by a sine of at most {self.certificate:.2g}"
        lines = {
            "status": self.status,
            "value": unknown if self.value is None else f"{self.value:.6g}",
            "x": np.array2string(self.x, 100, 4, prefix=" " * 10, threshold=_MOST_SHOWN),
            "subspace": f"{k} direction{'s' * (k != 1)} of {d:,} inputs{worth}",
            "sigma": unknown if self.sigma is None else f"{self.sigma:.3g}",
        }
        named = [*lines.items(), *(("warning", doubt) for doubt in self.warnings)]
        return "\n".join(f"{name:>8}: {text}" for name, text in named)
