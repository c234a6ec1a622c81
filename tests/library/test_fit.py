"""`cablp.fit`, on tables whose directions are known."""

import pickle
from itertools import product

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from scipy.optimize import least_squares, minimize

import cablp
from cablp.environment.ridge import random_ridge
from cablp.fitting.groups import near_groups
from cablp.fitting.selection import Candidate, _beats
from cablp.numerics.bases import orthonormal
from cablp.numerics.geometry import largest_sine, random_basis, sphere_points
from cablp.numerics.polynomials import Terms
from cablp.numerics.ridge_fit import RidgeFit

pytestmark = pytest.mark.filterwarnings("error:Left out")  # These tables have no bad cell.


def table(rows=200, d=6, sigma=0.0, seed=0):
    """A cubic of x₀ + 2 x₁ on the unit cube."""
    rng = np.random.default_rng(seed)
    x = rng.random((rows, d))
    return x, cubic(x) + sigma * rng.normal(size=rows)


def cubic(x):
    z = x[..., 0] + 2 * x[..., 1]
    return z**3 - 4 * z**2


def direction(*weights, d=6):
    return orthonormal(np.pad(np.array([weights], float), [(0, 0), (0, d - len(weights))]))


def test_the_terms_differentiate_as_finite_differences_do():
    rng = np.random.default_rng(0)
    points = rng.normal(size=(30, 3)) * [1, 5, 0.1] + 2
    terms = Terms.around(points, 4)
    coefficients = rng.normal(size=35)
    for step, slope in zip(1e-6 * np.eye(3), terms.derivatives(coefficients), strict=True):
        change = coefficients @ (terms.at(points + step) - terms.at(points - step))
        assert slope @ terms.at(points) == pytest.approx(change / 2e-6, rel=1e-5, abs=1e-5)


def test_gauss_newton_reaches_the_least_squares_that_scipy_does():
    rng = np.random.default_rng(1)
    x, start = rng.normal(size=(300, 5)), direction(1, 1, 1, d=5)
    y = np.tanh(x[:, 0] + x[:, 1] / 2) + 0.1 * rng.normal(size=300)
    joint = least_squares(lambda p: np.polyval(p[5:], x @ p[:5]) - y, [*start[0], 0, 0, 1, 0])
    ours = RidgeFit(x, y, start, 3).improved()
    assert ours.error == pytest.approx(2 * joint.cost, rel=1e-4)
    assert largest_sine(ours.basis, orthonormal(joint.x[None, :5])) < 1e-3


def test_a_polynomial_is_found_exactly_with_its_degree_and_its_k():
    found, (fresh, truth) = cablp.fit(*table()), table(seed=1)
    assert (found.degree, found.warnings) == (3, ())
    assert found.subspace == pytest.approx(direction(1, 2), abs=1e-8)
    assert found.explained == pytest.approx(1)
    assert found.predict(fresh) == pytest.approx(truth, abs=1e-7)
    assert found.predict(fresh[0]) == pytest.approx(truth[0])


@pytest.mark.parametrize("k", [2, None])
@pytest.mark.parametrize("reward", ["bump", "decoy", "peaks", "quadratic"])
@pytest.mark.parametrize(("rows", "sigma", "most"), [(400, 0, 0.05), (2500, 0.1, 0.25)])
def test_finds_two_directions_among_twenty(reward, k, rows, sigma, most):
    def succeeds(seed):
        rng = np.random.default_rng(seed)
        ridge, x = random_ridge(reward, 20, 2, 1.2, rng), 1.2 * sphere_points(rows, 20, rng)
        found = cablp.fit(x, ridge.value(x) + sigma * rng.normal(size=rows), k).subspace
        return int(len(found) == 2 and largest_sine(found, ridge.basis) < most)

    successes = succeeds(0) + succeeds(1)
    assert successes == 2 or (successes == 1 and succeeds(2))  # Two of three tables.


@pytest.mark.parametrize("k", [2, 3])
def test_finds_directions_that_act_only_together(k):
    rng = np.random.default_rng(2)
    x, basis = rng.uniform(-1, 1, (1500, 10)), random_basis(k, 10, rng)
    found = cablp.fit(x, (x @ basis.T).prod(axis=1))
    assert len(found.subspace) == k
    assert largest_sine(found.subspace, basis) < 1e-6


