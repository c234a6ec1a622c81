"""The selector's speed against CVXPY with SCS, and its memory on a large problem."""

import math
import multiprocessing
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import TypeVar

import numpy as np

from cablp.benchmarks import peak_memory_bytes
from cablp.numerics.arrays import Floats
from cablp.numerics.selector import dantzig_selector
from cablp.numerics.sensing import adjoint, forward

_Value = TypeVar("_Value")
_RANK = 3
_NOISE = 0.05
_SEEDS = range(3)
_REPEATS = 5


def measure() -> list[dict[str, object]]:
    """One row for the speed ratio, and two for the large problem."""
    return [_speed_row(), *_large_rows()]


def _instance(d: int, n_centres: int, n_directions: int, seed: int) -> tuple[Floats, Floats, float]:
    """Bernoulli Φ, y from a low-rank X with ‖X‖_F = 1 and 5% noise, and λ = ‖Φ*(noise)‖."""
    rng = np.random.default_rng(seed)
    phi = np.empty((n_directions, d, n_centres))
    for row in phi:  # Row by row, so that no second array of this size exists.
        row[:] = rng.choice([-1, 1], row.shape) / math.sqrt(n_directions)
    truth = rng.normal(size=(d, _RANK)) @ rng.normal(size=(_RANK, n_centres))
    noise = rng.normal(size=n_directions) * _NOISE / math.sqrt(n_directions)
    y = forward(phi, truth / np.linalg.norm(truth)) + noise
    return phi, y, float(np.linalg.norm(adjoint(phi, noise), 2))


def _timed(run: Callable[[], _Value]) -> tuple[float, _Value]:
    start = time.process_time()
    value = run()
    return time.process_time() - start, value


def _plain_cvxpy(phi: Floats, y: Floats, lam: float, tol: float) -> tuple[float, float]:
    """The CPU time and the optimal value of (4.10), typed into CVXPY as it stands.

    This is one run of SCS at its own tolerance. Unlike solver="cvxpy", it certifies nothing.
    """
    import cvxpy

    start = time.process_time()
    flat = phi.reshape(len(phi), -1)
    matrix = cvxpy.Variable(phi.shape[1:])
    residual = (y @ flat - (flat.T @ flat) @ matrix.flatten("C")).reshape(matrix.shape, order="C")
    program = cvxpy.Problem(
        cvxpy.Minimize(cvxpy.normNuc(matrix)), [cvxpy.sigma_max(residual) <= lam]
    )
    program.solve(solver="SCS", eps_abs=tol, eps_rel=tol)
    if program.status != "optimal":
        raise RuntimeError(f"SCS stopped as {program.status}, so there is no time to compare with")
    return time.process_time() - start, float(program.value)


def _speed_row() -> dict[str, object]:
    tol, ours, theirs, differences, converged = 1e-4, [], [], [], True
    for seed in _SEEDS:
        phi, y, lam = _instance(40, 20, 450, seed)
        runs = [_timed(partial(dantzig_selector, phi, y, lam, tol=tol)) for _ in range(_REPEATS)]
        seconds, value = _plain_cvxpy(phi, y, lam, tol)
        result = runs[0][1]
        ours.append(statistics.median(elapsed for elapsed, _ in runs))
        theirs.append(seconds)
        differences.append(abs(np.linalg.norm(result.matrix, "nuc") / value - 1))
        converged &= result.converged
    ratio = sum(theirs) / sum(ours)
    return _row(
        "Dantzig selector against CVXPY with SCS, d = 40, m_X = 20, m_Φ = 450, tolerance 1e-4",
        (ratio, "×", "≥ 200", converged and ratio >= 200),
        f"{statistics.mean(ours) * 1e3:.1f} ms against {statistics.mean(theirs):.2f} s, set-up "
        f"included, mean of {len(ours)} instances; optimal values within {max(differences):.1e}",
    )


def _solve_large() -> tuple[float, float, str]:
    """The gap, the process's peak memory in GB, and a description of the run."""
    phi, y, lam = _instance(1000, 20, 9000, seed=0)
    seconds, result = _timed(partial(dantzig_selector, phi, y, lam, tol=1e-3, max_iterations=300))
    peak = peak_memory_bytes() / 1e9
    detail = (
        f"{seconds:.0f} s, {result.iterations} iterations, rank {result.rank}; "
        f"Φ itself takes {phi.nbytes / 1e9:.2f} GB"
    )
    return result.gap, peak, detail


def _large_rows() -> list[dict[str, object]]:
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as fresh:
        gap, peak, detail = fresh.submit(_solve_large).result()
    sizes = f"d = 1000, m_X = 20, k = {_RANK}, m_Φ = 9000"
    return [
        _row(f"Dantzig selector's gap, {sizes}", (gap, "gap", "≤ 1e-3", gap <= 1e-3), detail),
        _row(f"Dantzig selector's peak memory, {sizes}", (peak, "GB", "≤ 4", peak <= 4), detail),
    ]


def _row(name: str, outcome: tuple[float, str, str, bool], detail: str) -> dict[str, object]:
    value, unit, target, met = outcome
    return {
        "name": name,
        "value": value,
        "unit": unit,
        "target": target,
        "met": met,
        "detail": detail,
    }
