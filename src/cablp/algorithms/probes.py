"""Probes on a sphere, and what they certify about A's row space [ours: Theorem 2].

A pair of *probes* plays x + ε φ and x − ε φ, for a centre x and a uniform direction φ. With y_t the
difference of pair t's rewards, many pairs at one centre give a *column* Σ y_t φ_t / |y|, which
points along the gradient. The columns of several centres form the matrix Z, each with a weight of
at most 1 that is fixed beforehand.

No reward sees the part of φ_t outside the row space. So that part of Z is noise of a known size τ,
whatever the reward and the law of its noise. This gives the *certificate* τ / σ_k(Z), a bound on
the sine of the largest angle between Z's top k directions and the row space.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.linalg.blas import dnrm2

from cablp.numerics.arrays import Floats
from cablp.numerics.geometry import onto_sphere, sphere_points
from cablp.problem import Problem
from cablp.requests import PlayEach, Plays
from cablp.result import OK, Result
from cablp.theory.bounds.certified_parameters import certified_sine, noise_edge

LEVEL = 0.002
"""The chance that noise passes a test for a direction."""
_NUMBERS_AT_ONCE, _FEWEST_AT_ONCE = 2**15, 32


def batches(pairs: int, d: int, fewest: int = 0) -> list[int]:
    """Split `pairs` into nearly equal counts, so that memory doesn't grow with the plays.

    If there are several, each is at least `fewest`.
    """
    parts = math.ceil(pairs / max(_NUMBERS_AT_ONCE // d, _FEWEST_AT_ONCE, 2 * fewest))
    return [(pairs + part) // parts for part in range(parts)]


class Probes(NamedTuple):
    """A batch of probes and their rewards.

    Attributes:
        pairs: Each pair's rewards at x + ε φ and at x − ε φ, as a row.
        before: The rewards of the arms that were played first.
        arms: All that was played, in order.
    """

    pairs: Floats
    before: Floats
    arms: Floats


def probe(
    centre: Floats,
    length: float,
    directions: Floats,
    *,
    before: Floats | None = None,
    repeats: int = 1,
    move: Callable[[Floats], Floats] = np.asarray,
) -> Plays[Probes]:
    """Play a pair of probes along each direction, this far from `centre`, after the arms `before`.

    `centre` may also have a row for each pair. A pair is played back to back, so that a drift
    cancels. `move` maps the arms before they are played, and one that it changes voids the
    certificate.
    """
    pairs, d = directions.shape
    steps, arms = length * directions, np.empty_like(directions, shape=(2 * pairs, d))
    np.add(centre, steps, out=arms[0::2])
    np.subtract(centre, steps, out=arms[1::2])
    arms = move(arms if before is None else np.vstack([before, arms]))
    rewards = yield PlayEach(arms, repeats)
    first = len(arms) - 2 * pairs
    return Probes(rewards[first:].reshape(pairs, 2), rewards[:first], arms)


def column(centre: Floats, length: float, pairs: int, rng: np.random.Generator) -> Plays[Floats]:
    """Play `pairs` pairs of probes at `centre`, and return their column Σ y_t φ_t / |y|."""
    from cablp.numerics.normals import normal_rows

    total, size = np.zeros(len(centre)), 0.0
    for count in batches(pairs, len(centre)):
        directions = onto_sphere(normal_rows(count, len(centre), rng))
        rewards, *_ = yield from probe(centre, length, directions)
        differences = rewards[:, 0] - rewards[:, 1]
        total += differences @ directions
        size = math.hypot(size, length_of(differences))
    return total / (size or 1)


def columns_at(
    centres: Floats, length: float, pairs: int, rng: np.random.Generator
) -> Plays[Floats]:
    """The `column` of each centre, as a row. Short ones are played several to a request."""
    together, found = _NUMBERS_AT_ONCE // (pairs * centres.shape[1]), []
    if together < 2:
        for centre in centres:
            found.append((yield from column(centre, length, pairs, rng)))
        return np.array(found)
    for start in range(0, len(centres), together):
        each = centres[start : start + together].repeat(pairs, axis=0)
        directions = sphere_points(len(each), each.shape[1], rng)
        rewards, *_ = yield from probe(each, length, directions)
        differences = (rewards[:, 0] - rewards[:, 1]).reshape(-1, 1, pairs)
        sizes = np.hypot.reduce(differences, axis=2, keepdims=True, initial=0)
        units = differences / np.where(sizes > 0, sizes, 1)
        found.append((units @ directions.reshape(len(units), pairs, -1))[:, 0])
    return np.vstack(found)


def length_of(vector: Floats) -> float:
    """|vector|, even if the squares of its entries would overflow or vanish."""
    return float(dnrm2(vector))


@dataclass(frozen=True)
class Span:
    """The singular value decomposition of Z, and what it certifies.

    Attributes:
        axes: The singular vectors in the arms' space, as rows, strongest first.
        strengths: The singular values.
        columns: m_Z, the sum of the squared weights of Z's columns.
        failure: The chance p that is allowed for a wrong certificate.
    """

    axes: Floats
    strengths: Floats
    columns: float
    failure: float

    @classmethod
    def of(cls, columns: list[Floats] | Floats, failure: float, size: float = 0) -> "Span":
        """Decompose the Z that has these columns. If they are weighted, `size` is m_Z."""
        _, strengths, axes = np.linalg.svd(np.array(columns), full_matrices=False)
        return cls(axes, strengths, size or len(columns), failure)

    def edge(self, k: int) -> float:
        """τ, the bound on the norm of Z's part outside the row space, if A has k rows."""
        return noise_edge(self.axes.shape[1], k, self.columns, self.failure)

    def certificate(self, k: int) -> float:
        """A bound on sin θ_max between the first k axes and A's row space, if A has k rows."""
        if k == self.axes.shape[1]:
            return 0.0
        edge = self.edge(k)
        return certified_sine(edge, max(float(self.strengths[k - 1]), edge))

    @property
    def rank(self) -> int:
        """How many directions stand out from the noise: a lower confidence bound on k.

        If k were j, no singular value after the j-th would be above τ.
        """
        return int(np.cumprod([s > self.edge(j) for j, s in enumerate(self.strengths)]).sum())

    def sought(self, problem: Problem) -> int:
        """How many axes to probe along next: k or, to find k, one more than have been found."""
        return min(self.rank + 1, problem.k) if problem.finds_k else problem.k

    def result(self, problem: Problem) -> Result:
        """The subspace, its certificate, and any doubt about k. The arm is left at the origin."""
        result = subspace_result(problem, self.axes, self.strengths, self.rank)
        k = len(result.subspace)
        return replace(result, certificate=self.certificate(k)) if self.rank <= k else result


def subspace_result(problem: Problem, axes: Floats, spectrum: Floats, found: int) -> Result:
    """A result whose subspace is the first k axes. It warns unless k directions were `found`."""
    k = min(max(found, 1), problem.k) if problem.finds_k else problem.k
    doubts = []
    if found < k:
        doubts.append(too_few_directions(found, k))
    if found > k:
        doubts.append(
            f"The reward doesn't look {k}-dimensional: it varies along at least {found} "
            "directions. See the spectrum, and try a larger k."
        )
    return Result(
        x=np.zeros(problem.d),
        subspace=axes[:k],
        status=OK if found >= k else "rank-deficient",
        spectrum=spectrum,
        warnings=tuple(doubts),
        guesses=max(k - found, 0),
    )


def too_few_directions(found: int, k: int) -> str:
    """The warning of a run that has `found` fewer than k directions."""
    return (
        f"Only {found} of k = {k} directions stand out from the noise. The reward may have fewer, "
        "or need a larger budget."
    )