def test_explained_is_the_share_that_is_not_noise():
    x, y = table(rows=5000, sigma=2.0)
    share = cubic(x).var() / (cubic(x).var() + 4)
    assert cablp.fit(x, y).explained == pytest.approx(share, abs=0.04)


def test_a_function_that_is_no_ridge_is_not_explained():
    x = np.random.default_rng(3).uniform(-1, 1, (2000, 12))
    assert 0.1 < cablp.fit(x, np.square(x).sum(axis=1), 2).explained < 0.25  # 2 of 12 equal parts


@pytest.mark.filterwarnings("ignore:The fit predicts", "ignore:Only")
@pytest.mark.parametrize(("rows", "k"), [(30, None), (60, 2), (400, None), (400, 3)])
def test_pure_noise_explains_nothing(rows, k):
    fits = []
    for seed in range(10):
        rng = np.random.default_rng(seed)
        fits.append(cablp.fit(rng.normal(size=(rows, 8)), 5 + rng.normal(size=rows), k))
    assert [found.explained for found in fits] == [0] * 10
    assert "no better than their mean" in fits[0].warnings[0]
    assert fits[0].predict(np.ones(8)) == pytest.approx(fits[0].history.values.mean())


def test_the_repeats_of_a_row_are_held_out_with_it():
    rng = np.random.default_rng(4)
    x, y = rng.normal(size=(40, 10)), rng.normal(size=40)
    with pytest.warns(RuntimeWarning, match="no better than their mean"):
        assert cablp.fit(x.repeat(10, axis=0), y.repeat(10)).explained == 0


@pytest.mark.parametrize(("d", "jitter"), [(10, 0), (10, 1e-4), (10, 0.05), (3, 0.01)])
def test_the_near_repeats_of_a_row_are_held_out_with_it(d, jitter):
    rng = np.random.default_rng(4)
    x = rng.normal(size=(30, d)).repeat(5, axis=0) + jitter * rng.normal(size=(150, d))
    with pytest.warns(RuntimeWarning, match="no better than their mean"):
        assert cablp.fit(x, rng.normal(size=30).repeat(5)).explained == 0
    assert cablp.fit(x, x[:, 0] + 0.1 * rng.normal(size=150)).explained > 0.95


def test_the_probes_of_a_run_are_held_out_with_their_centre():
    rng = np.random.default_rng(4)
    probes = (rng.normal(size=(20, 1, 8)) + 1e-6 * np.eye(9, 8)).reshape(-1, 8)
    with pytest.warns(RuntimeWarning, match="no better than their mean"):
        assert cablp.fit(probes, np.sin(3 * probes).sum(axis=1)).explained == 0


def test_one_lucky_guess_for_a_crowd_of_rows_beats_nothing():
    groups = np.append(np.zeros(150, int), np.arange(1, 51))
    misses = np.append(np.ones(150), np.random.default_rng(0).normal(size=50))
    mean = Candidate([], misses, groups)
    assert not _beats(Candidate([], np.where(groups, 1.1 * misses, 0), groups), mean)
    assert _beats(Candidate([], np.where(groups, 0.7 * misses, 0), groups), mean)


@pytest.mark.parametrize("basis", [np.eye(8)[[1, 5]] + np.eye(8)[[0, 7]] / 2, None])
def test_the_finite_differences_of_a_log_show_the_directions(basis):
    rng, log = np.random.default_rng(0), []
    basis = random_basis(2, 8, rng) if basis is None else orthonormal(basis)

    def valley(x):
        u, v = basis @ x
        log.append([*x, (u - 0.5) ** 2 + 5 * (v - u**2) ** 2])
        return log[-1][-1]

    minimize(valley, rng.uniform(-1, 1, 8), method="BFGS")
    found = cablp.fit(np.array(log)[:, :-1], np.array(log)[:, -1])
    assert found.subspace.shape == (2, 8)
    assert largest_sine(found.subspace, basis) < 0.01


def test_the_history_of_a_run_shows_its_directions():
    def reward(x):
        return -((x[0] + 2 * x[1] - 1) ** 2) - (x[5] - 0.3) ** 2

    run = cablp.maximize(reward, d=10, k=2, budget=300, bounds=[(-1, 1)] * 10, history=True, seed=0)
    found = cablp.fit(*run.history)
    assert found.subspace.shape == (2, 10)
    assert largest_sine(found.subspace, np.vstack([direction(1, 2, d=10), np.eye(10)[5]])) < 0.01


