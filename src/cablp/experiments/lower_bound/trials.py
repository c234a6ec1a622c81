"""One player on one needle."""

from typing import Any

from cablp.audit.seeds import Seeds
from cablp.audit.spec import Row
from cablp.environment.rewards._hard import needle, needle_places
from cablp.experiments._harness.floors.players import regret_of
from cablp.problem import Problem


def needles(
    seeds: Seeds, *, player: str, d: int, k: int, n: int, height: float, sigma: float
) -> Row:
    """The player's total regret, and the number K_h of places at which the needle could stand."""
    problem = Problem(d, k, n, sigma)
    link = needle(height, k, problem.radius, seeds.rng("reward"))
    return {
        "total": regret_of(player, seeds, link, problem),
        "places": len(needle_places(height, k, problem.radius)),
    }


def planted(seeds: Seeds, *, fault: str, horizon: int, **cell: Any) -> Row:
    """The same with a fault: the player is told where the needle is."""
    setting: dict[str, Any] = {"player": fault, "n": horizon}
    return setting | needles(seeds, **setting, **cell)
