"""Runs that fail, finish out of order, start from a log, stop, and go on."""

import fcntl
import math
import os
import pickle
import stat
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context

import numpy as np
import pytest

import cablp
from cablp import plugins
from cablp.numerics.geometry import largest_sine, random_basis
from cablp.optimizer import known
from cablp.simulation.stepwise import Stepper

pytestmark = pytest.mark.filterwarnings("ignore:(Only|The|k was) :RuntimeWarning")
BOX = [(-1, 1)] * 8
with_and_without_noise = pytest.mark.parametrize("sigma", [0, 0.05])


def gap(x):
    return (x[0] + x[1] - 0.6) ** 2 + 2 * (x[2] + 0.3) ** 2


def noisy(sigma, seed=0):
    rng = np.random.default_rng(seed)
    return lambda x: gap(x) + sigma * rng.normal()


def same_run(first, second):
    np.testing.assert_array_equal(first.history().arms, second.history().arms)
    np.testing.assert_equal(vars(first.result()), vars(second.result()))


REGIONS = {
    "beside the top": lambda x: x[2] > 1 / 3,
    "in an idle input": lambda x: x[5] < -1 / 3,
    "around the start": lambda x: abs(x[0] - 0.0) < 1 / 3,
}


@cache
def gap_without_failures(sigma, seed):
    return gap(cablp.minimize(noisy(sigma, seed), 8, 2, 1500, bounds=BOX, seed=seed).x)


@with_and_without_noise
@pytest.mark.parametrize("failure", [*REGIONS, "at random"])
def test_failures_cost_little_and_are_never_the_answer(failure, sigma):
    clean, failing = [], []
    for seed in range(15 if sigma else 5):
        rng, loss = np.random.default_rng(seed), noisy(sigma, seed)
        fails = REGIONS.get(failure, lambda x, rng=rng: rng.random() < 0.05)
        options = {"bounds": BOX, "seed": seed, "history": True}
        clean.append(gap_without_failures(sigma, seed))
        result = cablp.minimize(
            lambda x, f=fails, g=loss: np.nan if f(x) else g(x),
            8,
            2,
            1500,
            failed="avoid",
            **options,
        )
        arms, values = result.history
        assert len(values) == 1500 and np.isnan(values).mean() < 0.25
        assert not (arms[np.isnan(values)] == result.x).all(axis=1).any()
        assert failure == "at random" or not fails(result.x)
        failing.append(gap(result.x))
    assert np.median(failing) <= 3 * np.median(clean) + 1e-12


@pytest.mark.parametrize("value", [np.inf, -np.inf])
def test_an_infinity_of_either_sign_is_a_failure_and_stays_in_the_history(value):
    result = cablp.minimize(
        lambda x: value if x[0] > 0.1 else gap(x),
        8,
        2,
        400,
        bounds=BOX,
        failed="avoid",
        history=True,
    )
    assert value in result.history.values and result.value == gap(result.x) < 1e-6


def test_a_run_in_which_everything_fails_has_no_value():
    result = cablp.minimize(lambda x: np.nan, 8, 2, 300, failed="avoid")
    assert result.value is None and "Every evaluation" in result.warnings[0]


def test_a_refused_failure_names_the_way_out():
    with pytest.raises(ValueError, match='failed="avoid"'):
        cablp.minimize(lambda x: np.nan, 8, 2, 300)


@with_and_without_noise
def test_the_order_of_telling_changes_nothing(sigma, tmp_path):
    """3,000 rounds are enough for arms that repeat within a batch."""
    first, second = (cablp.Optimizer(8, 2, 3000, bounds=BOX, minimize=True) for _ in range(2))
    loss, rng = noisy(sigma), np.random.default_rng(1)
    while first.remaining:
        arms = first.ask(16)
        np.testing.assert_array_equal(second.ask(16), arms)
        values = [loss(x) for x in arms]
        first.tell(values)
        for row in rng.permutation(len(arms)):
            second.tell(values[row], x=arms[row])
            if rng.random() < 0.001:
                second.save(tmp_path / "run")
                second = cablp.Optimizer.load(tmp_path / "run")
    same_run(first, second)