def test_a_jitter_that_the_values_do_not_follow_is_no_slope():
    x, y = table(rows=50)
    jitter = 1e-6 * np.random.default_rng(0).normal(size=(150, 6))
    assert cablp.fit(x.repeat(3, axis=0) + jitter, y.repeat(3)).explained > 0.999


def test_rows_that_are_evenly_spread_or_in_a_few_regimes_are_held_out_singly():
    rng = np.random.default_rng(4)
    regimes = rng.normal(size=(300, 4)) + 50 * (np.arange(300) % 3)[:, None]
    for x in rng.random((300, 3)), rng.lognormal(0, 1.5, (300, 2)), regimes:
        assert np.bincount(near_groups(x, rng)).max() <= 4


@pytest.mark.parametrize("sigma", [0, 0.01, 0.1])
def test_of_degrees_that_fit_equally_the_least_is_taken(sigma):
    corners = np.array(list(product([-1.0, 1.0], repeat=6)))
    found = cablp.fit(corners, corners[:, 0] + sigma * np.random.default_rng(6).normal(size=64))
    assert found.degree == 1
    assert found.predict([0.5, 0, 0, 0, 0, 0]) == pytest.approx(0.5, abs=sigma + 1e-9)


def test_directions_come_in_the_order_of_what_they_explain():
    x = np.random.default_rng(7).uniform(-1, 1, (300, 4))
    found = cablp.fit(x, x[:, 0] + 0.5 * np.cos(5 * x[:, 1]), 2)
    assert np.abs(found.scaled_subspace).argmax(axis=1).tolist() == [0, 1]
    assert found.spectrum[0] < found.spectrum[1]


def test_a_fit_prints_as_a_few_lines():
    x, y = table()
    assert str(cablp.fit(pd.DataFrame(x, columns=list("abcdef")), y, bounds=[(0, 1)] * 6)) == (
        "explained: 100.00% of the held-out variance, in 200 rows\n"
        "    model: degree 3 in 1 direction of 6 inputs\n"
        " scaled 1: +0.89 b  +0.45 a"
    )


def test_too_large_a_k_is_reported():
    with pytest.warns(RuntimeWarning, match="Only 1 of k = 2"):
        found = cablp.fit(*table(rows=500, sigma=0.1), 2)
    assert largest_sine(found.subspace[:1], direction(1, 2)) < 0.02


@pytest.mark.parametrize("size", [1e-200, 1e200])
def test_units_and_the_order_of_the_rows_change_nothing(size):
    (x, y), scales = table(sigma=0.1), np.array([1, 1e6, 1e-6, size, 3, 1e-3])
    plain, changed = cablp.fit(x, y), cablp.fit(((x + 10) * scales)[::-1], (y * size)[::-1])
    assert changed.explained == pytest.approx(plain.explained)
    assert changed.scaled_subspace == pytest.approx(plain.scaled_subspace, abs=1e-6)
    assert changed.predict((x + 10) * scales) / size == pytest.approx(plain.predict(x), abs=1e-5)


def test_an_idle_input_of_small_range_does_not_take_over_the_subspace():
    for seed in range(10):
        x, y = table(sigma=0.1, seed=seed)
        found = cablp.fit(x * [1, 10, 1e-6, 1, 1, 1], y, 1)
        assert largest_sine(found.subspace, direction(1, 0.2)) < 0.03


def test_a_weak_input_of_small_range_keeps_its_weight():
    x, y = table()
    found = cablp.fit(x * [1e-3, 1, 1, 1, 1, 1], y)
    assert found.subspace == pytest.approx(direction(1000, 2), abs=1e-7)


def test_bounds_set_the_scale_of_the_scaled_directions():
    found = cablp.fit(*table(), bounds=[(0, 4)] + [(0, 1)] * 5)
    assert found.scaled_subspace == pytest.approx(direction(4, 2), abs=1e-7)
    assert found.subspace == pytest.approx(direction(1, 2), abs=1e-7)


def test_correlated_inputs_give_the_true_direction():
    x, _ = table()
    x[:, 2] = x[:, 0] + 0.05 * x[:, 2]
    assert cablp.fit(x, cubic(x)).subspace == pytest.approx(direction(1, 2), abs=1e-7)


