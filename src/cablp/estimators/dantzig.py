"""The paper's estimator: the matrix Dantzig selector on summed differences, then a rank-k SVD."""

import math
from functools import partial
from typing import Any

import numpy as np

from cablp.numerics.selector import Selector, dantzig_selector
from cablp.stages import Estimate, Samples

SHRINKAGE = 0.25


def practical_lambda(samples: Samples, shrinkage: float = SHRINKAGE) -> float:
    """λ as a multiple of the typical size of ‖Φ*(noise)‖ [ours].

    Lemma 2's own λ returns the zero matrix at any budget that can be played.
    """
    _, d, n_centres = samples.design.phi.shape
    deviation = samples.sigma * math.sqrt(n_centres / samples.repeats) / samples.step
    return shrinkage * deviation * (math.sqrt(d) + math.sqrt(n_centres))


def estimate(
    samples: Samples,
    k: int,
    rng: np.random.Generator,
    *,
    lam: float | None = None,
    selector: Selector | None = None,
    **stopping: Any,
) -> Estimate:
    """At the practical λ unless `lam` is given.

    `selector` is the design's own, factorised already. `stopping` is its `tol` or `max_iterations`.
    """
    solve = partial(dantzig_selector, samples.design.phi) if selector is None else selector.solve
    lam = practical_lambda(samples) if lam is None else lam
    solved = solve(samples.summed_differences, lam, **stopping)
    return Estimate.from_gradients(
        solved.matrix, k, rng, rank=solved.rank, converged=solved.converged
    )
