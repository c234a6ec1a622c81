"""A run saved in any format opens with every evaluation, however this release plays."""

from pathlib import Path

import numpy as np
import pytest

import cablp

FILE = Path(__file__).with_name("checkpoint1.npz")


def loss(x):
    return (x[0] + x[1] - 3) ** 2


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_format_1_opens_and_carries_on():
    optimizer = cablp.Optimizer.load(FILE)
    arms, values = optimizer.history()
    assert optimizer.remaining == 560 and arms.shape == (40, 3)
    np.testing.assert_allclose(values, [loss(x) for x in arms], atol=1e-7)
    with np.load(FILE) as stored:
        np.testing.assert_array_equal(values, stored["values"])
        waiting = stored["arms"][40:]
    optimizer.tell(map(loss, waiting), x=waiting)
    assert loss(optimizer.run(loss).x) < 0.01


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_format_2_opens_with_its_failure_its_extension_and_its_early_value():
    optimizer = cablp.Optimizer.load(FILE.with_name("checkpoint2.npz"))
    arms, values = optimizer.history()
    assert optimizer.remaining == 600 - 21 and np.flatnonzero(np.isnan(values))[0] == 7
    assert values[-1] == pytest.approx(loss(arms[-1]))
    assert loss(optimizer.run(loss).x) < 0.01 and len(optimizer.history().values) == 600
