import numpy as np
import pytest

from cablp.numerics.geometry import squared_lengths
from cablp.numerics.normals import normal_rows


@pytest.mark.parametrize("shape", [(1, 5000), (5000, 3), (0, 4)])
def test_the_compiled_normals_are_numpys_and_leave_the_generator_where_it_would(shape):
    ours, numpys = np.random.default_rng(0), np.random.default_rng(0)
    np.testing.assert_array_equal(normal_rows(*shape, ours), numpys.standard_normal(shape))
    assert ours.random() == numpys.random()


@pytest.mark.parametrize("shape", [(3,), (5, 3), (500, 3), (20, 30, 2)])
def test_squared_lengths_of_few_points_and_of_many(shape):
    points = np.random.default_rng(0).normal(size=shape)
    np.testing.assert_allclose(squared_lengths(points), (points**2).sum(axis=-1))
