"""The law of the Dantzig selector's solution, by the cavity method [ours].

The selector is the saddle point of ‖M‖_* − λ‖W‖_* + ⟨Φ(W), y − Φ(M)⟩. The cavity method replaces Φ
by two Gaussian fields h₁ and h₂, which act on u₁ = M − X and u₂ = W:

    ‖M‖_* − λ‖W‖_* + ½ Σ_ab Q_ab ⟨u_a, u_b⟩ + Σ_a ⟨h_a, u_a⟩.

The coupling Q and the fields' covariance Γ depend on two averages over this problem's own solution,
its response χ to the fields and its overlap C with itself, so they are found by iteration.
"""

import math
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq

from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import completed_basis
from cablp.theory.laws._gaussian import triangular_factors

_J = np.array([[0.0, -1.0], [-1.0, 0.0]])
# The averages are over enough draws to hold this many degrees of freedom of X.
_FREEDOMS, _FEWEST_DRAWS, _MOST_DRAWS = 1500, 3, 64
_MOST_TURNS, _STEPS_A_TURN, _DAMPING, _SETTLED = 80, 4, 0.4, 1e-3
# Below this share of the threshold that the Lasso applies, λ is as good as 0, where the two agree.
_NEGLIGIBLE = 0.01
_ROUND_OFF = 1e-12


def selector_solution(
    gradients: Floats, n_directions: int, noise: float, lam: float, rng: np.random.Generator
) -> Floats:
    """One draw of the solution of (4.10) for this d×m_X matrix X, under noise of size σ_y.

    Range: any λ ≥ 0 and σ_y ≥ 0, with k (d + m_X) from about 40. It is less exact within a tenth of
    `directions_for_recovery`, and of d m_X if λ is near 0. Its cost grows only with m_X.
    """
    d, n_centres = gradients.shape
    if not (unit := max(float(np.linalg.norm(gradients)), noise)):
        return np.zeros_like(gradients)
    rank = max(1, int(np.linalg.matrix_rank(gradients)))
    inside = np.linalg.svd(gradients, full_matrices=False)[0][:, :rank].T
    normals = _normals(d, n_centres, rank, rng)
    # Outside X's columns all is Gaussian, so a few random directions stand for all d − k.
    frame = completed_basis(inside, normals.shape[2], rng)
    model = _Model(
        frame @ gradients / unit,
        normals,
        d,
        n_directions,
        max(noise / unit, _ROUND_OFF),
        lam / unit,
    )
    lasso = model.lasso()
    as_good_as_zero = model.lam <= _NEGLIGIBLE * lasso.threshold
    solutions = lasso.solutions if as_good_as_zero else model.dantzig(lasso)
    return np.asarray(unit * frame.T @ solutions[0])


