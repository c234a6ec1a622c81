"""The helpers and formulas behind the audits of subspace errors, against closed forms."""

import math
from functools import cache, partial

import numpy as np
import pandas as pd
import pytest
from contents import configured
from scipy.linalg import subspace_angles

from cablp.audit.evidence import Evidence
from cablp.audit.seeds import Seeds
from cablp.audit.statistics import trial_slopes
from cablp.environment.ridge import Ridge, random_ridge
from cablp.experiments._harness.phase1.checks import (
    as_if_stated,
    promise_checks,
    promise_ruling,
    with_hypotheses,
)
from cablp.experiments._harness.phase1.probe import draw_probe
from cablp.experiments._harness.phase1.trials import stated
from cablp.experiments.averaging.trials import repeats_reaching
from cablp.experiments.projection.trials import loss_columns, random_tilt, worst_tilt
from cablp.experiments.subspace.checks import chernoff_checks, ledger
from cablp.link import Link
from cablp.numerics.geometry import random_basis
from cablp.report.files import write
from cablp.report.layout import Layout
from cablp.theory.bounds.phase1_parameters import ProofConstants, least_repeats
from cablp.theory.bounds.projection import angle_bound, quadratic_bound
from cablp.theory.bounds.subspace import subspace_bound
from cablp.workflow.join import join

AUDITS = ("subspace", "averaging", "mismatch", "projection")
RULES = {"confidence": 0.95, "resamples": 100, "min_trials": 5, "exponent_tolerance": 0.05}
STATED = {
    "reward": "quadratic_boundary",
    "design": "bernoulli",
    "estimator": "dantzig",
    "d": 3,
    "k": 1,
    "sigma": 0.1,
    "most_centres": 12,
    "oversampling": 100.0,
    "alpha_share": 0.95,
    "delta": 0.25,
    "rho": 0.8,
    "gamma": 4.0,
    "failure": 0.05,
    "least_accuracy": 0.1,
    "most_accuracy": 0.1,
    "levels": 1,
}


class Linear(Link):
    def __init__(self, slope):
        super().__init__(len(slope))
        self.slope = slope

    def value(self, y):
        return y @ self.slope


@pytest.mark.parametrize("turn", [random_tilt, worst_tilt])
@pytest.mark.parametrize(("d", "k"), [(9, 3), (4, 3), (2, 1)])
@pytest.mark.parametrize("error", [1e-3, 1.4])
def test_a_tilt_has_the_error_asked_for(turn, d, k, error):
    rng = np.random.default_rng(0)
    ridge = random_ridge("quadratic_boundary", d, k, 1.2, rng)
    tilted = turn(ridge, error, rng)
    assert tilted @ tilted.T == pytest.approx(np.eye(k), abs=1e-12)
    assert np.linalg.norm(tilted.T @ tilted - ridge.basis.T @ ridge.basis) == pytest.approx(error)
    largest = subspace_angles(tilted.T, ridge.basis.T).max()
    assert loss_columns(ridge, tilted)["sine"] == pytest.approx(math.sin(largest))


@pytest.mark.parametrize("error", [0.05, 0.5, 1.3])
def test_a_linear_reward_attains_the_angle_bound(error):
    rng = np.random.default_rng(1)
    ridge = Ridge(Linear(np.array([3.0, 4.0])), random_basis(2, 6, rng), 1.2)
    sharp = angle_bound(5, 1.2, error / math.sqrt(2))
    assert ridge.mismatch(worst_tilt(ridge, error, rng)) == pytest.approx(sharp, rel=1e-5)
    assert (
        ridge.mismatch(random_tilt(ridge, error, rng)) < sharp < quadratic_bound(4, 2, 1.2, error)
    )


@pytest.mark.parametrize("turn", [random_tilt, worst_tilt])
def test_a_tilt_costs_nothing_while_the_maximum_is_far_enough_inside(turn):
    rng = np.random.default_rng(0)
    ridge = random_ridge("quadratic", 9, 3, 1.2, rng)
    reach = np.linalg.norm(ridge.best_arm) / 1.2
    assert ridge.mismatch(turn(ridge, math.sqrt(2 * (1 - reach**2)), rng)) < 1e-10


