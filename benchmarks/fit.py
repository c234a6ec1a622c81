"""`cablp.fit` beside the variable projection of the package equadratures, if that is installed."""

import math
import sys
import warnings
from functools import partial
from importlib.util import find_spec

import numpy as np

from benchmarks import Row, row, timed
from cablp.environment.ridge import random_ridge
from cablp.fitting import fit
from cablp.numerics.arrays import Floats
from cablp.numerics.bases import orthonormal
from cablp.numerics.geometry import largest_sine, random_basis, sphere_points

_D, _K, _RADIUS = 20, 2, 1.2
_REWARDS = ("bump", "decoy", "peaks", "quadratic")
# Each setting is a number of rows and a σ. A step of the peer's forms k d matrices of rows × rows
# entries, so larger tables take it many minutes.
_SETTINGS = ((300, 0.0), (300, 0.02))
_TABLES_PER_REWARD = 2
_ROUND_OFF = 1e-9
# The peer starts at random, and often fails to leave a bad start, most of all at a high degree.
_STARTS, _START_DEGREE, _PEER_STEPS = 4, 4, 100


def measure() -> list[Row]:
    """Our error and our time over the peer's, in each setting."""
    if find_spec("equadratures") is None:
        print("Skipped, since equadratures isn't installed.", file=sys.stderr)
        return []
    rows = []
    for size, sigma in _SETTINGS:
        tables = [(reward, seed) for reward in _REWARDS for seed in range(_TABLES_PER_REWARD)]
        results = np.array([_compare(reward, size, sigma, seed) for reward, seed in tables])
        sine, peer_sine, seconds, peer_seconds = np.median(results, axis=0)
        name = f"fit against equadratures, {size:,} rows, σ = {sigma:g}"
        ratios = np.divide(*results[:, :2].clip(min=_ROUND_OFF).T)
        errors = (
            f"{sine:.3g} against {peer_sine:.3g}; on single tables the ratio is from "
            f"{ratios.min():.3g} to {ratios.max():.3g}"
        )
        times = f"{seconds:.2f} s against {peer_seconds:.2f} s for one of its starts"
        rows.append(row(f"{name}: median sine", sine / peer_sine, errors, at_most=1))
        rows.append(row(f"{name}: median time", seconds / peer_seconds, times, at_most=1))
    return rows


def _compare(reward: str, size: int, sigma: float, seed: int) -> tuple[float, float, float, float]:
    """Our sine, the peer's, our seconds, and the peer's for one start.

    The peer can't choose a degree, so its best start goes on at ours. Its least true error counts.
    """
    rng = np.random.default_rng(seed)
    ridge = random_ridge(reward, _D, _K, _RADIUS, rng)
    arms = _RADIUS * sphere_points(size, _D, rng)
    values = ridge.value(arms) + sigma * rng.standard_normal(size)
    sine = partial(largest_sine, basis=ridge.basis)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        seconds, ours = timed(partial(fit, arms, values, _K))
        degree = min(ours.degree, _START_DEGREE)
        starts = [random_basis(_K, _D, rng) for _ in range(_STARTS)]
        runs = [timed(partial(_peer, arms, values, degree, start)) for start in starts]
        best = min((basis for _, basis in runs), key=sine)
        peer_sine = min(sine(best), sine(_peer(arms, values, ours.degree, best)))
    return sine(ours.subspace), peer_sine, seconds, float(np.mean([taken for taken, _ in runs]))


def _peer(arms: Floats, values: Floats, degree: int, start: Floats) -> Floats:
    from equadratures import Subspaces

    # It uses these aliases, which NumPy has dropped. A benchmark has a process of its own.
    vars(np).update(math=math, mat=np.asmatrix, asscalar=lambda array: array.item())
    found = Subspaces(
        method="variable-projection",
        sample_points=arms,
        sample_outputs=values,
        subspace_dimension=_K,
        polynomial_degree=degree,
        dr_args={"U0": start.T, "maxiter": _PEER_STEPS},
    )
    # It works on columns that are scaled to [−1, 1].
    return orthonormal(found.get_subspace()[:, :_K].T / np.ptp(arms, axis=0))
