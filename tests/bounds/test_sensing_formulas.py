"""The formulas that the audits of Phase 1's measurements add, against exact computations."""

import numpy as np
import pytest
from scipy.stats import binom

from cablp.theory.bounds.phase1_parameters import promised_directions
from cablp.theory.bounds.rip import deviation_probability, rip_probability


def test_promised_directions_is_the_least_size_that_promises_enough():
    size = promised_directions(0.4, 2, 10, 8, failure=0.05)
    assert rip_probability(0.4, 2, 10, 8, size - 1) < 0.95 <= rip_probability(0.4, 2, 10, 8, size)


@pytest.mark.parametrize("size", [100, 1000])
def test_concentration_bounds_an_exact_tail(size):
    # With two equal entries in W, m_Φ |Φ(W)|² is twice a fair binomial count.
    counts = np.arange(size + 1)
    exact = binom.pmf(counts, size, 0.5)[np.abs(2 * counts / size - 1) > 0.2].sum()
    assert exact < deviation_probability(0.2, size)
    chernoff = 2 * np.exp(-size * (0.2**2 / 4 - 0.2**3 / 6))
    assert deviation_probability(0.2, size) == pytest.approx(chernoff)
