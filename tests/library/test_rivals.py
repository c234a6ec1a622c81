from dataclasses import astuple, replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from PyXAB.algos.HCT import HCT

from cablp import plugins
from cablp.audit.findings import Number
from cablp.audit.instances import instance
from cablp.audit.rules import Rules
from cablp.audit.seeds import Seeds, trial_seeds
from cablp.environment import Environment
from cablp.environment.rewards._shapes import Bump, Paraboloid, SumOfBumps
from cablp.environment.ridge import Ridge, random_ridge
from cablp.experiments.rivals.checks import against_best, contests, judge
from cablp.experiments.rivals.trials import compare
from cablp.experiments.tuning.trials import hyperparameters, ladders
from cablp.problem import Problem
from cablp.rivals import hct
from cablp.rivals._race import race_in
from cablp.rivals._restarts import best_of_starts
from cablp.simulation.driving import drive

TUNED = ["spsa", "cma_es", "hct", "oracle", "full_grid", "random_subspace"]
RIVALS = [*TUNED, "random_play"]
RULES = Rules(confidence=0.95, resamples=500, min_trials=5, exponent_tolerance=0.05)


def play(method, problem, *, ridge=None, observe=None, seed=0, **settings):
    rng = np.random.default_rng(1)
    ridge = ridge or random_ridge("bump", problem.d, problem.k, problem.radius, rng)
    environment = Environment(ridge, 0.1, rng, budget=problem.budget, observe=observe)
    run = plugins.load("method", method)
    return run(problem, environment, np.random.default_rng(seed), **settings), environment


def paraboloid(d, centre):
    return Ridge(Paraboloid(np.array(centre)), np.eye(2, d), 1.2)


@pytest.mark.parametrize("method", RIVALS)
@pytest.mark.parametrize(("d", "k"), [(1, 1), (4, 2)])
@pytest.mark.parametrize("budget", [1, 2, 17, 1001])
@pytest.mark.parametrize("observe", [None, lambda means, rng: rng.poisson(means)])
def test_spends_the_budget_inside_the_ball(method, d, k, budget, observe):
    arm, environment = play(method, Problem(d, k, budget, 0.1), observe=observe)
    assert environment.rounds == budget
    assert arm.shape == (d,)
    assert np.linalg.norm(arm) <= 1.2 + 1e-12