def test_a_value_that_is_not_awaited_is_refused_and_nothing_is_lost(tmp_path):
    optimizer = cablp.Optimizer(8, 2, 100, sigma=0.1)
    arms = optimizer.ask(6)
    optimizer.tell([5, 3], x=arms[[5, 3]])
    for x, message in [(arms[[4, 3]], "told its value"), (arms[[4, 4]], "told its value"),
                       ([arms[4], arms[4] + 0.01], "not what was asked")]:  # fmt: skip
        with pytest.raises(ValueError, match=message):
            optimizer.tell([0, 0], x=x)
    optimizer.save(tmp_path / "run")
    optimizer = cablp.Optimizer.load(tmp_path / "run")
    assert optimizer.remaining == 98 and optimizer.history().values.tolist() == [3, 5]
    np.testing.assert_array_equal(optimizer.ask(4), arms[[0, 1, 2, 4]])
    optimizer.tell([0, 1, 2, 4])
    assert optimizer.history().values.tolist() == [0, 1, 2, 3, 4, 5]
    with pytest.raises(ValueError):
        optimizer.tell(0, x=arms[0])


def test_an_arm_may_come_back_with_fewer_digits():
    optimizer = cablp.Optimizer(8, 2, 100, sigma=0.1, bounds=BOX)
    arms = optimizer.ask(6)
    optimizer.tell(range(6), x=arms.round(11))
    assert optimizer.history().values.tolist() == [0, 1, 2, 3, 4, 5]


@with_and_without_noise
def test_known_evaluations_give_the_directions_and_a_head_start(sigma, tmp_path):
    rng, basis = np.random.default_rng(0), random_basis(2, 30, np.random.default_rng(1))

    def mean(x):
        return np.sum((x @ basis.T - 0.7) ** 2 * [1, 2], axis=-1)

    arms = rng.uniform(-1, 1, (400, 30))
    table = arms, mean(arms) + sigma * rng.normal(size=400)
    options = {"bounds": [(-1, 1)] * 30, "minimize": True}
    warm, cold = (
        cablp.Optimizer(30, 2, 40, known=table, **options),
        cablp.Optimizer(30, 2, 40, **options),
    )
    warm.save(tmp_path / "run")
    warm = cablp.Optimizer.load(tmp_path / "run")
    result, other = (run.run(lambda x: mean(x) + sigma * rng.normal()) for run in (warm, cold))
    assert len(warm.history().values) == 40
    assert mean(result.x) < (0.1 if sigma else 1e-8) and mean(result.x) < mean(other.x)
    warm.extend(600 if sigma else 30)  # The run's own plays must bear the directions out.
    result = warm.run(lambda x: mean(x) + sigma * rng.normal())
    assert result.status == "ok" and largest_sine(result.subspace, basis) < 0.05


def test_a_table_too_large_to_fit_whole_is_sampled_evenly_and_fitted_once(monkeypatch):
    fitted, arms = [], np.random.default_rng(0).uniform(-1, 1, (1000, 8))
    values = np.array([gap(x) for x in arms])
    monkeypatch.setattr(known, "_MOST_WORK", 100 * (2 * 8) ** 2)
    monkeypatch.setattr(known, "fit", lambda *table: fitted.append(table[1]) or cablp.fit(*table))
    optimizer = cablp.Optimizer(8, 2, 50, bounds=BOX, known=(arms, values))
    optimizer.extend(50)
    optimizer.ask()
    (sample,) = fitted
    assert len(sample) == 100 and np.median(sample) == pytest.approx(np.median(values), rel=0.05)


