"""Link functions with closed-form derivatives, from which the reward families are built."""

import math
from collections.abc import Sequence

import numpy as np

from cablp.link import DerivativeBounds, Link, nearest_in_ball
from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import random_basis, sphere_points


class SinglePeak(Link):
    """A g that falls with |W(y − centre)|, so that its maximum on any ellipsoid is exact."""

    def __init__(self, centre: Floats, metric: Floats | None = None) -> None:
        super().__init__(len(centre))
        self.centre = centre
        self.metric = np.eye(self.k) if metric is None else metric
        self.curvature = self.metric.T @ self.metric
        self.stretch = float(np.linalg.norm(self.metric, 2))

    def squared_distance(self, y: Floats) -> Floats:
        return np.asarray(np.square((y - self.centre) @ self.metric.T).sum(axis=-1))

    def farthest(self, radius: float) -> float:
        """A bound on |W(y − centre)| over the ball."""
        return self.stretch * radius + float(np.linalg.norm(self.metric @ self.centre))

    def landmarks(self) -> Floats:
        return self.centre[None]

    def maximiser(self, matrix: Floats, radius: float) -> Floats:
        return nearest_in_ball(self.metric @ matrix, self.metric @ self.centre, radius)


class Paraboloid(SinglePeak):
    """g(y) = 1 − |W(y − centre)|² / 2."""

    def value(self, y: Floats) -> Floats:
        return 1 - self.squared_distance(y) / 2

    def gradient(self, y: Floats) -> Floats:
        return (self.centre - y) @ self.curvature

    def hessian(self, y: Floats) -> Floats:
        return np.broadcast_to(-self.curvature, (*y.shape, self.k))

    def derivative_bounds(self, radius: float) -> DerivativeBounds:
        far = self.farthest(radius)
        return DerivativeBounds(max(1, far**2 / 2 - 1), self.stretch * far, self.stretch**2)


class Bump(SinglePeak):
    """g(y) = exp(−|W(y − centre)|² / 2)."""

    def value(self, y: Floats) -> Floats:
        return np.exp(-self.squared_distance(y) / 2)

    def gradient(self, y: Floats) -> Floats:
        return self.value(y)[..., None] * ((self.centre - y) @ self.curvature)

    def hessian(self, y: Floats) -> Floats:
        pull = (self.centre - y) @ self.curvature
        outer = pull[..., :, None] * pull[..., None, :]
        return np.asarray(self.value(y)[..., None, None] * (outer - self.curvature))

    def derivative_bounds(self, radius: float) -> DerivativeBounds:
        return DerivativeBounds(1.0, self.stretch / math.sqrt(math.e), self.stretch**2)


class WeightedSum(Link):
    """g(y) = Σ weight · part(y)."""

    def __init__(self, weights: Sequence[float], parts: Sequence[Link]) -> None:
        super().__init__(parts[0].k)
        self.terms = list(zip(weights, parts, strict=True))

    def value(self, y: Floats) -> Floats:
        return np.asarray(sum(weight * part.value(y) for weight, part in self.terms))

    def gradient(self, y: Floats) -> Floats:
        return np.asarray(sum(weight * part.gradient(y) for weight, part in self.terms))

    def hessian(self, y: Floats) -> Floats:
        return np.asarray(sum(weight * part.hessian(y) for weight, part in self.terms))

    def derivative_bounds(self, radius: float) -> DerivativeBounds:
        each = [abs(w) * np.array(part.derivative_bounds(radius)) for w, part in self.terms]
        return DerivativeBounds(*np.sum(each, axis=0).tolist())

    def landmarks(self) -> Floats:
        return np.vstack([part.landmarks() for _, part in self.terms])


def random_centre(k: int, nearest: float, farthest: float, rng: np.random.Generator) -> Floats:
    """A point in a uniform direction, at a uniform distance from the origin."""
    return np.asarray(sphere_points(1, k, rng)[0] * rng.uniform(nearest, farthest))


def random_metric(k: int, rng: np.random.Generator) -> Floats:
    """A mild stretch along random axes, so that the slope at 0 doesn't point at the peak."""
    return rng.uniform(0.75, 1.25, (k, 1)) * random_basis(k, k, rng)