def test_the_probe_against_plain_loops():
    sizes = {"d": 4, "k": 2, "n_centres": 3, "n_directions": 60}
    probe = draw_probe(Seeds(0), reward="bump", design="bernoulli", sigma=0.1, **sizes)
    phi, samples = probe.design.phi, probe.measure(0.1, 7, np.random.default_rng(3))
    gram = sum(np.outer(matrix, matrix) for matrix in phi)
    assert probe.selector.certified_delta == pytest.approx(np.linalg.norm(gram - np.eye(12), 2))
    pairs = zip(samples.summed_differences, phi, strict=True)
    residual = sum((y - np.sum(matrix * probe.gradients)) * matrix for y, matrix in pairs)
    assert probe.least_feasible_lambda(samples) == pytest.approx(np.linalg.norm(residual, 2))


def stated_frame(**changes):
    cell = STATED | changes
    return pd.DataFrame([cell | row for row in stated(Seeds(0), **cell)])


def test_a_stated_run_is_inside_until_a_hypothesis_is_broken():
    frame = stated_frame()
    assert with_hypotheses(frame).inside.all()
    for broken in (
        frame.assign(step=3 * frame.step),
        frame.assign(repeats=frame.repeats / 2.1),
        stated_frame(oversampling=10.0),
        stated_frame(reward="cone"),
        stated_frame(least_accuracy=1e-5, most_accuracy=1e-5),  # Beyond float64.
    ):
        assert not with_hypotheses(broken).inside.any()


def test_an_instance_counts_once_and_by_its_worst_row():
    evidence = Evidence({}, RULES | {"least_promise": 0.5})
    frame = pd.DataFrame(
        {"instance": np.repeat(range(8), 2), "error": 0.1, "bound": 0.5, "trivial": 1.0}
    ).assign(promised=0.95)
    judge = partial(promise_ruling, evidence, measured="error", trivial="trivial")
    assert judge(frame).outcome == "holds"
    for miss in (0.6, math.nan):
        ruling = judge(frame.assign(error=[0.1, miss] * 8))
        assert (ruling.outcome, ruling.trials) == ("fails", 8)
    for empty in (frame.assign(promised=0.1), frame.assign(trivial=0.4)):
        assert judge(empty).outcome == "vacuous"


@cache
def audits(preset):
    return {name: configured(name, preset=preset) for name in AUDITS}


@pytest.mark.parametrize("preset", ["default", "quick", "full"])
def test_every_fault_is_planted_on_the_cells_of_its_check(preset):
    sweeps = [sweep for audit in audits(preset).values() for sweep in audit.sweeps.values()]
    with_faults = [sweep.cells for sweep in sweeps if "fault" in sweep.grid]
    assert len(with_faults) == 5
    for cells in with_faults:
        repaired = [{**cell, "fault": "none"} for cell in cells if cell["fault"] != "none"]
        assert repaired == [cell for cell in cells if cell["fault"] == "none"]


def test_the_averaging_control_counts_only_the_runs_that_its_check_counts():
    sizes = {"d": 3, "k": 1, "centres": 4, "directions": 99, "repeats": 9.0}
    sound = pd.DataFrame({"instance": range(12), "inside": [True] * 8 + [False] * 4, **sizes})
    sound = sound.assign(error=0.1, bound=0.5, trivial=1.0, promised=0.95, failed=False)
    runs = pd.concat(
        [sound.assign(fault="none"), sound.assign(fault="no_averaging", error=0.9)],
        ignore_index=True,
    )
    evidence = Evidence({}, RULES | {"least_promise": 0.5})
    checks = promise_checks(
        evidence, runs, "bound", "", measured="error", trivial="trivial", headline=True
    )
    assert [(c.name, c.ruling.outcome, c.ruling.trials, c.headline) for c in checks] == [
        ("bound", "holds", 8, True),
        ("bound_outside", "inconclusive", 4, False),
        ("no_averaging", "fails", 8, False),
    ]


def test_a_checks_sizes_are_those_of_the_instances_that_it_judges():
    sizes = {"d": 3, "centres": 4, "directions": 99, "repeats": 9.0, "fault": "none"}
    runs = pd.DataFrame({"instance": range(12), "k": [1, 2] * 6, "inside": True, **sizes})
    runs = runs.assign(error=0.1, bound=0.5, trivial=1.0, promised=1.9 - runs.k, failed=False)
    evidence = Evidence({}, RULES | {"least_promise": 0.5})
    (check,) = promise_checks(evidence, runs, "bound", "", measured="error", trivial="trivial")
    assert check.ruling.trials == 6 and "k = 1;" in check.sizes