def _normals(d: int, n_centres: int, rank: int, rng: np.random.Generator) -> Floats:
    """Draws of two standard d×m_X fields, with the rows beyond `rank` turned into 2 m_X at most."""
    draws = min(max(_FREEDOMS // (rank * (d + n_centres)), _FEWEST_DRAWS), _MOST_DRAWS)
    inside = rng.standard_normal((draws, rank, 2 * n_centres))
    # Each draw stays standard. Together they sum to 0, which keeps the bias out of the response.
    inside = (inside - inside.mean(axis=0)) * math.sqrt(draws / (draws - 1))
    outside = triangular_factors(draws, d - rank, 2 * n_centres, rng)
    return np.stack(np.split(np.concatenate([inside, outside], axis=1), 2, axis=2))


def _shrink(matrices: Floats, threshold: float) -> Floats:
    """Each matrix with its singular values lowered by `threshold`, to 0 at least."""
    left, values, right = np.linalg.svd(matrices, full_matrices=False)
    return np.asarray(left * np.maximum(values - threshold, 0)[:, None] @ right)


class _Lasso(NamedTuple):
    """Draws of X + τG, shrunk by the `threshold`. τ is the `spread`."""

    solutions: Floats
    spread: float
    threshold: float


@dataclass(frozen=True)
class _Model:
    """X and the draws of the fields, in the few coordinates that matter."""

    truth: Floats
    normals: Floats
    d: int
    n_directions: int
    noise: float
    lam: float

    def lasso(self) -> _Lasso:
        """The law of the matrix Lasso, which is the selector's at λ = 0 and a start elsewhere.

        Its spread solves τ² = σ_y² + E‖M − X‖² / m_Φ.
        """

        @cache
        def excess(log_spread: float) -> float:
            found = self._lasso_at(math.exp(log_spread))
            error = self._overlap((found.solutions - self.truth)[None]).item()
            return math.log((self.noise**2 + error) / found.spread**2)

        least, most = math.log(self.noise) - 1, math.log(1e3)
        if excess(most) > 0:
            raise ValueError(
                f"with lam near 0, {self.n_directions:,} directions are too near to d × n_centres "
                "for the error to have a mean; raise lam, or change n_directions"
            )
        return self._lasso_at(math.exp(brentq(excess, least, most, xtol=_SETTLED)))

    def _lasso_at(self, spread: float) -> _Lasso:
        """Its threshold solves θ (1 − freedoms / m_Φ) = λ. Stein's identity counts them."""
        field = self.normals[1]
        left, values, right = np.linalg.svd(self.truth + spread * field, full_matrices=False)
        along = np.sum(left * (field @ right.mT), axis=1)
        in_truth = np.sum(self.truth * field)

        def excess(threshold: float) -> float:
            moved = np.sum(np.maximum(values - threshold, 0) * along) - in_truth
            freedoms = self._entries * moved / (spread * np.sum(field**2))
            return float(1 - freedoms / self.n_directions - self.lam / threshold)

        least, most = _ROUND_OFF * spread, 2 * (values.max() + self.lam)
        threshold = least if excess(least) >= 0 else brentq(excess, least, most, xtol=least)
        return _Lasso(left * np.maximum(values - threshold, 0)[:, None] @ right, spread, threshold)

    def dantzig(self, start: _Lasso) -> Floats:
        """Draws of the selector's solution, once χ and C reproduce themselves."""
        stiffness = self.lam / start.threshold
        # W starts as the subgradient of ‖M‖_*, over the coupling that it meets in the Lasso.
        left, values, right = np.linalg.svd(start.solutions, full_matrices=False)
        dual = left * (values > _ROUND_OFF * values.max())[:, None] @ right / stiffness
        u = np.stack([start.solutions - self.truth, dual])
        response, overlap = _J * (1 / stiffness - 1), self._overlap(u)
        # M is of the size of λ and of the noise, and W of size 1.
        balance = self.lam + stiffness * start.spread
        for _ in range(_MOST_TURNS):
            screening = np.linalg.inv(np.eye(2) + _J @ response)
            sources = _J @ overlap @ _J + np.diag([_ROUND_OFF, self.noise**2])
            # With the second field first, it is the Lasso's whatever the first one's size.
            factor = np.linalg.cholesky((screening @ sources @ screening.T)[::-1, ::-1])[::-1, ::-1]
            fields = np.tensordot(factor, self.normals, 1)
            before, u = u, self._towards_saddle(u, screening @ _J, fields, balance)
            response += _DAMPING * (self._response(u, factor) - response)
            overlap += _DAMPING * (self._overlap(u) - overlap)
            if np.all(np.diag(self._overlap(u - before)) <= _SETTLED**2 * np.diag(overlap)):
                break
        return np.asarray(self.truth + u[0])

    def _towards_saddle(self, u: Floats, q: Floats, fields: Floats, balance: float) -> Floats:
        """u after a few steps of Chambolle and Pock's method."""
        down, up = 0.95 * balance / abs(q[0, 1]), 0.95 / (balance * abs(q[0, 1]))
        error, dual = u
        for _ in range(_STEPS_A_TURN):
            last, damped = error, 1 + down * q[0, 0]
            moved = (error - down * (q[0, 1] * dual + fields[0])) / damped
            error = _shrink(self.truth + moved, down / damped) - self.truth
            moved = dual + up * (q[0, 1] * (2 * error - last) + fields[1])
            dual = _shrink(moved, up * self.lam) / (1 - up * q[1, 1])
        return np.stack([error, dual])

    def _response(self, u: Floats, factor: Floats) -> Floats:
        """χ = −E⟨u_a, h_b⟩ Γ⁻¹ / m_Φ, as a regression of u on the fields that were drawn."""
        normals = self.normals.reshape(2, -1)
        slopes = u.reshape(2, -1) @ normals.T @ np.linalg.inv(factor @ normals @ normals.T)
        response = -slopes * self._entries / self.n_directions
        # χ is symmetric, and its signs are those of a saddle.
        across = (response[0, 1] + response[1, 0]) / 2
        return np.array([[max(response[0, 0], 0), across], [across, min(response[1, 1], 0)]])

    def _overlap(self, u: Floats) -> Floats:
        """C = E⟨u_a, u_b⟩ / m_Φ."""
        rows = u.reshape(len(u), -1)
        return np.asarray(rows @ rows.T / (u.shape[1] * self.n_directions))

    @property
    def _entries(self) -> int:
        return self.d * len(self.truth.T)
