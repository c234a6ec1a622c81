"""Three engineering formulas, each on its usual box.

They are those of Surjanovic and Bingham's Virtual Library of Simulation Experiments
(sfu.ca/~ssurjano). Each takes its inputs along the first axis, in the order of its bounds.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cablp.numerics.arrays import Floats


class Formula(NamedTuple):
    """A function, and a pair (low, high) for each of its inputs."""

    function: Callable[[Floats], Floats]
    bounds: list[tuple[float, float]]

    def on_cube(self, rows: Floats) -> Floats:
        """Its value at each row of [−1, 1]^k, which stands for its box."""
        low, high = np.array(self.bounds).T
        return self.function((low + (high - low) * (rows + 1) / 2).T)


def _borehole(inputs: Floats) -> Floats:
    """The flow of water through a borehole between two aquifers."""
    radius, influence, upper, upper_head, lower, lower_head, length, conductivity = inputs
    log = np.log(influence / radius)
    resistance = 1 + 2 * length * upper / (log * radius**2 * conductivity) + upper / lower
    return np.asarray(2 * np.pi * upper * (upper_head - lower_head) / (log * resistance))


def _piston(inputs: Floats) -> Floats:
    """The time of one cycle of a piston in a cylinder."""
    mass, area, first_volume, spring, pressure, outside, inside = inputs
    gas = pressure * first_volume * outside / inside
    force = pressure * area + 19.62 * mass - spring * first_volume / area
    volume = area / (2 * spring) * (np.sqrt(force**2 + 4 * spring * gas) - force)
    return np.asarray(2 * np.pi * np.sqrt(mass / (spring + area**2 * gas / volume**2)))


def _wing_weight(inputs: Floats) -> Floats:
    """The weight of a light aircraft's wing."""
    area, fuel, aspect, sweep, pressure, taper, thickness, load, gross, paint = inputs
    cosine = np.cos(np.radians(sweep))
    shape = (aspect / cosine**2) ** 0.6 * taper**0.04 * (100 * thickness / cosine) ** -0.3
    duty = fuel**0.0035 * pressure**0.006 * (load * gross) ** 0.49
    return np.asarray(0.036 * area**0.758 * shape * duty + area * paint)


FORMULAS = {
    "borehole": Formula(
        _borehole,
        [(0.05, 0.15), (100, 50_000), (63_070, 115_600), (990, 1110),
         (63.1, 116), (700, 820), (1120, 1680), (9855, 12_045)],
    ),
    "piston": Formula(
        _piston,
        [(30, 60), (0.005, 0.02), (0.002, 0.01), (1000, 5000),
         (90_000, 110_000), (290, 296), (340, 360)],
    ),
    "wing_weight": Formula(
        _wing_weight,
        [(150, 200), (220, 300), (6, 10), (-10, 10), (16, 45),
         (0.5, 1), (0.08, 0.18), (2.5, 6), (1700, 2500), (0.025, 0.08)],
    ),
}  # fmt: skip
