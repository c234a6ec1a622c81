"""A mean reward r(x) = g(Ax) on a ball, with what only the referee may know about it."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from cablp import plugins
from cablp.link import DerivativeBounds, Link
from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import completed_basis, mapped, random_basis
from cablp.validation import dimensions, real_array, real_number


class Ridge:
    """r(x) = g(Ax) for |x| ≤ radius, where `matrix` is any k×d matrix A of rank k.

    A is split as `stretch @ basis`, with orthonormal rows in `basis`. The theory's g, to which
    C₂ refers, is z ↦ link(stretch @ z); it is `link` itself if A's rows are orthonormal.
    """

    clips = False
    """Whether an arm outside the ball is allowed, since the reward clips it to a cube."""

    def __init__(self, link: Link, matrix: ArrayLike, radius: float) -> None:
        self.link = link
        self.matrix = real_array("matrix", matrix, ndim=2)
        self.radius = real_number("radius", radius, positive=True)
        self.d, self.k = dimensions(*self.matrix.shape[::-1])
        if self.k != link.k:
            raise ValueError(f"matrix must have the link's k = {link.k} rows, not {self.k}")
        if (rank := np.linalg.matrix_rank(self.matrix)) < self.k:
            raise ValueError(
                f"matrix has rank {rank} but {self.k} rows; give {self.k} independent rows"
            )
        left, singular, right = np.linalg.svd(self.matrix, full_matrices=False)
        self.basis: Floats = left @ right
        self.stretch: Floats = (left * singular) @ left.T

    def turned(self, angle: float, rng: np.random.Generator) -> "Ridge":
        """The same g, with each row of A turned by `angle` towards a random direction outside it.

        π/2 gives an orthogonal subspace. Generators in the same state turn it the same way.
        """
        angle = real_number("angle", angle)
        if 2 * self.k > self.d:
            raise ValueError(f"to turn k = {self.k} directions, d must be at least {2 * self.k}")
        towards = completed_basis(self.basis, 2 * self.k, rng)[self.k :]
        basis = math.cos(angle) * self.basis + math.sin(angle) * towards
        return Ridge(self.link, self.stretch @ basis, self.radius)

    def value(self, x: Floats) -> Floats:
        """r at each arm along the last axis."""
        return self.link.value(mapped(np.asarray(x), self.matrix))

    def value_within(self, basis: Floats, points: Floats) -> Floats:
        """r at the arms `points @ basis`, without forming them."""
        return self.link.value(mapped(points, self.matrix @ basis.T))

    def gradient(self, x: Floats) -> Floats:
        """∇r, of shape (..., d)."""
        return self.link.gradient(x @ self.matrix.T) @ self.matrix

    def hessian(self, x: Floats) -> Floats:
        """∇²r, of shape (..., d, d)."""
        return self.matrix.T @ self.link.hessian(x @ self.matrix.T) @ self.matrix

    def best_arm_within(self, basis: Floats) -> Floats:
        """x**, the best arm in the span of the orthonormal rows of `basis`."""
        return self.link.maximiser(self.matrix @ basis.T, self.radius) @ basis

    @cached_property
    def best_arm(self) -> Floats:
        """x*, the best arm in the ball."""
        return self.best_arm_within(self.basis)

    @cached_property
    def maximum(self) -> float:
        """r(x*), against which regret is measured."""
        return float(self.value(self.best_arm))

    def mismatch(self, basis: Floats) -> float:
        """r(x*) − r(x**): what each round in the span of `basis` must lose, R₃ / n₂."""
        return max(0.0, self.maximum - float(self.value(self.best_arm_within(basis))))

    @cached_property
    def derivative_bounds(self) -> DerivativeBounds:
        """Bounds on |r|, |∇r| and ‖∇²r‖ over the ball."""
        scale = float(np.linalg.norm(self.stretch, 2))
        value, gradient, hessian = self.link.derivative_bounds(scale * self.radius)
        return DerivativeBounds(value, scale * gradient, scale**2 * hessian)

    @property
    def c2(self) -> float:
        """C₂, a bound on g and its partial derivatives up to order 2. Infinite if g isn't C²."""
        return max(self.derivative_bounds)

    def alpha(self, rng: np.random.Generator, samples: int = 100_000) -> float:
        """A Monte Carlo estimate of α, the k-th eigenvalue of E[∇r ∇rᵀ] on the unit sphere."""
        # Only k coordinates of a point matter; the others enter through their squared length.
        inside = rng.standard_normal((samples, self.k))
        outside = 2 * rng.standard_gamma((self.d - self.k) / 2, samples)
        length = np.sqrt(np.einsum("ij,ij->i", inside, inside) + outside)
        y = mapped(inside, self.stretch) / length[:, None]
        gradients = mapped(self.link.gradient(y), self.stretch)
        return float(np.linalg.eigvalsh(gradients.T @ gradients / samples)[0])


def random_ridge(reward: str, d: int, k: int, radius: float, rng: np.random.Generator) -> Ridge:
    """A member of the named family in a random subspace. Its g doesn't depend on d."""
    d, k = dimensions(d, k)
    link = plugins.load("reward", reward)(k, radius, rng)
    return Ridge(link, random_basis(k, d, rng), radius)
