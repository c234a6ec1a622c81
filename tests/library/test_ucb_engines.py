"""Both engines and the player against plain argmax loops."""

import math
import pickle
from functools import cache

import numpy as np
import pytest

from cablp.numerics.ucb import bracket, passage, simulate_ucb
from cablp.numerics.ucb.index import INDICES
from cablp.numerics.ucb.player import UcbPlayer
from cablp.numerics.ucb.walks import draw_keys, walks_at


def plain_loop(n_arms, horizon, index, width, mean_after_pull):
    """The arms pulled, in order, and the sample means. The callback takes arm, pulls and round."""
    pulls, means, order = np.zeros(n_arms), np.full(n_arms, np.nan), []
    indices = np.empty(n_arms)
    for t in range(1, horizon + 1):
        if index == "ucb1" and t > n_arms:  # The other two change only when their arm is pulled.
            indices = means + width * np.sqrt(math.log(t) / pulls)
        arm = t - 1 if t <= n_arms else int(indices.argmax())
        pulls[arm] = count = int(pulls[arm]) + 1
        means[arm] = mean = mean_after_pull(arm, count, t)
        log_t = math.log(max(horizon / n_arms / count, 1) if index == "moss" else horizon)
        indices[arm] = mean + width * math.sqrt(log_t / count)
        order.append(arm)
    return order, means


def noise_by_round(means, sigma, horizon, seed):
    noise, sums = np.random.default_rng(seed).standard_normal(horizon), np.zeros(len(means))

    def mean_after_pull(arm, pulls, t):
        sums[arm] += noise[t - 1]
        return means[arm] + sigma * sums[arm] / pulls

    return mean_after_pull


def noise_by_walk(means, sigma, seed):
    keys = draw_keys(np.random.default_rng(seed), len(means))

    @cache
    def sample_means(arm, block):
        times = 64 * block + np.arange(1, 65)
        return (means[arm] + sigma * walks_at(keys[arm].repeat(64), times) / times).tolist()

    return lambda arm, pulls, t: sample_means(arm, (pulls - 1) // 64)[(pulls - 1) % 64]


def assert_same_as_plain_loop(means, sigma, horizon, index, width, seed):
    run = simulate_ucb(means, sigma, horizon, index=index, seed=seed, width=width)
    best = means[:horizon].max()
    if index == "ucb1":
        rewards = noise_by_round(means - best, sigma, horizon, seed)
    else:
        rewards = noise_by_walk(means - best, sigma, seed)
    width = sigma * math.sqrt(4 if index == "moss" else 8) if width is None else width
    order, sample_means = plain_loop(len(means), horizon, index, width, rewards)
    np.testing.assert_array_equal(run.pulls, np.bincount(order, minlength=len(means)))
    np.testing.assert_allclose(run.sample_means, sample_means + best, atol=1e-12)


SHAPES = {
    "spread": lambda rng, n_arms: rng.random(n_arms),
    "equal": lambda rng, n_arms: np.full(n_arms, 0.3),
    "tied": lambda rng, n_arms: rng.integers(3, size=n_arms) / 10,
    "tied but for rounding": lambda rng, n_arms: -(np.linspace(-1, 1, n_arms) ** 2),
}
NOISES_AND_WIDTHS = [(0.1, None), (1, None), (1, 0.3), (1, 0), (0, 0.5), (0, None), (1e-17, 1)]


@pytest.mark.parametrize("index", INDICES)
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("sigma", "width"), NOISES_AND_WIDTHS)
def test_simulation_pulls_as_a_plain_loop_does(index, shape, sigma, width):
    for seed, n_arms in enumerate([1, 2, 3, 7, 16, 45, 300]):
        rng = np.random.default_rng([seed, 1])
        horizon = int(rng.integers(200, 1200))
        assert_same_as_plain_loop(SHAPES[shape](rng, n_arms), sigma, horizon, index, width, seed)


@pytest.mark.parametrize("index", INDICES)
@pytest.mark.parametrize("horizon", range(1, 12))
def test_horizons_around_the_number_of_arms(index, horizon):
    assert_same_as_plain_loop(np.linspace(0, 1, 5), 0.5, horizon, index, None, horizon)


@pytest.mark.parametrize("index", INDICES)
@pytest.mark.parametrize("n_arms", [4, 3000])
def test_longer_runs(index, n_arms):
    assert_same_as_plain_loop(np.linspace(0, 0.05, n_arms), 0.2, 40_000, index, None, 0)


def test_a_search_that_runs_out_of_room_resumes(monkeypatch):
    monkeypatch.setattr(passage, "_FIRST_ROOM", 1)
    monkeypatch.setattr(passage, "_BATCH", 3)
    assert_same_as_plain_loop(np.linspace(0, 0.1, 10), 0.2, 5000, "fixed-horizon", None, 0)


@pytest.mark.parametrize(("index", "most"), [("fixed-horizon", 3.3), ("moss", 4)])
def test_a_long_run_searches_each_arm_only_a_few_times(monkeypatch, index, most):
    searched = []

    def counted(keys, *arguments):
        searched.append(len(keys))
        return passage.first_passages(keys, *arguments)

    monkeypatch.setattr(bracket, "first_passages", counted)
    means = np.linspace(0, 0.001, 3000)
    for seed in range(4):
        simulate_ucb(means, 1, 10**6, index=index, seed=seed)
    # The first pulls count as one search, and the first level as another.
    assert 2 < sum(searched) / (4 * len(means)) < most


REWARDS = {
    "gaussian": lambda rng, arm: math.sin(arm) + rng.normal(),
    "coin": lambda rng, arm: float(rng.random() < 0.5),
    "constant": lambda rng, arm: 0.1,
    "offset that rounds the index": lambda rng, arm: 1e14 + rng.normal(),
    "penalties": lambda rng, arm: -1e200 if arm % 3 == 0 else rng.standard_cauchy(),
}


@pytest.mark.parametrize("index", INDICES)
@pytest.mark.parametrize("kind", REWARDS)
@pytest.mark.parametrize("width", [0.0, 1.5])
@pytest.mark.parametrize("n_arms", [1, 2, 37, 1001])
def test_player_follows_a_plain_loop_round_for_round(index, kind, width, n_arms):
    horizon, rng, sums = 900, np.random.default_rng(n_arms), np.zeros(n_arms)
    player = UcbPlayer(n_arms, horizon, index=index, width=width)

    def mean_after_pull(arm, pulls, t):
        nonlocal player
        assert player.select() == player.select() == arm
        if t % 400 == 5:
            player = pickle.loads(pickle.dumps(player))
        reward = REWARDS[kind](rng, arm)
        player.update(reward)
        sums[arm] += reward
        return sums[arm] / pulls

    order, sample_means = plain_loop(n_arms, horizon, index, width, mean_after_pull)
    np.testing.assert_array_equal(player.pulls, np.bincount(order, minlength=n_arms))
    np.testing.assert_array_equal(player.sample_means, sample_means)
