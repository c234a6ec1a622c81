"""The energy model of a complex cell in the visual cortex (Adelson and Bergen, 1985).

An arm is an image of contrasts, and the ball bounds its root-mean-square contrast. The sizes of
the filters and the firing rates are our choice.
"""

import math

import numpy as np

from cablp.environment import Environment
from cablp.link import Link
from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import sphere_points
from cablp.ridge import Ridge

SIDE = 16
_WAVELENGTH, _ENVELOPE, _ORIENTATION = 6.0, 2.5, math.radians(30)
_IMAGES_AT_ONCE = 4096


def gabor_pair() -> Floats:
    """The even and the odd filter as orthonormal rows. Their symmetry makes them orthogonal."""
    down, right = np.indices((SIDE, SIDE)).reshape(2, -1) - (SIDE - 1) / 2
    phase = 2 * math.pi * (right * math.cos(_ORIENTATION) + down * math.sin(_ORIENTATION))
    envelope = np.exp(-(right**2 + down**2) / (2 * _ENVELOPE**2))
    pair = envelope * np.array([np.cos(phase / _WAVELENGTH), np.sin(phase / _WAVELENGTH)])
    return np.asarray(pair / np.linalg.norm(pair, axis=1, keepdims=True))


class Energy(Link):
    """The mean spike count, resting + gain · |y|²."""

    def __init__(self, resting: float, gain: float) -> None:
        super().__init__(2)
        self.resting, self.gain = resting, gain

    def value(self, y: Floats) -> Floats:
        return np.asarray(self.resting + self.gain * np.square(y).sum(axis=-1))

    def maximiser(self, matrix: Floats, radius: float) -> Floats:
        return np.asarray(radius * np.linalg.svd(matrix)[2][0])


def cell_ridge(resting: float, driven: float, radius: float) -> Ridge:
    """A blank image gives `resting` spikes on average, and the best images `driven` more."""
    return Ridge(Energy(resting, driven / radius**2), gabor_pair(), radius)


def spike_counts(means: Floats, rng: np.random.Generator) -> Floats:
    return np.asarray(rng.poisson(means), dtype=float)


def aligned(estimate: Floats, truth: Floats) -> Floats:
    """The rotation or reflection of the rows of `estimate` that is nearest to `truth`."""
    left, _, right = np.linalg.svd(truth @ estimate.T)
    return np.asarray(left @ right @ estimate)


def spike_triggered_covariance(
    environment: Environment, n: int, rng: np.random.Generator
) -> Floats:
    """Show n white-noise images at full contrast, and return the two strongest filters.

    They are the top eigenvectors of Σ (count − mean count) x xᵀ. Taking the mean off removes the
    images' own sampling noise.
    """
    d, radius = environment.reward.d, environment.reward.radius
    triggered, shown, spikes = np.zeros((d, d)), np.zeros((d, d)), 0.0
    for start in range(0, n, _IMAGES_AT_ONCE):
        images = radius * sphere_points(min(_IMAGES_AT_ONCE, n - start), d, rng)
        counts = environment.play_many(images)
        weighted = images[counts > 0] * np.sqrt(counts[counts > 0])[:, None]
        triggered += weighted.T @ weighted
        shown += images.T @ images
        spikes += counts.sum()
    return np.asarray(np.linalg.eigh(triggered - spikes / n * shown)[1][:, :-3:-1].T)
