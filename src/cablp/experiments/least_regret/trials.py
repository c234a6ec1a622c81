"""One player on one ring, and the properties of a ring that the proof uses."""

from typing import Any

from scipy.spatial import KDTree

from cablp.audit.seeds import Seeds
from cablp.audit.spec import Row
from cablp.environment.rewards._hard import HIGHEST_ON_RING, ring, ring_places
from cablp.environment.ridge import Ridge
from cablp.experiments._harness.floors.players import regret_of
from cablp.numerics.geometry import random_basis
from cablp.problem import DEFAULT_MARGIN, Problem

_CRITICAL = 0.8


def rings(seeds: Seeds, *, player: str, d: int, k: int, n: int, height: float, sigma: float) -> Row:
    """The player's total regret, and the number K_h of places at which the bump could stand."""
    problem = Problem(d, k, n, sigma)
    link = ring(height, k, problem.radius, seeds.rng("reward"))
    return {
        "total": regret_of(player, seeds, link, problem),
        "places": len(ring_places(height, k, problem.radius)),
    }


def critical(seeds: Seeds, *, k: int, n: int, sigma: float, **cell: Any) -> Row:
    """The same at about the height that makes the lower bound largest, which the proof takes."""
    height = min(_CRITICAL * (sigma**2 / n) ** (2 / (k + 4)), HIGHEST_ON_RING)
    return {"height": height} | rings(seeds, k=k, n=n, height=height, sigma=sigma, **cell)


def shape(seeds: Seeds, *, d: int, k: int, height: float) -> Row:
    """A ring's α, and `overlap`, which is 0 if its bump meets neither the dip nor the next."""
    radius = 1 + DEFAULT_MARGIN
    link, places = ring(height, k, radius, seeds.rng("reward")), ring_places(height, k, radius)
    ridge = Ridge(link, random_basis(k, d, seeds.rng("subspace")), radius)
    nearest = places[KDTree(places).query(link.centre, 2)[1][1]]
    halfway = link.value((link.centre + nearest) / 2)
    return {
        "alpha": ridge.alpha(seeds.rng("alpha"), samples=20_000),
        "overlap": max(float(halfway), 0) + abs(float(link.value(link.centre)) - height),
    }