def test_the_chernoff_control_has_the_centres_of_its_check(tmp_path):
    # α promises 1 − p from 240 centres on, and four times α from 60, where σ_k(X) is far larger.
    draws = pd.DataFrame(
        [(i, centres, value) for i in range(8) for centres, value in ((64, 99.0), (256, 4.0))],
        columns=["instance", "centres", "kth_singular_value"],
    )
    draws.assign(k=1, alpha=0.1, c2=1.0, rho=0.5, failure=0.05).to_csv(tmp_path / "draws.csv")
    evidence = Evidence({"gradients": tmp_path / "draws.csv"}, RULES | {"alpha_overstated": 4})
    check, control = chernoff_checks(evidence)
    assert (check.ruling.outcome, control.ruling.outcome) == ("holds", "fails")
    assert control.ruling.slack.value == pytest.approx(check.ruling.slack.value / 2)


@pytest.mark.parametrize("preset", ["default", "quick"])
def test_a_study_that_shares_trials_asks_for_none_beyond_its_lender(preset):
    borrowers = [
        (study, audit.sweeps[name])
        for audit in audits(preset).values()
        for name, study in audit.experiment.studies.items()
        if study.shares
    ]
    assert len(borrowers) == 2
    for study, sweep in borrowers:
        lender, name = study.shares.split(".")
        lent = audits(preset)[lender]
        assert study.paired == lent.experiment.studies[name].paired
        assert sweep.trials <= lent.sweeps[name].trials
        assert all(cell in lent.sweeps[name].cells for cell in sweep.cells)


@pytest.mark.parametrize("power", [0.2, 0.25, 0.5])
def test_the_repeats_needed_invert_a_power_law(power):
    assert repeats_reaching(0.01, lambda n: n**-power, 1e12) == pytest.approx(
        100 ** (1 / power), rel=0.06
    )
    assert math.isnan(repeats_reaching(1e-9, lambda n: n**-power, 1e12))


def test_trial_slopes_leave_out_trials_with_gaps():
    frame = pd.DataFrame({"trial": [0, 0, 1, 1], "x": [1, 10] * 2, "y": [2, 200, 1, math.nan]})
    assert trial_slopes(frame, "x", "y") == pytest.approx([2])


def test_the_ledger_multiplies_up_to_proposition_1s_repeats():
    run = {"d": 50, "k": 2, "centres": 8, "directions": 280, "sigma": 0.01, "repeats": 1e5}
    run |= {"alpha": 0.02, "c2": 2.0, "matrix_error": 0.1, "kth_singular_value": 0.4}
    runs = pd.DataFrame([run | {"E": 0.1, "least_level": 0.05}])
    first, *steps, whole = ledger(as_if_stated(runs, runs.E)).rows
    assert (first[2], first[4]) == pytest.approx((0.1, 1e5))
    for column in (1, 3):
        assert math.prod(step[column] for step in steps) == pytest.approx(whole[column])
    constants = ProofConstants(d=50, k=2, alpha=0.02, c2=2.0, sigma=0.01)
    assert subspace_bound(1 / 21) == pytest.approx(0.1)
    assert whole[4] == pytest.approx(least_repeats(constants, 1 / 21, 8))


def test_rows_of_equal_seeds_share_an_instance_in_any_order(tmp_path):
    layout = Layout(tmp_path)
    rows = [
        f"{trial},{fault},{d}" for d in (10, 2) for fault in ("bias", "none") for trial in (1, 0)
    ]
    write(layout.shard("toy", "draws", 0), "\n".join(["trial,fault,d", *rows]))
    join(
        file := layout.trials("toy", "draws"),
        "draws",
        shards=[layout.shard("toy", "draws", 0)],
        cells=[{"fault": fault, "d": d} for fault in ("none", "bias") for d in (2, 10)],
        trials=2,
        seeded_by=["d"],
    )
    frame = pd.read_csv(file)
    assert list(frame.instance) == [0, 1, 0, 1, 2, 3, 2, 3]
    assert list(frame.fault[:4]) == ["none", "none", "bias", "bias"]
