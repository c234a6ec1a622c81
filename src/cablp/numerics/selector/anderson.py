"""Anderson acceleration of a fixed-point iteration, with a safeguard."""

import numpy as np
from scipy.linalg import lapack

from cablp.numerics.arrays import Floats


class Anderson:
    """Extrapolates x ← x + step(x) from the last `memory` steps, by least squares (type II).

    An extrapolated point whose step is longer than the one before is dropped for the plain iterate.
    """

    def __init__(self, size: int, memory: int) -> None:
        self._step_changes = np.zeros((memory, size))
        self._image_changes = np.zeros((memory, size))
        self._gram = np.zeros((memory, memory))
        self.reset()

    def reset(self) -> None:
        """Forget the past, as is needed when the map changes."""
        self._count = 0
        self._last: tuple[Floats, Floats, float] | None = None

    def advance(self, point: Floats, step: Floats) -> Floats:
        """Return the next point at which to evaluate the map."""
        image, length = point + step, float(step @ step)
        last, self._last = self._last, (image, step, length)
        if last is None:
            return image
        last_image, last_step, last_length = last
        if self._count and not length <= last_length:
            self.reset()
            return last_image
        slot = self._count % len(self._gram)
        self._count += 1
        used = min(self._count, len(self._gram))
        np.subtract(step, last_step, out=self._step_changes[slot])
        np.subtract(image, last_image, out=self._image_changes[slot])
        changes = self._step_changes[:used]
        self._gram[slot, :used] = self._gram[:used, slot] = changes @ changes[slot]
        # The ridge bounds the weights where the steps hardly change.
        self._gram[slot, slot] += 1e-8 * (self._gram[slot, slot] + length)
        _, weights, failed = lapack.dposv(self._gram[:used, :used], changes @ step)
        extrapolated: Floats = image if failed else image - weights @ self._image_changes[:used]
        return extrapolated
