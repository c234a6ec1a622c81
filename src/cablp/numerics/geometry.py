"""Points in balls and on spheres, random subspaces, and the distances between subspaces."""

import math

import numpy as np

from cablp.numerics.arrays import Floats
from cablp.numerics.bases import orthonormal

_MANY_NUMBERS = 512


def squared_lengths(points: Floats) -> Floats:
    """|x|² along the last axis."""
    if points.size < _MANY_NUMBERS:
        return np.asarray(np.vecdot(points, points))
    # This takes longer to start, but is several times quicker on many short rows.
    return np.asarray(np.einsum("...i,...i->...", points, points))


def lengths(points: Floats) -> Floats:
    """|x| along the last axis, which is kept: `np.linalg.norm` without its overhead."""
    return np.asarray(np.sqrt(np.add.reduce(np.square(points), axis=-1, keepdims=True)))


def greatest_length(points: Floats) -> float:
    """The largest |x| along the last axis, or 0 if there is no point."""
    squares = squared_lengths(points)
    return math.sqrt(np.maximum.reduce(squares, None, initial=0) if squares.ndim else squares)


def mapped(points: Floats, matrix: Floats) -> Floats:
    """`points @ matrix.T`, stored by columns: NumPy is several times slower along short rows."""
    return (matrix @ points.T).T if points.ndim == 2 else points @ matrix.T


def sphere_points(count: int, d: int, rng: np.random.Generator) -> Floats:
    """`count` rows uniform on the unit sphere in d dimensions."""
    return onto_sphere(rng.standard_normal((count, d)))


def onto_sphere(points: Floats) -> Floats:
    """`points`, after each row has been divided by its length in place."""
    points /= lengths(points)
    return points


def ball_points(count: int, d: int, radius: float, rng: np.random.Generator) -> Floats:
    """`count` rows uniform in the d-dimensional ball."""
    return sphere_points(count, d, rng) * (radius * rng.random((count, 1)) ** (1 / d))


def into_ball(points: Floats, radius: float) -> Floats:
    """The nearest point of the ball to each point along the last axis, as a new array."""
    if greatest_length(points) < 0.999 * radius:  # The usual case, and twice as quick.
        return np.array(points, dtype=float)
    return np.asarray(points * (radius / np.maximum(lengths(points), radius)))


def random_basis(k: int, d: int, rng: np.random.Generator) -> Floats:
    """k orthonormal rows of length d that span a uniformly random subspace."""
    return completed_basis(np.empty((0, d)), k, rng)


def completed_basis(rows: Floats, k: int, rng: np.random.Generator) -> Floats:
    """Orthonormal `rows`, followed by random ones up to k in all."""
    known, d = rows.shape
    return np.ascontiguousarray(orthonormal(np.vstack([rows, rng.standard_normal((k - known, d))])))


def subspace_error(estimate: Floats, basis: Floats) -> float:
    """The subspace error E = ‖ÂᵀÂ − AᵀA‖_F, for two matrices with orthonormal rows.

    It is summed from the parts of each outside the other, which keeps small errors accurate.
    """
    overlap = estimate @ basis.T
    outside = np.linalg.norm(estimate - overlap @ basis)
    missed = np.linalg.norm(basis - overlap.T @ estimate)
    return float(np.hypot(outside, missed))


def largest_sine(estimate: Floats, basis: Floats) -> float:
    """sin θ_max between the spans of two matrices with equally many orthonormal rows."""
    return float(np.linalg.norm(estimate - estimate @ basis.T @ basis, 2))
