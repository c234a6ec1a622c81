"""The measurement map Φ of (4.6), and a bracket on its restricted isometry constant.

δ_r is the largest | |Φ(Z)|² − 1 | over unit Z of rank ≤ r. The maximum itself is out of reach, and
random Z fall far short of it. `phi` has shape (m_Φ, d, m_X), and a `gram` is Φ*Φ with shape
(d, m_X, d, m_X).
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy import linalg

from cablp.numerics.arrays import Floats
from cablp.validation import real_array, whole_number

_MOST_STEPS = 60
_SETTLED = 1e-4


def forward(phi: Floats, matrix: Floats) -> Floats:
    """Φ(M), the vector of the inner products ⟨Φ_i, M⟩, for a d×m_X matrix M."""
    return phi.reshape(len(phi), -1) @ matrix.reshape(-1)


def adjoint(phi: Floats, vector: Floats) -> Floats:
    """Φ*(v) = Σ_i v_i Φ_i, a d×m_X matrix."""
    return (vector @ phi.reshape(len(phi), -1)).reshape(phi.shape[1:])


class Bracket(NamedTuple):
    """`lower` ≤ δ_r ≤ `upper`. The unit matrix `witness`, of rank at most r, attains `lower`."""

    lower: float
    upper: float
    witness: Floats


def gram_of(phi: Floats) -> Floats:
    """Φ*Φ, for `phi` of shape (m_Φ, d, m_X)."""
    phi = real_array("phi", phi, ndim=3)
    rows = phi.reshape(len(phi), -1)
    return (rows.T @ rows).reshape(phi.shape[1:] * 2)


def pooled_gram(blocks: Iterable[Floats]) -> Floats:
    """Φ*Φ of a design too large to hold, from blocks of its directions.

    Each block is scaled as a design of its own, with entries of mean square 1 / len(block).
    """
    total, n_directions = np.zeros(()), 0
    for block in blocks:
        total = total + len(block) * gram_of(block)
        n_directions += len(block)
    if not n_directions:
        raise ValueError("blocks must hold at least one block of directions")
    return total / n_directions


def isometry_bracket(gram: Floats, rank: int) -> Bracket:
    """δ_rank from below by a local search, and from above by ‖Φ*Φ − I‖.

    The two ends meet once `rank` reaches min(d, m_X).
    """
    gram = real_array("gram", gram, ndim=4)
    shape = gram.shape[:2]
    if gram.shape[2:] != shape:
        raise ValueError(f"gram must have shape (d, m_X, d, m_X), not {gram.shape}")
    rank = min(whole_number("rank", rank), *shape)
    values, vectors = np.linalg.eigh(_square(gram))
    ends = [
        _search(sign * gram, vectors[:, end].reshape(shape), rank)
        for sign, end in ((1, -1), (-1, 0))
    ]
    witness = max(ends, key=lambda matrix: distortion(gram, matrix))
    return Bracket(distortion(gram, witness), float(np.abs(values - 1).max()), witness)


def distortion(gram: Floats, matrix: Floats) -> float:
    """| |Φ(Z)|² / ‖Z‖_F² − 1 | for Z = `matrix`."""
    z = matrix.ravel()
    return float(abs(z @ _square(gram) @ z / (z @ z) - 1))


def _square(gram: Floats) -> Floats:
    return gram.reshape(gram.shape[0] * gram.shape[1], -1)


def _search(form: Floats, start: Floats, rank: int) -> Floats:
    """A unit matrix of rank ≤ `rank` at which a quadratic form is locally largest.

    With Z = U Vᵀ and V's orthonormal columns fixed, the best U is an extreme eigenvector. The two
    factors take turns, and no turn lowers the form.
    """
    forms = (form, np.ascontiguousarray(form.transpose(1, 0, 3, 2)))
    fixed, reached = np.linalg.svd(start)[2][:rank].T, -np.inf
    for turn in range(_MOST_STEPS):
        half = forms[turn % 2] @ fixed
        size = len(half) * rank
        reduced = (fixed.T @ half.reshape(*half.shape[:2], size)).reshape(size, size)
        (value,), vector = linalg.eigh(reduced, subset_by_index=(size - 1, size - 1))
        free = vector.reshape(-1, rank)
        matrix: Floats = fixed @ free.T if turn % 2 else free @ fixed.T
        if value - reached <= _SETTLED:
            break
        fixed, reached = np.linalg.qr(free)[0], value
    return matrix
