"""The paper's design: centres uniform on the sphere, directions with entries ±1/√m_Φ."""

import numpy as np

from cablp.numerics.geometry import sphere_points
from cablp.stages import Design


def draw(d: int, n_centres: int, n_directions: int, rng: np.random.Generator) -> Design:
    centres = sphere_points(n_centres, d, rng)
    positive = rng.integers(2, size=(n_directions, d, n_centres), dtype=np.bool_)
    size = n_directions**-0.5
    return Design(centres, np.where(positive, size, -size))
