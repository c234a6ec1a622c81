"""The environment's score, and the shortcut executor against real plays."""

import itertools
from functools import cache

import numpy as np
import pytest
from scipy.stats import ks_2samp

from cablp.algorithms.original import original
from cablp.environment import Environment
from cablp.environment.ridge import random_ridge
from cablp.numerics.lattice import lattice, lattice_size
from cablp.problem import Problem
from cablp.requests import PlayEach
from cablp.simulation.shortcuts import run_with_shortcuts
from cablp.simulation.stepwise import Stepper, run_stepwise
from cablp.stages.estimators import dantzig


@cache
def ridge(d, k):
    return random_ridge("quadratic_boundary", d, k, 1.2, np.random.default_rng(0))


def environment(sigma=0.1, seed=0, d=4, k=1, **options):
    return Environment(ridge(d, k), sigma, np.random.default_rng(seed), **options)


@pytest.fixture(scope="module")
def solved_once():
    """The paper's estimator, which solves no set of measurements twice."""
    estimates = {}

    def estimate(samples, k, rng):
        key = samples.design.phi.tobytes(), samples.summed_differences.tobytes()
        if key not in estimates:
            estimates[key] = dantzig.estimate(samples, k, rng)
        return estimates[key]

    return estimate


def test_the_three_regrets_match_a_plain_sum_over_the_plays():
    env = environment(d=5, k=2)
    stepper = Stepper(original(Problem(5, 2, 3000, 0.1), np.random.default_rng(1)), env.commit)
    means = []
    while stepper.arm is not None:
        means.append(env.reward.value(stepper.arm))
        stepper.advance(env.play(stepper.arm))
    first, second = np.split(np.array(means), [env.phase1_rounds])
    angles = np.linspace(0, 2 * np.pi, 200_001)
    circle = 1.2 * np.column_stack([np.cos(angles), np.sin(angles)])
    best = env.reward.value(circle @ env.reward.basis).max()
    within = env.reward.value(circle @ stepper.value.subspace).max()
    expected = [(best - first).sum(), (within - second).sum(), len(second) * (best - within)]
    assert len(means) == 3000
    assert min(expected) > 1
    np.testing.assert_allclose(env.regret, expected, rtol=1e-6)
    assert env.regret.total == pytest.approx((best - np.array(means)).sum())


@pytest.mark.parametrize("index", ["ucb1", "fixed-horizon"])
def test_both_executors_agree_exactly_without_noise(index):
    regrets = []
    for executor in (run_stepwise, run_with_shortcuts):
        env = environment(sigma=0, budget=2000)
        executor(original(Problem(4, 1, 2000, 0), np.random.default_rng(1), index=index), env)
        regrets.append(env.regret)
    np.testing.assert_allclose(*regrets, atol=1e-6)


@pytest.mark.xdist_group("solved_once")
@pytest.mark.parametrize("index", ["ucb1", "fixed-horizon"])
def test_both_executors_give_the_same_law_under_noise(index, solved_once):
    def regrets(executor, sigma, seeds):
        for seed in seeds:
            env, rng = environment(sigma, seed), np.random.default_rng(0)
            executor(
                original(Problem(4, 1, 800, 0.1), rng, estimator=solved_once, index=index), env
            )
            yield env.regret

    played = np.array(list(regrets(run_stepwise, 0.1, range(60))))
    skipped = np.array(list(regrets(run_with_shortcuts, 0.1, range(100, 400))))
    quieter = np.array(list(regrets(run_with_shortcuts, 0.03, range(100, 200))))
    assert min(ks_2samp(played[:, part], skipped[:, part]).pvalue for part in (1, 2)) > 0.001
    assert ks_2samp(played[:, 2], quieter[:, 2]).pvalue < 0.001


def test_the_referee_refuses_bad_plays_without_counting_them():
    env = environment(budget=2)
    for arm, message in [(np.ones(4), "radius"), (np.full(4, np.nan), "radius"), ([0], "d = 4")]:
        with pytest.raises(ValueError, match=message):
            env.play(arm)
    with pytest.raises(ValueError, match="budget has 2 left"):
        env.play_many(np.zeros((3, 4)))
    assert env.rounds == 0


def test_shortcuts_refuse_other_noise():
    env = environment(observe=lambda means, rng: rng.poisson(np.abs(means)))
    with pytest.raises(ValueError, match="Gaussian"):
        run_with_shortcuts(original(Problem(4, 1, 2000, 0.1), np.random.default_rng(0)), env)


def test_repeats_beyond_int64_are_counted_exactly():
    def algorithm():
        return (yield PlayEach(np.zeros((3, 4)), 10**25))

    env = environment()
    means = run_with_shortcuts(algorithm(), env)
    assert env.rounds == 3 * 10**25
    np.testing.assert_allclose(means, env.reward.value(np.zeros(4)), atol=1e-12)


@pytest.mark.parametrize(("k", "resolution"), [(1, 7), (2, 5), (3, 4), (5, 2)])
def test_the_lattice_matches_a_plain_loop(k, resolution):
    cube = itertools.product(range(-2 * resolution, 2 * resolution + 1), repeat=k)
    inside = [z for z in cube if 25 * sum(c * c for c in z) <= 36 * resolution**2]
    np.testing.assert_allclose(lattice(k, resolution, 1.2), np.array(inside) / resolution)
    assert lattice_size(k, resolution, 1.2) == len(inside)
