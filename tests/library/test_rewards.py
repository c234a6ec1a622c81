import numpy as np
import pytest
from scipy.optimize import differential_evolution

from cablp.environment.rewards._shapes import Bump, Paraboloid
from cablp.environment.ridge import Ridge, random_ridge
from cablp.link import Link, nearest_in_ball
from cablp.numerics.geometry import (
    ball_points,
    into_ball,
    random_basis,
    sphere_points,
    subspace_error,
)
from cablp.theory.bounds.conditioning import quadratic_alpha

SMOOTH = ["quadratic", "quadratic_boundary", "bump", "decoy", "peaks", "logistic"]
FAMILIES = [*SMOOTH, "cone"]


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("k", [1, 3])
def test_derivatives_match_finite_differences(family, k):
    rng = np.random.default_rng(k)
    link = random_ridge(family, 6, k, 1.2, rng).link
    y = ball_points(20, k, 1.2, rng)
    np.testing.assert_allclose(link.gradient(y), Link.gradient(link, y), atol=1e-5)
    np.testing.assert_allclose(link.hessian(y), Link.hessian(link, y), atol=1e-3)


@pytest.mark.parametrize("family", SMOOTH)
def test_c2_bounds_every_derivative_under_any_matrix(family):
    rng = np.random.default_rng(1)
    link = random_ridge(family, 5, 2, 1.2, rng).link
    ridge = Ridge(link, rng.standard_normal((2, 5)), 1.2)
    x = ball_points(5000, 2, 1.2, rng) @ ridge.basis
    seen = [np.abs(f(x)).max() for f in (ridge.value, ridge.gradient, ridge.hessian)]
    assert all(s <= b * (1 + 1e-12) for s, b in zip(seen, ridge.derivative_bounds, strict=True))
    assert ridge.c2 < 10 * max(seen)


def test_a_cone_is_not_twice_differentiable():
    assert random_ridge("cone", 5, 2, 1.2, np.random.default_rng(0)).c2 == np.inf


@pytest.mark.parametrize("family", FAMILIES)
def test_best_arms_match_a_global_search(family):
    rng = np.random.default_rng(2)
    link = random_ridge(family, 4, 2, 1.2, rng).link
    ridge = Ridge(link, rng.standard_normal((2, 4)) / 2, 1.2)
    for basis in (ridge.basis, random_basis(2, 4, rng)):
        search = differential_evolution(
            lambda z, basis=basis: -ridge.value(into_ball(z.T, 1.2) @ basis),
            [(-1.3, 1.3)] * 2,
            popsize=100,
            seed=0,
            tol=1e-9,
            vectorized=True,
            updating="deferred",
        )
        arm = ridge.best_arm_within(basis)
        assert np.linalg.norm(arm) <= 1.2 + 1e-12
        assert ridge.value(arm) == pytest.approx(-search.fun, abs=1e-6)


@pytest.mark.parametrize(
    ("formula", "maximum", "tolerance"),
    [
        (lambda y: y.sum(axis=-1), 1.2 * 3**0.5, 1e-12),
        (lambda y: np.square(y - 0.1).sum(axis=-1), (1.2 + 0.1 * 3**0.5) ** 2, 1e-12),
        (lambda y: -np.square(y - 0.692).sum(axis=-1), 0, 1e-12),
        (lambda y: -np.abs(y - 0.3).sum(axis=-1), 0, 1e-4),
        (lambda y: np.zeros(y.shape[:-1]), 0, 0),
    ],
    ids=["linear", "convex", "just inside", "kinked", "flat"],
)
def test_the_maximum_of_a_link_with_only_values(formula, maximum, tolerance):
    class Plain(Link):
        value = staticmethod(formula)

    assert Ridge(Plain(3), np.eye(3), 1.2).maximum == pytest.approx(maximum, abs=tolerance)


def test_maxima_lie_where_the_families_say():
    rng = np.random.default_rng(3)
    lengths = {f: np.linalg.norm(random_ridge(f, 8, 3, 1.2, rng).best_arm) for f in FAMILIES}
    assert {f for f in FAMILIES if lengths[f] > 1.2 - 1e-9} == {"quadratic_boundary", "logistic"}


def test_nearest_in_ball_with_a_zero_matrix():
    assert np.array_equal(nearest_in_ball(np.zeros((2, 2)), np.ones(2), 1.0), np.zeros(2))


def test_alpha_matches_the_closed_form_and_plain_sampling():
    rng = np.random.default_rng(4)
    link = Paraboloid(np.array([0.4, -0.2]), np.array([[1.0, 0.3], [0.0, 0.8]]))
    ridge = Ridge(link, random_basis(2, 12, rng), 1.2)
    exact = quadratic_alpha(link.gradient(np.zeros(2)), link.hessian(np.zeros(2)), 12)
    gradients = ridge.gradient(sphere_points(100_000, 12, rng))
    assert ridge.alpha(rng) == pytest.approx(exact, rel=0.03)
    assert np.linalg.eigvalsh(gradients.T @ gradients / 1e5)[-2] == pytest.approx(exact, rel=0.03)


def test_a_choice_of_coordinates():
    link = Bump(np.array([0.3, 0.1]))
    x = np.linspace(-0.3, 0.3, 6)
    assert Ridge(link, np.eye(6)[[4, 1]], 1.0).value(x) == link.value(x[[4, 1]])


def test_subspace_error_is_the_distance_between_projectors():
    rng = np.random.default_rng(5)
    a, b = random_basis(3, 9, rng), random_basis(3, 9, rng)
    assert subspace_error(a, b) == pytest.approx(np.linalg.norm(a.T @ a - b.T @ b))


@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        ([[1, 2, 3], [2, 4, 6]], "matrix has rank 1"),
        ([[1, np.nan, 0], [0, 1, 0]], "matrix must hold finite"),
        ([[1], [2]], "k must be at most d = 1"),
        ([[1, 0, 0]], "k = 2 rows"),
    ],
)
def test_bad_matrices_are_named(matrix, message):
    with pytest.raises(ValueError, match=message):
        Ridge(Bump(np.zeros(2)), matrix, 1.0)
