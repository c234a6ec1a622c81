"""The zooming Phase 2: level by level, and beside its rivals."""

from functools import partial

import numpy as np

from cablp.algorithms.certified import certified, moss_on_coarse_grid
from cablp.audit.instances import drawn_problem, instance
from cablp.audit.seeds import Seeds
from cablp.audit.spec import Row
from cablp.environment.ridge import Ridge
from cablp.rivals import hct
from cablp.simulation import simulate
from cablp.stages import BanditStage, Search
from cablp.stages.bandits import lattice, zoom
from cablp.theory.bounds.zoom_parameters import zoom_curvature

# The best of a grid on pilot seeds, for these rewards at k = 2.
_HCT = {"smoothness": 2.0, "halving": 2.0, "confidence": 0.008, "box": 1.0}
_OF_A_SPLIT = ("cubes", "regret", "worst_gap", "best_gap", "on_rim")


def true_curvature(ridge: Ridge) -> float:
    """The L′₂ that Theorem 8's zooming search is told."""
    _, lipschitz, curvature = ridge.derivative_bounds
    return zoom_curvature(curvature, lipschitz, ridge.radius)


def levels(seeds: Seeds, *, reward: str, k: int, n: int, sigma: float, fault: str) -> list[Row]:
    """A row for each level that was split, or one of zeros if none was.

    With the fault `no_allowance`, it is told that L′₂ = 0.

    Returns:
        total, arms: The whole run's regret, and the most cubes that any level split.
        side, cubes, regret: The side of this level's cubes, how many it began with, and its regret.
        worst_gap: The most that the arm of a split cube loses in a round.
        best_gap, on_rim: What the arm of the cube with the best arm loses (NaN if that cube was
            dropped), and whether that cube may meet the sphere.
    """
    problem = drawn_problem(seeds, k, k, n, sigma)
    environment = instance(seeds, reward, problem)
    ridge, rows = environment.reward, list[Row]()
    began, spent = zoom.Cubes.covering(k, problem.radius), 0.0
    run: Row = {"arms": 1}

    def note(cubes: zoom.Cubes) -> None:
        nonlocal began, spent
        gaps = ridge.maximum - ridge.value(cubes.points)
        distances = np.abs(cubes.centres - ridge.best_arm).max(axis=1)
        own = int(np.argmin(distances))
        rows.append(
            {
                "level": len(rows),
                "side": cubes.side,
                "cubes": len(began.centres),
                "regret": environment.regret.total - spent,
                "worst_gap": float(gaps.max()),
                "best_gap": gaps[own] if distances[own] <= cubes.side / 2 + 1e-7 else np.nan,
                "on_rim": int(cubes.on_rim[own, 0]),
            }
        )
        run["arms"] = max(int(run["arms"]), len(gaps))
        began, spent = cubes.split(), environment.regret.total

    search, told = Search(np.eye(k), problem.radius, n, sigma, "moss"), true_curvature(ridge)
    plays = zoom.play(search, seeds.rng("method"), 0 if fault == "no_allowance" else told, note)
    simulate(plays, environment)
    if not rows:
        rows.append({"level": 0, "side": began.side, **dict.fromkeys(_OF_A_SPLIT, 0)})
    run |= {
        "total": environment.regret.total,
        "bend": told,
        "largest": ridge.derivative_bounds.value,
    }
    return [row | run for row in rows]


def learnt(seeds: Seeds, *, reward: str, d: int, k: int, n: int, sigma: float, fault: str) -> Row:
    """The regret of the certified algorithm, which zooms in the subspace that it has learnt."""
    problem = drawn_problem(seeds, d, k, n, sigma)
    environment = instance(seeds, reward, problem)
    told = 0 if fault == "no_allowance" else true_curvature(environment.reward)
    bandit = partial(zoom.play, curvature=told)
    simulate(certified(problem, seeds.rng("method"), bandit=bandit), environment)
    return {"total": environment.regret.total}


def race(seeds: Seeds, *, player: str, reward: str, k: int, n: int, sigma: float) -> Row:
    """One player's regret in the true subspace."""
    problem, rng = drawn_problem(seeds, k, k, n, sigma), seeds.rng("method")
    environment = instance(seeds, reward, problem)
    bandits: dict[str, BanditStage] = {
        "zoom": partial(zoom.play, curvature=true_curvature(environment.reward)),
        "zoom_untold": zoom.play,
        "ucb1": lattice.play,
        "moss": moss_on_coarse_grid,
    }
    if player == "hct":
        hct.run(problem, environment, rng, **_HCT)
    else:
        search = Search(np.eye(k), problem.radius, n, sigma, "ucb1" if player == "ucb1" else "moss")
        simulate(bandits[player](search, rng), environment)
    return {"total": environment.regret.total}