@pytest.mark.parametrize("method", RIVALS)
def test_depends_on_its_generator_alone_and_leaves_no_trace(method, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    regrets = []
    for global_seed, seed in [(1, 0), (2, 0), (2, 1)]:
        np.random.seed(global_seed)  # noqa: NPY002
        regrets.append(play(method, Problem(4, 2, 1000, 0.1), seed=seed)[1].regret)
        assert np.random.random() == np.random.RandomState(global_seed).random()  # noqa: NPY002
    assert regrets[0] == regrets[1]
    assert (regrets[1] == regrets[2]) == (method in ("oracle", "full_grid"))
    assert capfd.readouterr() == ("", "")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("method", ["spsa", "cma_es", "hct", "oracle", "full_grid"])
@pytest.mark.parametrize("centre", [[0.6, -0.4], [1.2, 0.9]])
def test_climbs_a_paraboloid(method, centre):
    best = np.array(centre) * min(1, 1.2 / np.linalg.norm(centre))
    arm, _ = play(method, Problem(3, 2, 20_000, 0.1), ridge=paraboloid(3, centre))
    assert np.linalg.norm(arm[:2] - best) < 0.3


@pytest.mark.parametrize("method", ["pycma", "tbpsa", "spsa_faint"])
@pytest.mark.parametrize("in_cube", [False, True])
def test_the_untuned_rivals_climb_and_keep_to_their_domain(method, in_cube):
    problem = Problem(3, 2, 600, 0.1, in_cube=in_cube)
    arm, environment = play(method, problem, ridge=paraboloid(3, [0.5, -0.4]))
    assert environment.rounds == 600
    assert problem.room(arm) > -1e-12 and np.linalg.norm(arm[:2] - [0.5, -0.4]) < 0.45


@pytest.mark.parametrize("confidence", [0.008, 0.1])
def test_our_shortcuts_change_no_play_of_the_package_s_tree(confidence, monkeypatch):
    problem = Problem(5, 2, 2000, 0.1)
    arm, environment = play("hct", problem, confidence=confidence)
    monkeypatch.setattr(hct, "_Tree", HCT)
    monkeypatch.setattr(hct, "_Cell", list)
    its_arm, its_environment = play("hct", problem, confidence=confidence)
    assert np.array_equal(arm, its_arm) and environment.regret == its_environment.regret


def test_a_restart_moves_the_coordinates_that_matter():
    starts = []

    def begin(start):
        starts.append(start)
        return SimpleNamespace(point=np.r_[0.5, start[1:]], advance=stay)

    def stay(rounds):
        return rounds
        yield

    plays = best_of_starts(begin, Problem(400, 1, 10**5, 0.1), np.random.default_rng(0), 1, 1)
    drive(plays, lambda request: np.zeros(1))
    # A uniform point of the sphere has about 1.2 / √400 = 0.06 there.
    assert np.median(np.abs(starts[1:])[:, 0]) > 1


def test_random_play_has_the_regret_of_a_uniform_arm():
    # Each coordinate of a uniform point of the ball has mean square R² / (d + 2).
    expected = (0.5**2 + 2 * 1.2**2 / 12) / 2
    _, environment = play("random_play", Problem(10, 2, 10**6, 0.1), ridge=paraboloid(10, [0.5, 0]))
    assert environment.regret.total / 10**6 == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize("method", ["spsa", "cma_es"])
def test_restarts_escape_a_peak_at_the_origin(method):
    low, high = Bump(np.zeros(2), np.eye(2) / 0.4), Bump(np.array([1.1, 0]), np.eye(2) / 0.2)
    ridge = Ridge(SumOfBumps([0.5, 1], [low, high]), np.eye(2), 1.2)
    short = {"perturbation": 0.1} if method == "spsa" else {"spread": 0.1}
    problem, settings = Problem(2, 2, 10_000, 0.1), {"start_rounds": 100.0, **short}
    trapped, _ = play(method, problem, ridge=ridge, restarts=0, **settings)
    freed, environment = play(method, problem, ridge=ridge, restarts=3, **settings)
    assert ridge.value(trapped) < 0.6 < 0.9 < ridge.value(freed)
    assert environment.rounds == problem.budget


@pytest.mark.parametrize("method", TUNED)
def test_a_bad_hyperparameter_is_named(method):
    for name in hyperparameters(method):
        with pytest.raises(ValueError, match=name):
            play(method, Problem(4, 2, 100, 0.1), **{name: -1.0})


def test_a_grid_refuses_what_it_cannot_run():
    with pytest.raises(ValueError, match="fit in memory"):
        play("full_grid", Problem(100, 2, 1000, 0.1), resolution=2.0)
    with pytest.raises(ValueError, match="sigma"):
        play("oracle", Problem(4, 2, 1000, None))


@pytest.mark.parametrize(
    ("rounds", "arm", "message"),
    [(9, np.zeros(3), "all 10 rounds"), (10, None, "return an arm"), (10, np.ones(3), "radius")],
)
def test_a_race_refuses_a_method_that_breaks_the_rules(rounds, arm, message):
    def method(problem, environment, rng):
        environment.play_many(np.zeros((rounds, 3)))
        return arm

    with pytest.raises(ValueError, match=message):
        compare(Seeds(0), method=method, reward="bump", d=3, k=2, sigma=0.1, n=10)


def test_the_studies_meet_the_same_instances():
    cell = {"method": "oracle", "reward": "peaks", "d": 5, "k": 2, "sigma": 0.1, "n": 500}
    first, second, later = (
        compare(trial_seeds(0, "rivals", study, cell, (), trial), **cell)
        for study, trial in [("compare", 0), ("long", 0), ("long", 1)]
    )
    assert first == second != later


def test_a_ladder_runs_the_values_that_it_reports():
    cell = {"method": "oracle", "reward": "bump", "d": 3, "k": 2, "sigma": 0.1, "n": 500}
    rows, problem = ladders(Seeds(0), **cell, factor=2.0, rungs=1), Problem(3, 2, 500, 0.1)
    assert len(rows) == 3 * len(hyperparameters("oracle"))
    for row in rows:
        setting = {row["hyperparameter"]: row["value"]}
        environment = instance(Seeds(0), "bump", problem)
        alone = race_in(environment, Seeds(0), "oracle", problem, **setting)
        assert row["regret"] == alone["regret"]


def races(reward, **scales):
    setting = {"reward": reward, "label": reward, "d": 4, "k": 2, "sigma": 0.1, "n": 10}
    return pd.DataFrame(
        {**setting, "method": method, "trial": trial, "regret": scale * 10.0**trial}
        for method, scale in scales.items()
        for trial in range(7)
    )


def test_a_duel_is_paired_and_against_the_best_rival():
    frame = races("bump", refined=1.0, spsa=0.8, mine=4.0)

    def duel(rivals, rules=RULES):
        return against_best(contests(frame, "refined", rivals), rules).rows[0][-3:]

    best, found, result = duel(["mine", "spsa"])
    assert (best, result) == ("SPSA", "loss")
    assert (found.low, found.high) == pytest.approx((1.25, 1.25))
    assert duel(["mine"])[-1] == "win"
    assert duel(["mine"], replace(RULES, min_trials=8))[-1] == "undecided"
    assert contests(frame, "refined", ["hct"]) == []


def test_the_headline_takes_each_settings_best_rival_and_never_the_oracle():
    frame = pd.concat(
        [
            races("bump", refined=1.0, oracle=0.1, spsa=0.5, mine=4.0),
            races("peaks", refined=1.0, spsa=9.0, mine=8.0),
        ]
    )
    found = judge(SimpleNamespace(trials=lambda study: frame, rules=RULES))
    values = {each.name: each.quantity for each in found if isinstance(each, Number)}
    assert astuple(values["overall_medians"])[:3] == pytest.approx([0.5] * 3)
    assert values["overall_one_peak"].value == values["worst"].value == pytest.approx(2)
    assert values["overall_several_peaks"].value == pytest.approx(1 / 8)


@pytest.mark.parametrize("budget", [3, 100])
def test_without_noise_pycma_answers_with_its_best_play(budget):
    problem, ridge = Problem(3, 2, budget, None), paraboloid(3, [0.5, -0.4])
    environment, seen = Environment(ridge, 0.0, np.random.default_rng(0), budget=budget), []
    means_of = environment.means_of
    environment.means_of = lambda *arms: seen.append(means_of(*arms)) or seen[-1]
    arm = plugins.load("method", "pycma")(problem, environment, np.random.default_rng(0))
    # The last plays are of the answer itself.
    assert ridge.value(arm) == pytest.approx(np.concatenate(seen[:-1] or seen).max(), abs=1e-12)


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_one_plus_one_stays_finite_under_noise_on_a_ball():
    """Without bounds, its candidates overflow on this instance after about 6,000 rounds."""
    problem, rng = Problem(20, 2, 6500, 0.1), np.random.default_rng(0)
    environment = Environment(random_ridge("bump", 20, 2, problem.radius, rng), 0.1, rng)
    arm = plugins.load("method", "one_plus_one")(problem, environment, np.random.default_rng(0))
    assert environment.rounds == 6500 and np.isfinite(arm).all()