def test_a_few_known_evaluations_still_count_and_one_outside_is_no_answer():
    arms = np.zeros((3, 8))
    arms[1, :3], arms[2, :3] = (0.3, 0.3, -0.3), (5, 5, 5)
    options = {"bounds": BOX, "sigma": 0, "failed": "avoid"}
    result = cablp.minimize(gap, 8, 2, 3, known=(arms, [np.nan, 0, -1]), **options)
    assert result.value == 0 and (result.x == arms[1]).all()


@pytest.mark.parametrize("region", [{"bounds": [(-1, 7)] * 8}, {"radius": 3}])
def test_a_start_is_played_to_the_last_bit(region):
    x0 = np.random.default_rng(0).uniform(-1, 1, 8)
    np.testing.assert_array_equal(cablp.Optimizer(8, 2, 50, x0=x0, **region).ask(), x0)


@with_and_without_noise
@pytest.mark.parametrize("spent", [0, 150, 400])
def test_an_extension_keeps_the_plays_so_far_and_goes_on(spent, sigma, tmp_path):
    optimizer, loss, calls = cablp.Optimizer(8, 2, 400, minimize=True), noisy(sigma), []
    for _ in range(spent):
        calls.append(x := optimizer.ask())
        optimizer.tell(loss(x))
    waiting = optimizer.ask(5) if optimizer.remaining else None
    optimizer.extend(1000)
    optimizer.extend(2000)
    assert optimizer.remaining == 3400 - spent and optimizer.result().status == "unfinished"
    optimizer.save(tmp_path / "run")
    optimizer = cablp.Optimizer.load(tmp_path / "run")
    if waiting is not None:
        optimizer.tell(map(loss, waiting), x=waiting)
        calls.extend(waiting)
    result = optimizer.run(lambda x: calls.append(x) or loss(x))
    np.testing.assert_array_equal(optimizer.history().arms, calls)
    assert len(calls) == 3400 and gap(result.x) < (0.01 if sigma else 1e-12)


def test_without_a_budget_the_regret_is_near_that_of_a_known_horizon():
    def regrets(budget, seed):
        optimizer, loss = (
            cablp.Optimizer(8, 2, budget, minimize=True, seed=seed, explore="thrifty"),
            noisy(0.1, seed),
        )
        assert optimizer.remaining == (budget or math.inf)
        gaps = []
        while len(gaps) < 3000:
            arms = optimizer.ask(3000 - len(gaps))
            optimizer.tell(map(loss, arms))
            gaps.extend(map(gap, arms))
        return sum(gaps)

    assert np.median([regrets(None, seed) / regrets(3000, seed) for seed in range(5)]) < 2


def test_a_callback_sees_each_round_and_may_stop_the_run():
    seen = []

    def enough(result):
        seen.append(result.value)
        if result.value < 1e-6:
            raise StopIteration

    for budget in (1000, None):
        seen.clear()
        result = cablp.minimize(gap, 8, 2, budget, callback=enough, history=True)
        np.testing.assert_array_equal(seen, np.minimum.accumulate(result.history.values))
        assert len(seen) < 100 and (result.status == "unfinished") == (budget is not None)


def test_a_stop_iteration_from_the_function_is_not_taken_for_the_callbacks():
    with pytest.raises(StopIteration):
        cablp.minimize(lambda x: next(iter(())), 8, 2, 100, callback=print)


@pytest.mark.parametrize("method", ["refined", "certified", "original"])
def test_the_value_is_the_mean_at_x_and_no_lucky_sample(method):
    errors = []
    for seed in range(6):
        result = cablp.minimize(noisy(0.1, seed), 8, 2, 4000, method=method, seed=seed)
        errors.append(result.value - gap(result.x))
    assert np.abs(errors).max() < 0.06 and abs(np.mean(errors)) < 0.03