def test_constant_and_duplicate_columns_are_named_and_do_no_harm():
    x, y = table()
    x[:, 2], x[:, 3] = x[:, 0], 0.1
    with pytest.warns(RuntimeWarning) as caught:
        found = cablp.fit(pd.DataFrame(x, columns=list("abcdef")), y)
    constant, tied = (str(warning.message) for warning in caught)
    assert "column 'd'" in constant
    assert "columns 'a', 'c'" in tied
    assert found.subspace == pytest.approx(direction(0.5, 2, 0.5), abs=1e-7)


@pytest.mark.parametrize("form", [np.array, np.ma.masked_invalid, "Float64"])
def test_rows_with_gaps_are_left_out_and_counted(form):
    x, y = table()
    x[:5, 4], y[3:8] = np.nan, np.inf
    arms = pd.DataFrame(x).astype(form) if isinstance(form, str) else form(x)
    with pytest.warns(RuntimeWarning, match="8 of 200 rows .* the values or column 4"):
        assert cablp.fit(arms, y).subspace == pytest.approx(direction(1, 2), abs=1e-7)


def test_a_data_frame_is_read_by_its_names():
    x, y = table()
    frame = pd.DataFrame(x, columns=list("abcdef")).assign(y=y)
    found = pickle.loads(pickle.dumps(cablp.fit(frame.drop(columns="y"), frame[["y"]])))
    assert found.columns == tuple("abcdef")
    assert found.predict(frame.iloc[:, ::-1]) == pytest.approx(y)
    assert found.predict(frame.iloc[3].to_dict()) == pytest.approx(y[3])
    with pytest.raises(ValueError, match="lacks the column 'b'"):
        found.predict(frame.drop(columns="b"))


@pytest.mark.parametrize(("d", "k"), [(1, 1), (2, 2), (6, 1), (6, 3), (30, 2)])
@pytest.mark.filterwarnings("ignore:The fit predicts", "ignore:Only")
def test_the_least_number_of_rows_is_named_and_works(d, k):
    x = np.random.default_rng(5).normal(size=(200, d))
    with pytest.raises(ValueError, match="needs at least") as refusal:
        cablp.fit(x[:3], x[:3, 0], k)
    least = int(str(refusal.value).split("at least ")[1].split()[0])
    assert cablp.fit(x[:least], x[:least, 0], k).subspace.shape == (k, d)
    with pytest.raises(ValueError, match=f"at least {least} distinct rows, not {least - 1}"):
        cablp.fit(x[: least - 1], x[: least - 1, 0], k)


X, Y = table()


@pytest.mark.parametrize(
    ("arms", "values", "k", "cause"),
    [
        (X, Y[:-1], 1, "one entry for each of 200 arms"),
        (X[0], Y[:6], 1, "a row for each evaluation"),
        (X, Y, 7, "at most d = 6"),
        (X[:, [0, 0]], Y, 2, "at most 1 here.*columns 0, 1"),
        (X, 0 * Y + 2, 1, "values are all 2"),
        (0 * X, Y, 1, "arms are all the same"),
        (X * [1, np.nan, 1, 1, 1, 1], Y, 1, "200 of 200 rows .* column 1"),
        (pd.DataFrame(X).assign(kind="steel"), Y, 1, "column 'kind' .* real numbers"),
        (pd.DataFrame(X, columns=list("abcdea")), Y, 1, "more than one column called 'a'"),
        (X + 1j, Y, 1, "real numbers"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(arms, values, k, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        cablp.fit(arms, values, k)


@pytest.mark.parametrize("k", [1, 2])
def test_the_shadow_plot_shows_the_values_and_keeps_names_as_text(k):
    x, y = table()
    y, names = y + (k - 1) * x[:, 2] ** 2, ["$\\nonsense{$", *"bcdef"]
    found = cablp.fit(pd.DataFrame(x, columns=names), y)
    figure = cablp.plot(found)
    figure.canvas.draw()
    assert figure.axes[0].lines[0].get_xydata() == pytest.approx(np.c_[found.shadow[:, 0], y])
    assert [label.get_text() for label in figure.axes[k].get_yticklabels()] == names
    pyplot.close(figure)


def test_new_points_are_predicted_about_as_well_as_explained_says():
    for seed in range(4):
        rng = np.random.default_rng(seed)
        ridge, x = random_ridge("decoy", 20, 2, 1.2, rng), 1.2 * sphere_points(3000, 20, rng)
        found, y = cablp.fit(x[:500], ridge.value(x[:500]), 2), ridge.value(x[500:])
        share = 1 - np.square(found.predict(x[500:]) - y).mean() / y.var()
        assert share == pytest.approx(found.explained, abs=0.05)
