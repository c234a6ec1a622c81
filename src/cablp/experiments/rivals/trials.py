"""One run of one method."""

from cablp.audit.seeds import Seeds
from cablp.audit.spec import Row
from cablp.experiments._common.races.trials import race
from cablp.problem import Problem


def compare(
    seeds: Seeds, *, method: str, reward: str, d: int, k: int, sigma: float, n: int, **horizons: int
) -> Row:
    """The `horizons` have already decided which cells run."""
    return race(seeds, method, reward, Problem(d, k, n, sigma))
