"""SI-BO, REMBO, the algorithm for few coordinates, and the experiment `neighbours`."""

import itertools
import math

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats

from cablp import plugins
from cablp.audit.rules import Rules
from cablp.audit.seeds import Seeds
from cablp.environment import Environment
from cablp.environment.rewards._shapes import Paraboloid
from cablp.environment.ridge import Ridge
from cablp.experiments.neighbours import checks, trials
from cablp.experiments.neighbours.branin_solvers import SOLVERS
from cablp.experiments.neighbours.rewards import Branin, InCube, MaternSample
from cablp.experiments.tuning.trials import hyperparameters
from cablp.link import Link
from cablp.problem import Problem
from cablp.rivals._gp import Posterior, gp_ucb, matern
from cablp.rivals.few_coordinates import partitions_needed
from cablp.rivals.rembo import expected_improvement

NEIGHBOURS = ["si_bo", "rembo", "few_coordinates"]
RULES = Rules(confidence=0.95, resamples=200, min_trials=5, exponent_tolerance=0.05)


def play(method, problem, seed=0, **settings):
    """On a paraboloid in the first two coordinates, whose peak is in the cube. Logs the arms."""
    link, arms = Paraboloid(np.array([0.3, -0.2])[: problem.k]), []
    ridge = Ridge(link, np.eye(problem.k, problem.d), problem.radius)

    class Logged(Environment):
        def means_of(self, points, basis=None):
            arms.append(points if basis is None else points @ basis)
            return super().means_of(points, basis)

    environment = Logged(ridge, problem.sigma, np.random.default_rng(1), budget=problem.budget)
    run = plugins.load("method", method)
    arm = run(problem, environment, np.random.default_rng(seed), **settings)
    return arm, environment, np.vstack(arms)


def test_the_kernel_is_materns_by_bessels_function():
    distances = np.array([0.01, 0.3, 1.0, 2.5])
    z = math.sqrt(5) * distances / 0.7
    expected = 2**-1.5 / special.gamma(2.5) * z**2.5 * special.kv(2.5, z)
    assert matern(np.zeros((1, 2)), np.outer(distances, [0.6, 0.8]), 0.7)[0] == pytest.approx(
        expected
    )


def test_the_posterior_is_the_conditioned_gaussian():
    rng = np.random.default_rng(0)
    points, values, noise = rng.random((9, 2)), rng.standard_normal(6), rng.random(6) / 10
    joint = matern(points, points, 0.4) + np.diag([*noise, 0, 0, 0])
    # By the precision matrix, which the code never forms.
    precision = np.linalg.inv(joint)
    covariance = np.linalg.inv(precision[6:, 6:])
    posterior = Posterior(points[:6], values, noise, 0.4)
    mean, deviation = posterior.at(points[6:])
    assert mean == pytest.approx(-covariance @ precision[6:, :6] @ values, abs=1e-6)
    assert deviation**2 == pytest.approx(covariance.diagonal(), abs=1e-6)
    density = stats.multivariate_normal(cov=joint[:6, :6]).logpdf(values)
    assert posterior.log_likelihood - 3 * math.log(2 * math.pi) == pytest.approx(density)


def test_gp_ucb_chooses_as_a_posterior_fitted_afresh_would():
    rng = np.random.default_rng(0)
    points, played, means, repeats = rng.uniform(-1, 1, (300, 2)), [], [], []
    search = gp_ucb(points, np.eye(2), 10**12, 0.3, 0.3, 3.0)
    request = next(search)
    # Past the 256 decisions for which there is room at first.
    for decision in range(280):
        played.append(request.arms[0])
        repeats.append(request.repeats)
        means.append(np.sin(3 * request.arms[0, 0]) + 0.3 * rng.standard_normal())
        request = search.send(np.array(means[-1:]))
        if decision % 31 == 0:
            fresh = Posterior(np.array(played), np.array(means), 0.09 / np.array(repeats), 0.3)
            mean, deviation = fresh.at(np.vstack([request.arms, points]))
            index = mean + 3.0 * deviation * math.sqrt(math.log(sum(repeats) + 2))
            assert index[0] == pytest.approx(index.max(), abs=1e-7)
    assert max(repeats) > 1