def test_a_result_prints_in_a_few_short_lines():
    lines = str(cablp.minimize(gap, 500, 2, 2000, history=True)).splitlines()
    assert lines[0].split() == ["status:", "ok"] and len(lines) == 5
    assert max(map(len, lines)) < 100


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"explore": 1.5}, "at most 1"),
        ({"explore": "thrify"}, "Did you mean 'thrifty'"),
        ({"explore": -1}, "at least 0"),
        ({"failed": "skip"}, "avoid, raise"),
        ({"known": np.zeros(3)}, "a pair"),
        ({"known": (np.zeros((3, 2)), [1, 2, 3])}, "d = 8 columns"),
        ({"known": (np.zeros((3, 8)), [1, 2])}, "3 arms, but 2 values"),
        ({"known": (np.zeros((1, 8)), [np.nan])}, "a known value must be a finite"),
        ({"callback": 3}, "callback must be a function"),
        ({"budget": None}, "needs a callback"),
        ({"explore": 0.5, "method": "certified"}, "explore works only with method='refined'"),
        ({"failed": "avoid", "method": "original"}, "works only with method='refined'"),
        ({"bounds": [(0, None)] * 8}, "finite on both sides"),
        ({"bound": BOX}, "Did you mean 'bounds'"),
    ],
)
def test_bad_options_are_named_before_any_play(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        cablp.maximize(pytest.fail, 8, 2, **{"budget": 5000} | options)


def test_only_refined_with_a_budget_is_extended():
    for optimizer in (cablp.Optimizer(8, 2, None), cablp.Optimizer(8, 2, 5000, method="certified")):
        with pytest.raises(ValueError, match="extend"):
            optimizer.extend(10)


def breaks_down(x):
    if x[0] > 0.1:
        raise ZeroDivisionError("in the simulator")
    return gap(x)


def test_an_exception_arrives_from_a_process_pool_with_its_run():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        code = "import cablp; cablp.minimize(lambda x: 1 // (int(x[0] < 0.1)) - x[0], 3, 1, 100)"
        error = pool.submit(exec, code, {}).exception()
    assert isinstance(error, ZeroDivisionError) and 0 < error.optimizer.remaining < 100


def test_an_exception_is_pickled_even_if_its_run_holds_code():
    with pytest.raises(ZeroDivisionError) as caught:
        cablp.minimize(breaks_down, 8, 2, 5000, method="original", bandit=lambda search, rng: None)
    assert pickle.loads(pickle.dumps(caught.value)).optimizer is None


def test_saving_after_every_tell_replays_nothing(tmp_path, monkeypatch):
    optimizer, steps, advance = cablp.Optimizer(8, 2, 60), [], Stepper.advance
    monkeypatch.setattr(Stepper, "advance", lambda *given: steps.append(1) or advance(*given))
    while optimizer.remaining:
        optimizer.tell(gap(optimizer.ask()))
        optimizer.save(tmp_path / "run")
    assert len(steps) < 65
    same_run(optimizer, cablp.Optimizer.load(tmp_path / "run"))


def test_a_save_follows_a_link_keeps_the_mode_and_tidies_up(tmp_path):
    file, link = tmp_path / "run [1].npz", tmp_path / "link"
    file.touch(0o600)
    link.symlink_to(file)
    # A dead writer's number may have gone to another process.
    (tmp_path / f"{file.name}.{os.getppid()}.partial").touch()
    with (living := tmp_path / f"{file.name}.1.partial").open("wb") as writing:
        fcntl.flock(writing, fcntl.LOCK_EX)
        cablp.Optimizer(8, 2, 60).save(link)
    assert link.is_symlink() and stat.S_IMODE(file.stat().st_mode) == 0o600
    assert cablp.Optimizer.load(file).remaining == 60
    assert set(tmp_path.iterdir()) == {file, link, living}


def test_a_rival_is_a_kind_of_plug_in_and_a_wrong_kind_lists_the_kinds():
    assert plugins.load("rival", "spsa") is plugins.load("method", "spsa")
    with pytest.raises(ValueError, match="kinds are reward, noise"):
        plugins.load("rivals", "spsa")
