"""Tilts the true subspace by a chosen error E, and computes what a round in it loses."""

import math

import numpy as np
from scipy.linalg import subspace_angles

from cablp.audit.seeds import Seeds
from cablp.audit.spec import Row
from cablp.environment.ridge import Ridge, random_ridge
from cablp.link import Link
from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import completed_basis, random_basis, subspace_error
from cablp.problem import DEFAULT_MARGIN

# The linear reward's C₂. It isn't 1, so that a bound without its factor C₂ fails.
_SLOPE = 3.0


def tilt(basis: Floats, shares: Floats, error: float, rng: np.random.Generator) -> Floats:
    """Turn row i of `basis` out of its span by the angle with sin² = shares[i] error² / 2.

    Shares that sum to 1 give the subspace error `error`, up to √2. At most d − k rows can turn.
    """
    k, turned = len(basis), len(shares)
    away = completed_basis(basis, k + turned, rng)[k:]
    squared_sines = (shares * error**2 / 2)[:, None]
    rows = np.sqrt(1 - squared_sines) * basis[:turned] + np.sqrt(squared_sines) * away
    return np.vstack([rows, basis[turned:]])


def random_tilt(ridge: Ridge, error: float, rng: np.random.Generator) -> Floats:
    """A subspace at error E from the true one, with E split at random among random axes."""
    axes = random_basis(ridge.k, ridge.k, rng) @ ridge.basis
    return tilt(axes, rng.dirichlet(np.ones(min(ridge.k, ridge.d - ridge.k))), error, rng)


def worst_tilt(ridge: Ridge, error: float, rng: np.random.Generator) -> Floats:
    """A subspace with all of its error E on the axis of x*: the worst case, to leading order."""
    best = ridge.basis @ ridge.best_arm
    first = best[None] / np.linalg.norm(best) if best.any() else np.empty((0, ridge.k))
    return tilt(completed_basis(first, ridge.k, rng) @ ridge.basis, np.ones(1), error, rng)


def loss_columns(ridge: Ridge, estimate: Floats) -> Row:
    """The loss in the subspace `estimate`, with the constants that its bounds need.

    Columns:
        loss: R₃ / n₂.
        sine: sin θ_max, for the largest principal angle to the true subspace.
        trivial_loss: r(x*) − r(0). Every subspace holds the origin, so none loses more.
        reach: |x*| / (1+ν), which is 1 if the best arm is on the boundary.
        lipschitz: A bound L on |∇r| over the ball.
    """
    missed = ridge.basis - ridge.basis @ estimate.T @ estimate
    return {
        "loss": ridge.mismatch(estimate),
        "sine": min(1.0, float(np.linalg.norm(missed, 2))),
        "trivial_loss": ridge.maximum - float(ridge.value(np.zeros(ridge.d))),
        "reach": float(np.linalg.norm(ridge.best_arm)) / ridge.radius,
        "lipschitz": ridge.derivative_bounds.gradient,
        "c2": ridge.c2,
        "radius": ridge.radius,
    }


def tilted(
    seeds: Seeds,
    *,
    reward: str,
    d: int,
    k: int,
    least_error: float,
    most_error: float,
    levels: int,
    fault: str,
) -> list[Row]:
    """The loss of one random reward, under the random and the worst tilt by each of `levels` E.

    The fault `random_subspace` takes an unrelated subspace, and claims each E for it.
    """
    ridge = random_ridge(reward, d, k, 1 + DEFAULT_MARGIN, seeds.rng("reward"))
    errors = np.unique(np.geomspace(least_error, most_error, levels)).tolist()
    if fault == "random_subspace":
        unrelated = loss_columns(ridge, random_basis(k, d, seeds.rng("tilt")))
        return [{"tilt": "random", "error": error, **unrelated} for error in errors]
    return [
        {"tilt": name, "error": error, **loss_columns(ridge, turn(ridge, error, seeds.rng("tilt")))}
        for name, turn in (("random", random_tilt), ("worst", worst_tilt))
        for error in errors
    ]


class _Linear(Link):
    """g(y) = C₂ (y₁ + … + y_k)."""

    def value(self, y: Floats) -> Floats:
        """g, along the last axis."""
        return np.asarray(_SLOPE * y.sum(axis=-1))

    def gradient(self, y: Floats) -> Floats:
        """∇g, which is C₂ in every entry."""
        return np.full_like(y, _SLOPE)


def linear(
    seeds: Seeds,
    *,
    d: int,
    k: int,
    margin: float,
    least_error: float,
    most_error: float,
    levels: int,
) -> list[Row]:
    """The loss of a linear reward under the worst tilt, beside its closed form `exact_loss`.

    This is the worst case: the proofs use C₂ only to bound the first derivatives, which equal it.
    """
    ridge = Ridge(_Linear(k), random_basis(k, d, seeds.rng("reward")), 1 + margin)
    rows: list[Row] = []
    for error in np.unique(np.geomspace(least_error, most_error, levels)).tolist():
        basis = worst_tilt(ridge, error, seeds.rng("tilt"))
        angle = subspace_angles(basis.T, ridge.basis.T).max()
        # |∇g| (1+ν)(1 − cos θ_max), in a form that doesn't cancel at small angles.
        exact = _SLOPE * math.sqrt(k) * ridge.radius * 2 * math.sin(angle / 2) ** 2
        measured: Row = {"measured_error": subspace_error(basis, ridge.basis), "exact_loss": exact}
        rows.append({"error": error, **loss_columns(ridge, basis), "c2": _SLOPE, **measured})
    return rows
