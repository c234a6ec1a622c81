"""Phase 2 alone."""

from dataclasses import replace
from typing import Any

import numpy as np

from cablp.audit.seeds import Seeds
from cablp.audit.spec import Row
from cablp.bounds.run_parameters import grid_resolution
from cablp.experiments._common.rates.trials import CONTROL_SIGMA, phase2_alone
from cablp.numerics.arrays import Floats
from cablp.numerics.lattice import lattice
from cablp.requests import Plays
from cablp.stages import BanditStage, Search, search_points

_FROZEN_RESOLUTION = 10


def bandit_run(seeds: Seeds, **cell: Any) -> Row:
    return phase2_alone(seeds, **cell)


def _on_lattice(resolution: float) -> BanditStage:
    def play(search: Search, rng: np.random.Generator) -> Plays[Floats]:
        return search_points(search, lattice(len(search.basis), resolution, search.radius))

    return play


def resolutions(seeds: Seeds, *, fineness: float, **cell: Any) -> Row:
    resolution = fineness * grid_resolution(cell["n"], cell["k"])
    return phase2_alone(seeds, bandit=_on_lattice(resolution), **cell)


def planted(seeds: Seeds, *, fault: str, horizon: int) -> Row:
    """A player that never explores, or a lattice that doesn't grow with the horizon."""
    setting: dict[str, Any] = {"reward": "cone", "k": 1, "n": horizon, "sigma": CONTROL_SIGMA}
    if fault == "frozen_grid":
        return setting | phase2_alone(seeds, bandit=_on_lattice(_FROZEN_RESOLUTION), **setting)
    return setting | phase2_alone(
        seeds, bandit="lattice", tamper=lambda request: replace(request, width=0.0), **setting
    )
