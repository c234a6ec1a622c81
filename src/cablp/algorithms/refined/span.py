"""The span of the gradients measured so far, and how many of its directions have evidence."""

import numpy as np

from cablp.algorithms.refined.gradients import Gradients
from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import completed_basis

_MARGIN = 2.0
_CRUDE = 0.3
_BEND_SCORE = 2.5
_MEMORY = 0.5
_SECANT_ERROR = 0.1
_LEAK_ERROR = 0.4
_LEAST_VARIANCE_RATIO = 1e-10


class Span:
    """Principal directions of gradients, each scaled to unit noise across the axes of its time.

    Attributes:
        directions: Up to `most` orthonormal rows. The first `found` stand out from the noise,
            and are ordered by strength.
        promising: Whether the reward bent along the latest guess, although it isn't found yet.
        errors: The estimated sin² of the angle between each found direction and A's row space.
    """

    def __init__(self, d: int, most: int, rng: np.random.Generator) -> None:
        self.d, self.most, self.rng = d, most, rng
        self.directions = completed_basis(np.empty((0, d)), most, rng)
        self.found, self.promising = 0, False
        self.errors = np.empty(0)
        self._rows = np.empty((0, d))
        self._noise = np.zeros((d, d))
        self._weights = np.empty(0)
        self._recent = np.empty((0, d))

    def add(self, gradients: Gradients) -> None:
        rows, axes = gradients.rows, gradients.axes
        slopes = rows @ axes.T
        power = np.square(slopes).mean(axis=0)
        along, across = self._variances(gradients, power)
        scale = 1 / np.sqrt(across)[:, None]
        self._rows = np.vstack([self._rows, rows * scale])
        excess = (along * scale**2 - 1).sum(axis=0)
        self._noise += len(rows) * np.eye(self.d) + (axes.T * excess) @ axes
        # A flat, noiseless start has huge weights and no slopes. It must not shrink the spectrum.
        self._weights = np.append(np.minimum(self._weights, 1 / across.min()), 1 / across)
        # Slopes along the axes are the noisier ones. Unshrunk, they would keep a barren axis.
        noise_share = np.minimum(gradients.along.mean(axis=0) / power, 1)
        self._recent = np.vstack(
            [_MEMORY * self._recent, (rows - (slopes * noise_share) @ axes) * scale]
        )
        self._decompose()
        moves = gradients.centres[:, -1] - gradients.centres[:, -1].mean()
        bent = abs(moves @ slopes[:, -1]) > _BEND_SCORE * np.sqrt(moves**2 @ along[:, -1])
        self.promising = bool(bent) and len(axes) > self.found

    @property
    def usable(self) -> int:
        """How many of the leading directions are known more than crudely."""
        return int(np.cumprod(self.errors <= _CRUDE).sum())

    def error(self, k: int) -> float:
        """The mean of the k strongest directions' `errors`, or 1 while some are missing."""
        return float(self.errors[:k].mean()) if self.found >= k else 1.0

    def axes(self, count: int) -> Floats:
        """The found directions, then what is strongest in the rest of the recent gradients.

        Centres that move along such a guess see its share of A's row space as a slope, so the
        guesses improve as in a power iteration on the Hessian.
        """
        known = self.directions[: min(self.found, count)]
        rest = self._recent - self._recent @ known.T @ known
        # Beyond its rank, singular vectors would be set by round-off; random rows stand in.
        count_guessed = max(min(count, len(rest)) - len(known), 0)
        guesses = np.linalg.svd(rest, full_matrices=False)[2][:count_guessed]
        return self._orthonormal(np.vstack([known, guesses]), count)

    def spectrum(self) -> Floats:
        """Root-mean-square slopes along the principal directions, with the noise made even."""
        even = self._rows.T @ self._rows - self._noise + len(self._rows) * np.eye(self.d)
        powers = np.linalg.eigvalsh(even)[::-1][: self.most]
        return np.asarray(np.sqrt(np.maximum(powers, 0) / self._weights.sum()))

    def _variances(self, gradients: Gradients, power: Floats) -> tuple[Floats, Floats]:
        """The plays' noise, plus what finite steps add. That part vanishes as the span settles."""
        rows, axes = gradients.rows, gradients.axes
        along = gradients.along + _SECANT_ERROR**2 * power
        if spare := self.d - len(axes):
            outside = np.square(rows - rows @ axes.T @ axes).sum(axis=1) / spare
            leak = _LEAK_ERROR**2 * max((outside - gradients.across).max(), 0)
            along, across = along + leak, gradients.across + leak
        else:
            across = along.min(axis=1)
        across = np.maximum(across, _LEAST_VARIANCE_RATIO * along.max())
        # Axes are chosen where earlier noise was large. To credit them with less noise than other
        # directions would magnify that luck into evidence.
        return np.maximum(along, across[:, None]), across

    def _decompose(self) -> None:
        count = len(self._rows)
        colour = np.linalg.cholesky(self._noise / count)
        white = np.linalg.solve(colour, self._rows.T).T
        right = np.linalg.svd(white, full_matrices=False)[2]
        self.found = min(_rank_above_noise(white), self.most)
        directions = self._orthonormal(right[: self.most] @ colour.T, self.most)
        known = directions[: self.found]
        _, strengths, turn = np.linalg.svd(self._rows @ known.T, full_matrices=False)
        known = turn @ known
        self.directions = self._orthonormal(np.vstack([known, directions[self.found :]]), self.most)
        noise = ((known @ self._noise) * known).sum(axis=1)
        signal = np.maximum(strengths**2 - noise - (self.d - self.found), 1)
        tangents = (self.d - self.found) * (signal + noise) / signal**2
        self.errors = tangents / (1 + tangents)

    def _orthonormal(self, rows: Floats, count: int) -> Floats:
        # An SVD's signs are arbitrary and may turn on round-off, so they are fixed here.
        signs = np.where(rows.sum(axis=1, keepdims=True) < 0, -1, 1)
        return completed_basis(rows * signs, count, self.rng)


def _rank_above_noise(white: Floats) -> int:
    """How many singular values exceed √rows + √columns + margin, counting only what is left.

    White noise alone exceeds that with probability below exp(−margin² / 2), in fact far below.
    """
    singular = np.linalg.svd(white, compute_uv=False)
    left = np.subtract.outer(white.shape, np.arange(len(singular)))
    return int(np.cumprod(singular > np.sqrt(left).sum(axis=0) + _MARGIN).sum())
