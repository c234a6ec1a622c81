"""A box in place of the ball, and a start away from the centre."""

import numpy as np
import pytest
from scipy.linalg import subspace_angles
from scipy.optimize import Bounds

import cablp

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
BOX = np.array([(0.1, 0.3), (-7, 1e6), (1e-9, 2e-9), (1e9, 1e9 + 1), (-3, -1), (0, 1)])
LOW, HIGH = BOX.T


def shares(x):
    return (x - LOW) / (HIGH - LOW)


@pytest.mark.parametrize("method", ["certified", "refined"])
def test_no_call_leaves_the_box_and_its_faces_are_reached(method):
    calls = []
    result = cablp.maximize(
        lambda x: calls.append(x) or shares(x)[0], 6, 1, 1000, bounds=BOX, method=method
    )
    points = np.array([*calls, result.x])
    assert ((points >= LOW) & (points <= HIGH)).all()
    assert result.x[0] == pytest.approx(HIGH[0], abs=0.002)


def test_a_corner_is_reached_though_the_gradient_points_elsewhere():
    slopes = np.array([4, -2, 1, -1, 1, 0.5])
    result = cablp.maximize(lambda x: slopes @ shares(x), 6, 1, 3000, bounds=BOX)
    np.testing.assert_allclose(shares(result.x), slopes > 0, atol=0.05)


def test_the_subspace_and_its_certificate_are_in_the_users_units():
    row, sides = np.array([1.0, -2, 0, 1]), np.array([1, 2, 2, 1.5])

    def early_result(slopes, sides):
        box = np.column_stack([np.zeros(4), sides])
        optimizer = cablp.Optimizer(4, 1, 10**9, bounds=box, sigma=0, method="certified")
        for _ in range(30):
            optimizer.tell(optimizer.ask(200) @ slopes)
        return optimizer.result()

    result, in_cube = early_result(row, sides), early_result(row * sides, np.ones(4))
    assert np.sin(subspace_angles(result.subspace.T, row[:, None])[0]) <= result.certificate < 1
    assert subspace_angles(result.subspace.T, (in_cube.subspace / sides).T)[0] < 1e-6
    assert result.certificate == pytest.approx(2 * in_cube.certificate)


def test_scipys_bounds_mean_the_same_as_pairs():
    first, *others = (
        cablp.Optimizer(3, 1, 500, bounds=bounds, method="certified", sigma=0).ask(4)
        for bounds in ([(1, 2)] * 3, Bounds(1, 2), Bounds([1] * 3, [2] * 3))
    )
    np.testing.assert_array_equal(others, [first, first])


@pytest.mark.parametrize("region", [{"radius": 10}, {"bounds": [(-2, 6)] * 10}])
def test_x0_leads_to_a_peak_that_is_invisible_from_the_centre(region):
    peak = np.tile([4.0, -1.0], 5)

    def spike(x):
        return max(0.0, 1 - np.sum((x - peak) ** 2) / 4)

    x0 = peak + 0.3
    optimizer = cablp.Optimizer(10, 10, 4000, x0=x0, **region)
    np.testing.assert_allclose(optimizer.result().x, x0)
    assert spike(optimizer.run(spike).x) > 0.95 > spike(x0)


@pytest.mark.parametrize("seed", range(4))
def test_a_minimum_just_inside_a_corner_is_not_mistaken_for_the_corner(seed):
    def loss(x):
        return (x[0] + x[1] - 19) ** 2

    assert loss(cablp.minimize(loss, 6, 1, 1000, bounds=[(0, 10)] * 6, seed=seed).x) < 0.01


@pytest.mark.parametrize(("high", "x0"), [(1e6, [1] * 10), (100, None)])
def test_under_noise_a_box_far_too_wide_does_not_end_in_a_corner(high, x0):
    def loss(x):
        return (x[0] + 2 * x[1] - 1) ** 2 + (x[5] - 0.3) ** 2

    rng, options = np.random.default_rng(0), {"bounds": [(0, high)] * 10, "x0": x0}
    for seed in range(6):
        result = cablp.minimize(
            lambda x: loss(x) + 0.05 * rng.normal(), 10, 2, 2000, seed=seed, **options
        )
        assert loss(result.x) < 0.03


def test_the_value_so_far_forgets_far_worse_plays_at_the_start():
    rng, optimizer = np.random.default_rng(0), cablp.Optimizer(3, 1, 3000, sigma=0.05, explore=0)
    for play in range(400):
        optimizer.tell(-(optimizer.ask()[0] ** 2) + 0.05 * rng.normal() - 1000 * (play < 100))
    result = optimizer.result()
    assert result.value == pytest.approx(-(result.x[0] ** 2), abs=0.1)
