"""`refined` maximises the mean, also where rare large values make it."""

import numpy as np
import pytest

import cablp
from cablp.numerics.geometry import largest_sine, random_basis

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def runs(reward, k=1, seeds=3, budget=5000, **options):
    for seed in range(seeds):
        rng = np.random.default_rng(seed)
        yield cablp.maximize(lambda x, rng=rng: reward(x, rng), 10, k, budget, seed=seed, **options)


@pytest.mark.parametrize("explore", [None, "thrifty"])
def test_rare_sales_outweigh_a_steady_cost(explore):
    def profit(x, rng):
        return 10 * (rng.random() < 0.05 + 0.04 * x[0]) - 0.1 * x[0]

    for result in runs(profit, explore=explore):
        assert result.x[0] > 0.75 and 1.5 < result.sigma < 3.5
        assert result.value == pytest.approx(0.5 + 0.3 * result.x[0], abs=0.3)


def test_rare_crashes_outweigh_a_steady_gain():
    def gain(x, rng):
        return x[0] + 0.05 * rng.normal() - 100 * (rng.random() < 0.02 * max(x[0], 0) ** 2)

    for result in runs(gain):
        mean = result.x[0] - 2 * max(result.x[0], 0) ** 2  # It is −1 at x₀ = 1, and 1/8 at most.
        assert mean > 0 and result.value == pytest.approx(mean, abs=0.3)


def test_a_chance_that_grows_with_an_otherwise_idle_input_counts():
    def profit(x, rng):
        return 10 * (rng.random() < 0.05 + 0.04 * x[4]) - (x[0] - 0.3) ** 2

    for result in runs(profit, k=2, budget=10_000):
        assert result.x[4] > 0.8 and result.value == pytest.approx(0.88, abs=0.2)


def test_a_chance_that_grows_along_a_mix_of_idle_inputs_counts_and_is_a_direction():
    basis = random_basis(2, 10, np.random.default_rng(0))

    def profit(x, rng):
        cost, chance = basis @ x
        return 10 * (rng.random() < 0.05 + 0.04 * chance) - (cost - 0.3) ** 2

    (result,) = runs(profit, k=2, seeds=1, budget=40_000)
    assert len(result.subspace) == 2 and largest_sine(result.subspace, basis) < 0.5
    assert basis[1] @ result.x > 0.8


def test_crashes_that_come_only_near_the_peak_count():
    def gain(x, rng):
        chance = 0.03 * np.exp(-((x[0] - 0.5) ** 2) / 0.03)
        return -((x[0] - 0.5) ** 2) + 0.05 * rng.normal() - 20 * (rng.random() < chance)

    (result,) = runs(gain, seeds=1, budget=10_000)
    assert abs(result.x[0] - 0.5) == pytest.approx(0.31, abs=0.1)


@pytest.mark.parametrize("seed", range(3))
def test_a_trend_too_faint_for_the_budget_is_not_called_ok(seed):
    def profit(x, rng):  # The best arm gains 0.2 from the inputs that the cost doesn't use.
        return 20 * (rng.random() < 0.02 + 0.0033 * x[1:].sum()) - (x[0] - 0.3) ** 2

    rng = np.random.default_rng(seed)
    result = cablp.maximize(lambda x: profit(x, rng), 10, 1, 5000, seed=seed)
    assert result.status == "unsettled" and "larger budget" in result.warnings[-1]


def test_a_few_dozen_crashes_that_mislead_the_fit_are_not_called_ok():
    def gain(x):  # The mean peaks at 0.25.
        return x[0] + 0.05 * rng.normal() - 100 * (rng.random() < 0.02 * max(x[0], 0) ** 2)

    rng = np.random.default_rng(2078)
    result = cablp.maximize(gain, 10, 1, 5000, seed=2078)
    assert result.status == "unsettled" or abs(result.x[0] - 0.25) < 0.2


def test_three_vast_crashes_are_too_few_to_call_an_answer_ok():
    calls = iter(range(1000))

    def gain(x, rng):
        return x[0] + 0.05 * rng.normal() - 1000 * (next(calls) in (300, 500, 700))

    (result,) = runs(gain, seeds=1, budget=1000)
    assert result.status == "unsettled"


def test_rare_values_count_without_a_budget():
    rng, optimizer = np.random.default_rng(0), cablp.Optimizer(3, 1, None, explore="thrifty")
    for _ in range(9000):
        x = optimizer.ask()
        optimizer.tell(10 * (rng.random() < 0.05 + 0.04 * x[0]) - 0.1 * x[0])
    assert optimizer.result().x[0] > 0.75


def test_a_rare_value_counts_if_only_its_size_depends_on_the_arm():
    def profit(x, rng):
        return (10 + 6 * x[0]) * (rng.random() < 0.05) - 0.1 * x[0] + 0.02 * rng.normal()

    assert all(result.x[0] > 0.75 for result in runs(profit))


def test_a_sensors_glitches_do_not_turn_the_search():
    def reading(x, rng):
        return -9999 if rng.random() < 0.01 else -((x[0] - 0.5) ** 2) + 0.05 * rng.normal()

    for result in runs(reading):
        assert result.x[0] == pytest.approx(0.5, abs=0.1) and "far out" in result.warnings[-1]
        assert result.status == "ok"


@pytest.mark.parametrize(
    ("mean", "best"),
    [
        (lambda x: -1e30 if x[3] < -0.3 else -((x[0] - 0.5) ** 2), 0.5),
        (lambda x: np.exp(6 * x[0]), 1),
    ],
)
def test_a_penalty_or_a_steep_function_is_not_taken_for_wild_noise(mean, best):
    (result,) = runs(lambda x, rng: mean(x) + 0.05 * rng.normal(), seeds=1)
    assert result.x[0] == pytest.approx(best, abs=0.1)
    assert result.sigma == pytest.approx(0.05, rel=0.3)
    assert not any("far out" in doubt for doubt in result.warnings)