def test_expected_improvement_is_the_integral():
    expected = stats.norm(0.2, 0.5).expect(lambda y: y - 0.6, lb=0.6)
    assert expected_improvement(np.array(0.2), np.array(0.5), 0.6) == pytest.approx(expected)


@pytest.mark.parametrize(("d", "k"), [(6, 2), (6, 3)])
def test_the_partitions_separate_every_tuple_as_often_as_promised(d, k):
    blocks = np.random.default_rng(0).integers(k, size=(1000, partitions_needed(d, k), d))
    met = np.sort(blocks[..., list(itertools.combinations(range(d), k))], axis=-1)
    missed = ~(met == np.arange(k)).all(axis=-1).any(axis=1).all(axis=-1)
    assert 1 / (4 * d) < missed.mean() < 1 / d


@pytest.mark.parametrize("method", NEIGHBOURS)
@pytest.mark.parametrize("sigma", [0.0, 0.1])
@pytest.mark.parametrize(("d", "k", "budget"), [(1, 1, 1), (2, 2, 17), (4, 2, 301)])
def test_spends_the_budget(method, sigma, d, k, budget):
    arm, environment, _ = play(method, Problem(d, k, budget, sigma))
    assert (environment.rounds, arm.shape) == (budget, (d,))


@pytest.mark.parametrize("method", NEIGHBOURS)
def test_finds_the_peak_by_its_generator_alone(method):
    problem = Problem(6, 2, 5000, 0.01)
    first, again, other = (play(method, problem, seed) for seed in (0, 0, 1))
    assert np.linalg.norm(first[0][:2] - [0.3, -0.2]) < 0.15
    assert first[1].regret == again[1].regret != other[1].regret


@pytest.mark.parametrize("method", ["rembo", "few_coordinates"])
def test_stays_in_the_cube(method):
    *_, arms = play(method, Problem(9, 2, 200, 0.1, in_cube=True))
    assert 0.2 <= np.abs(arms).max() <= 0.4 + 1e-12


@pytest.mark.parametrize("method", NEIGHBOURS)
def test_a_bad_hyperparameter_is_named(method):
    for name in hyperparameters(method):
        with pytest.raises(ValueError, match=name):
            play(method, Problem(4, 2, 300, 0.1), **{name: -1.0})


def test_what_cannot_run_is_refused():
    with pytest.raises(ValueError, match="budget must be at least"):
        play("si_bo", Problem(50, 2, 100, 0.1))
    with pytest.raises(ValueError, match="fit in memory"):
        play("few_coordinates", Problem(100, 2, 1000, 0.1), resolution=1000.0)


def test_the_samples_have_the_kernels_covariance():
    rng, points = np.random.default_rng(0), np.outer([0, 0.15, 0.4, 1.0], [0.6, 0.8])
    # Given its frequencies, a sample's covariance is the mean of these cosines.
    samples = [MaternSample(2, 0.5, rng) for _ in range(400)]
    given = np.mean([np.cos(points @ g.frequencies).mean(axis=1) for g in samples], axis=0)
    assert given == pytest.approx(matern(points[:1], points, 0.5)[0], abs=0.006)
    assert np.var([g.value(points) for g in samples]) == pytest.approx(1, abs=0.15)


def test_a_samples_gradient_is_the_derivative_of_its_value():
    rng = np.random.default_rng(0)
    sample, points = MaternSample(2, 0.5, rng), rng.uniform(-1, 1, (5, 2))
    assert sample.gradient(points) == pytest.approx(Link.gradient(sample, points), abs=1e-5)


def test_branin_has_its_three_minima_and_its_corner():
    known = np.array([[-math.pi, 12.275], [math.pi, 2.275], [9.42478, 2.475], [-5, 0]])
    values = -Branin(1.2).value((known - [2.5, 7.5]) * 1.2 / 7.5)
    assert values == pytest.approx([0.397887] * 3 + [308.129], rel=1e-5)


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_branin_solver_spends_the_budget(solver):
    problem = Problem(10, 2, 13, 0.0, in_cube=True)
    environment = Environment(InCube(Branin(1.2), np.eye(2, 10), 1.2), 0, np.random.default_rng(1))
    SOLVERS[solver](problem, environment, np.random.default_rng(0))
    assert environment.rounds == 13


