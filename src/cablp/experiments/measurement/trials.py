"""Each term of (4.6), computed apart from the plays that it should explain.

A `step_share` is ε over the longest step that stays in the ball.
"""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from cablp.audit.seeds import Seeds
from cablp.audit.spec import Row
from cablp.experiments._harness.phase1.probe import Phase1Probe, draw_probe
from cablp.numerics.arrays import Floats
from cablp.numerics.sensing import forward

_QUADRATURE_NODES = 12
_DIFFERENCE_STEP = 1e-5
# The controls play directions that are scaled by this, or add this multiple of |x|² to the reward.
_WRONG_SCALE = 0.9
_FULL_RANK_WEIGHT = 1e-2


def terms(seeds: Seeds, *, step_share: float, repeats: int, **instance: Any) -> Row:
    """What is left of y after subtracting Φ(X), w and H, and the largest |H_i| that was played."""
    probe = draw_probe(seeds, **instance)
    step, phi = step_share * probe.longest_step, probe.design.phi
    linear = forward(phi, probe.gradients)
    noise = _noise_term(probe, step, repeats, seeds.rng("noise"))
    taylor = _taylor_term(probe, step)

    shrunk = replace(probe, design=replace(probe.design, phi=_WRONG_SCALE * phi))
    y, wrong_y = (
        played.measure(step, repeats, seeds.rng("noise")).summed_differences
        for played in (probe, shrunk)
    )
    explained, size = linear + noise + taylor, np.abs(y).max()
    return {
        "identity_error": np.abs(y - explained).max() / size,
        "identity_error_wrong_scale": np.abs(wrong_y - explained).max() / size,
        "taylor": np.abs(y - linear - noise).max(),
        "taylor_wrong_scale": np.abs(wrong_y - linear - noise).max(),
        "step": step,
        "c2": probe.ridge.c2,
        "off_sphere": np.abs(np.linalg.norm(probe.design.centres, axis=1) - 1).max(),
    }


def _noise_term(probe: Phase1Probe, step: float, repeats: int, rng: np.random.Generator) -> Floats:
    """w, from the stream that the plays will use: the centres first, then each centre's steps."""
    at_centres = rng.standard_normal(probe.n_centres)
    at_steps = rng.standard_normal((probe.n_centres, probe.n_directions))
    summed = at_steps.sum(axis=0) - at_centres.sum()
    return np.asarray(probe.sigma / math.sqrt(repeats) * summed / step)


def _taylor_term(probe: Phase1Probe, step: float) -> Floats:
    """H_i = ε Σ_j ∫₀¹ (1 − t) φ_ijᵀ ∇²r(x_j + t ε φ_ij) φ_ij dt, by Gauss–Legendre."""
    ridge = probe.ridge
    centres = probe.design.centres @ ridge.matrix.T
    directions = probe.design.phi.transpose(0, 2, 1) @ ridge.matrix.T
    nodes, weights = np.polynomial.legendre.leggauss(_QUADRATURE_NODES)
    total = np.zeros(len(directions))
    for t, weight in zip((nodes + 1) / 2, weights / 2, strict=True):
        hessians = ridge.link.hessian(centres + t * step * directions)
        total += weight * (1 - t) * np.einsum("ija,ijab,ijb->i", directions, hessians, directions)
    return step * total


def rank(seeds: Seeds, *, d: int, k: int, fault: str, **instance: Any) -> Row:
    """The share of ‖X‖_F beyond its k-th singular value.

    X comes from the reward's values alone, since the chain rule would build its rank in.
    """
    probe = draw_probe(seeds, d=d, k=k, n_directions=1, **instance)
    weight = _FULL_RANK_WEIGHT if fault == "full_rank" else 0.0

    def value(x: Floats) -> Floats:
        return np.asarray(probe.ridge.value(x) + weight * np.square(x).sum(axis=-1))

    centres, steps = probe.design.centres[:, None], _DIFFERENCE_STEP * np.eye(d)
    singular = np.linalg.svd(value(centres + steps) - value(centres - steps), compute_uv=False)
    return {
        "beyond_rank": float(np.linalg.norm(singular[k:]) / np.linalg.norm(singular)),
        "c2": probe.ridge.c2,
    }


def covariance(
    seeds: Seeds, *, step_share: float, repeats: int, replays: int, **instance: Any
) -> list[Row]:
    """For each lag, the mean product w_i w_(i+lag) over `replays` plays of one design."""
    probe, rng = draw_probe(seeds, **instance), seeds.rng("noise")
    step, n_directions = step_share * probe.longest_step, probe.n_directions
    clean = replace(probe, sigma=0.0).measure(step, repeats, rng).summed_differences
    count = max(replays, n_directions)
    noisy = [probe.measure(step, repeats, rng).summed_differences for _ in range(count)]
    noise = np.array(noisy) - clean
    # The control takes each w_i from another replay, so that no two share the centres' noise.
    fresh = np.column_stack([np.roll(column, i) for i, column in enumerate(noise.T)])
    products, fresh_products = noise.T @ noise / count, fresh.T @ fresh / count
    return [
        {
            "lag": lag,
            "product": products.diagonal(lag).mean(),
            "product_fresh_centres": fresh_products.diagonal(lag).mean(),
            "step": step,
        }
        for lag in range(n_directions)
    ]