@pytest.mark.parametrize("reward", ["bump", "quadratic_boundary"])
@pytest.mark.parametrize("axes", ["aligned", "rotated"])
def test_the_cube_holds_the_ball_with_the_same_rewards_and_maximum(reward, axes):
    ball, cube = (
        trials.aligned_or_rotated(
            Seeds(0, study=study), reward, axes, Problem(9, 2, 10, 0.1, in_cube=in_cube)
        )
        for study, in_cube in [("ball", False), ("cube", True)]
    )
    assert (np.count_nonzero(ball.matrix) == 2) == (axes == "aligned")
    assert cube.maximum == pytest.approx(ball.maximum, abs=1e-7)
    assert cube.value(ball.best_arm / 3) == pytest.approx(ball.maximum)
    corners = np.sign(np.random.default_rng(0).standard_normal((50, 9)))
    assert cube.value_within(np.eye(9), corners) == pytest.approx(cube.value(0.4 * corners))
    assert cube.value(corners).max() <= ball.maximum + 1e-9


@pytest.mark.parametrize(("shift", "result"), [(0.0, "compatible"), (0.5, "differs")])
def test_branin_can_differ_from_the_published_figure(shift, result):
    values = 1.43 + shift + np.linspace(-1, 1, 50)
    frame = pd.DataFrame({"solver": "rembo", "d": 100, "n": 50, "best_value": values})
    assert [row[-1] for row in checks.best_on_branin(frame, RULES)] == [result]


def test_the_ordering_can_differ_from_the_published_one():
    losses = {"si_bo": (2, 0.5), "random_subspace": (1, 1), "full_space": (1, 0.1)}
    setting = {"d": 9, "k": 2, "n": 100, "sigma": 0.1}
    rows = [
        {**setting, "search": search, "trial": trial, "round": t, "loss": loss * (1 + trial / 10)}
        for search, both in losses.items()
        for t, loss in zip((10, 100), both, strict=True)
        for trial in range(6)
    ]
    lines = checks.ordering(pd.DataFrame(rows), RULES)
    assert [line[-1] for line in lines] == [
        "agrees",
        "agrees",
        "differs",
    ]


@pytest.mark.parametrize(("power", "result"), [(1, "agrees"), (1.5, "differs")])
def test_the_least_directions_can_differ_from_the_recalled_ones(power, result):
    frame = pd.DataFrame(
        {"d": d, "trial": trial, "needed": (1.3 + trial / 100) * d**power}
        for trial in range(6)
        for d in (50, 200)
    )
    assert [row[-1] for row in checks.least_directions(frame, RULES, 0.2)] == [result] * 2


@pytest.mark.parametrize("least", [1000, 1001, 1440, 2345, 2420])
def test_the_search_stops_just_above_a_threshold(least):
    assert least <= trials.least_passing(lambda size: size >= least, 1000, 2500) <= 1.03 * least


def test_a_criterion_that_is_never_met_gives_no_size():
    assert math.isnan(trials.least_passing(lambda size: False, 1000, 2500))


def test_the_logistic_needs_a_little_less_than_exact_recovery_does():
    # Exact recovery sets in at the least mean squared distance from a Gaussian matrix to a
    # multiple of the nuclear norm's subdifferential.
    d, n_centres = 40, 10
    noise = np.random.default_rng(0).standard_normal((50, d - 1, n_centres - 1))
    singular = np.linalg.svd(noise, compute_uv=False)
    exact = min(
        d + n_centres - 1 + t**2 + np.square(np.maximum(singular - t, 0)).sum(axis=1).mean()
        for t in np.linspace(0, 12, 100)
    )
    settings = {"step": 1e-3, "criterion": 0.99, "design": "bernoulli", "estimator": "dantzig"}
    settings |= {"d": d, "n_centres": n_centres, "ceiling": 4}
    rows = [trials.tyagi_cevher(Seeds(trial), **settings) for trial in range(4)]
    assert 0.8 * exact < np.mean([row["needed"] for row in rows]) < exact
